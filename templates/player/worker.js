// Runs Python away from the page, so that typing never waits for it.

let answer;

class DownloadFailed extends Error {}

async function download({ address, size }, arrived) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: HTTP ${response.status}`);
  const content = new Uint8Array(size);
  const reader = response.body.getReader();
  let filled = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    content.set(piece.value, filled);
    filled += piece.value.length;
    arrived(piece.value.length);
  }
  if (filled !== size) throw new Error(`${address}: ${filled} of ${size} bytes`);
  return content;
}

// Scripts are imported and the rest is downloaded, with the share that has come reported on the way.
async function gather(files) {
  const isScript = (name) => name.endsWith(".js");
  const names = Object.keys(files).filter((name) => name !== "worker.js");
  const total = names.reduce((sum, name) => sum + files[name].size, 0);
  let loaded = 0;
  const arrived = (bytes) => postMessage({ progress: (loaded += bytes) / total });
  const get = async (name) => {
    if (name.endsWith(".json")) return (await fetch(files[name].address)).json().finally(() => arrived(files[name].size));
    if (isScript(name)) return import(`./${files[name].address}`).finally(() => arrived(files[name].size));
    return download(files[name], arrived);
  };
  try {
    return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await get(name)])));
  } catch (failure) {
    throw new DownloadFailed(failure);
  }
}

async function start({ files, settings, rehearsal }) {
  const got = await gather(files);
  // Pyodide would wait for ever on a module that this browser can't compile.
  if (!WebAssembly.validate(got["pyodide.asm.wasm"])) throw new Error("WebAssembly here is too old");
  // From here on `fetch` only hands out what has come, and with the type that some hosts get wrong.
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    if (!got[name]) throw new TypeError(`no such file: ${address}`);
    return new Response(got[name], { headers: { "Content-Type": `application/${name.split(".").pop()}` } });
  };
  const python = await got["pyodide.js"].loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: got["pyodide.asm.js"].default,
    lockFileContents: got["pyodide-lock.json"],
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  // Into the working folder, where Python looks first.
  python.unpackArchive(got["assistant.zip"], "zip");
  const answerJson = python.pyimport("assistant.web.player.answer").answer_json;
  answer = (draft) => JSON.parse(answerJson(JSON.stringify(draft), JSON.stringify(settings)));
  // The grammars are built on first use, which shouldn't be the player's first keystroke.
  answer(rehearsal);
}

onmessage = async ({ data }) => {
  try {
    if (data.start) await start(data.start);
    postMessage(data.start ? { ready: true } : { answer: answer(data.draft) });
  } catch (failure) {
    console.error(failure);
    postMessage({ failed: !data.start ? "check" : failure instanceof DownloadFailed ? "download" : "browser" });
  }
};
