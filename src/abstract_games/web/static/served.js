// The page as the command "serve" gives it: its requests go to the server.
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

new Page(askServer).start().catch((error) => complain(error.message));
