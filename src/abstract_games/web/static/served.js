// The page as the command "serve" gives it: its requests go to the server.
import { byId } from "../../records/replay/static/elements.js";
import { complain, Page } from "./page.js";

async function askServer(route, body) {
  const options = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const answered = fetch(`api/${route}`, options).then(async (response) => [response.ok, await response.json()]);
  const [ok, answer] = await answered.catch(() => {
    throw new Error(`The server does not answer. Nothing is lost: run abstract-games serve --port ${location.port}`);
  });
  if (!ok) throw new Error(answer.error);
  return answer;
}

const POLL = 700; // milliseconds
const explained = new Set();

/** As `askServer`. If the server is compiling meanwhile, the page says so until the answer comes. */
async function askPatiently(route, body) {
  const answer = askServer(route, body);
  const show = () => byId("patience")?.classList.toggle("compiling", explained.size > 0);
  let timer = setTimeout(async function inquire() {
    const waiting = await askServer("waiting").catch(() => ({}));
    if (timer === null) return;
    if (waiting.for?.startsWith("compiling")) explained.add(answer);
    else timer = setTimeout(inquire, POLL);
    show();
  }, POLL);
  try {
    return await answer;
  } finally {
    clearTimeout(timer);
    timer = null;
    explained.delete(answer);
    show();
  }
}

new Page(askPatiently).start().catch((error) => complain(error.message));
