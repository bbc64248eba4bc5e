// The page as the command "site" writes it: its requests go to Python in a worker.
import { byId } from "../../records/replay/static/elements.js";
import { complain, Page } from "./page.js";

const awaited = new Map();
let requestCount = 0;

function showProgress({ words, share }) {
  const [label, bar] = byId("loading").children;
  byId("loading").hidden = false;
  label.textContent = words;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

function startWorker() {
  return new Promise((resolve, reject) => {
    if (location.protocol === "file:") throw new Error("it needs a web server. In its folder, try: python -m http.server");
    const worker = new Worker("worker.js", { type: "module" });
    worker.onerror = (event) => reject(new Error(event.message ?? "worker.js cannot be loaded"));
    worker.onmessage = ({ data }) => {
      if (data.progress) showProgress(data.progress);
      else if (data.failure) reject(new Error(data.failure));
      else if (data.ready) resolve(worker);
      else awaited.get(data.id)(data);
    };
  });
}

async function askWorker(worker, route, body = {}) {
  const bytes = await (body instanceof Blob ? body : new Blob([JSON.stringify(body)])).arrayBuffer(), id = requestCount++;
  const { status, text } = await new Promise((resolve) => {
    awaited.set(id, resolve);
    worker.postMessage({ id, route, bytes });
  });
  awaited.delete(id);
  const answer = JSON.parse(text);
  if (status !== 200) throw new Error(answer.error);
  return answer;
}

document.body.classList.add("loading");
showProgress({ words: "Downloading Python", share: 0 });
startWorker()
  .then((worker) => new Page((route, body) => askWorker(worker, route, body)).start())
  .catch((error) => complain(`This site cannot start: ${error.message}`))
  .finally(() => {
    byId("loading").hidden = true;
    document.body.classList.remove("loading");
  });
