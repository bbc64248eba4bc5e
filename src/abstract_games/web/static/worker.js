// Runs the library under Pyodide, and answers the page's requests as the server would.

const download = fetch.bind(globalThis);
const report = (words, share) => postMessage({ progress: { words, share } });

async function fetched(address, options, onBytes = () => {}) {
  const response = await download(address, options);
  if (!response.ok) throw new Error(`${address} gives the status ${response.status}`);
  const chunks = [], reader = response.body.getReader();
  for (let part; !(part = await reader.read()).done; onBytes(part.value.length)) chunks.push(part.value);
  return chunks;
}

/** A local address for the file, once its bytes are known to be those that were pinned. */
async function checked(name, { integrity, type }, sources, onBytes) {
  const problems = [];
  for (const source of sources) {
    try {
      const address = URL.createObjectURL(new Blob(await fetched(source + name, {}, onBytes), { type }));
      // Checking here, and not in the download itself, lets the progress be seen.
      await download(address, { integrity }).catch(() => Promise.reject(new Error("it fails its integrity check")));
      return address;
    } catch (error) {
      problems.push(`${source}${name}: ${error.message}`);
    }
  }
  throw new Error(problems.join("\n"));
}

async function startPython({ sources, files, lock }) {
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  const count = (bytes) => report("Downloading Python", (loaded += bytes) / total);
  const local = Object.fromEntries(await Promise.all(
    Object.entries(files).map(async ([name, file]) => [name, await checked(name, file, sources, count)]),
  ));
  report("Starting Python");
  // Pyodide fetches its parts by name. From here on it gets the checked copies, and nothing else.
  globalThis.fetch = (address) => download(local[String(address).split("/").pop()] ?? "blob:unchecked");
  const { loadPyodide } = await import(local["pyodide.mjs"]);
  const { default: createPyodideModule } = await import(local["pyodide.asm.mjs"]);
  return loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule, lockFileContents: lock });
}

async function startService() {
  const own = async (name) => new Blob(await fetched(name, { cache: "no-cache" }));
  const site = JSON.parse(await (await own("site.json")).text());
  const [python, archive] = await Promise.all([startPython(site.pyodide), own("python.zip")]);
  report("Reading the rules");
  python.unpackArchive(await archive.arrayBuffer(), "zip");
  return python.pyimport("abstract_games.web.worker").service(JSON.stringify(site.games));
}

startService().then((respond) => {
  onmessage = ({ data: { id, route, bytes } }) => {
    const answer = respond(route, new Uint8Array(bytes)), [status, text] = answer.toJs();
    answer.destroy();
    postMessage({ id, status, text });
  };
  postMessage({ ready: true });
}).catch((error) => postMessage({ failure: error.message }));
