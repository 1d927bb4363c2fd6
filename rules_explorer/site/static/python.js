// Starts Python: cold, or from the snapshot of its memory that an earlier visit left.

const fromSite = (path) => new URL(path, new URL("..", import.meta.url)).href;
const keptForAQuickStart = () => caches.open(`rules-explorer ${fromSite("")} ${SETTINGS.quick_start}`);
const [MEMORY, FILES] = ["memory", "files"].map((name) => fromSite(`${SETTINGS.quick_start}/${name}`));
const librariesOf = (python) => python.runPython("import site; site.getsitepackages()[0]");

async function bytesOf(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address} gave ${reply.status}`);
  return reply.arrayBuffer();
}

// Before 1.21 nginx has no type for WebAssembly, and a browser streams none without it.
const instantiateStreaming = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const reply = await source;
  const isTyped = reply.headers.get("Content-Type") === "application/wasm";
  return isTyped ? instantiateStreaming(reply, imports) : WebAssembly.instantiate(await reply.arrayBuffer(), imports);
};

const importPyodide = () => Promise.all(SETTINGS.modules.map((path) => import(fromSite(path))));

// `memory` is how many bytes Python must start with.
async function loadPython(options, memory) {
  const [{ loadPyodide }, { default: create }] = await importPyodide();
  async function createPyodideModule(settings) {
    const module = await create(settings);
    if (memory) module.growMemory(memory);
    return module;
  }
  return loadPyodide({ indexURL: fromSite(SETTINGS.pyodide), createPyodideModule, ...options });
}

function unpack(python, archive) {
  python.unpackArchive(archive, "zip", { extractDir: librariesOf(python) });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

async function startCold(options) {
  const [python, sources] = await Promise.all([loadPython(options), bytesOf(new URL("python.zip", import.meta.url))]);
  unpack(python, sources);
  return python;
}

// Nothing, where there is no snapshot. Pyodide's calls for them are private, so this may throw.
async function startFromSnapshot() {
  const cache = await keptForAQuickStart();
  const replies = await Promise.all([MEMORY, FILES].map((name) => cache.match(name)));
  if (!replies.every(Boolean)) return undefined;
  const [[memory, files]] = await Promise.all([Promise.all(replies.map((reply) => reply.arrayBuffer())), importPyodide()]);
  const python = await loadPython({ _loadSnapshot: memory }, memory.byteLength);
  writeFiles(python, files);
  python.runPython("import importlib; importlib.invalidate_caches()");
  return python;
}

// The files are not in Python's memory. They are kept as a line of JSON with their sizes, and then their bytes.
function writeFiles({ FS }, packed) {
  const bytes = new Uint8Array(packed);
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// NumPy's machine code cannot be in a snapshot, so it comes after, with what it needs already compiled.
async function makeSnapshot() {
  const cache = await keptForAQuickStart();
  if (await cache.match(MEMORY)) return;
  const python = await startCold({ _makeSnapshot: true });
  python.runPython("from rules_explorer.site import quick_start; quick_start.warm_up()");
  const memory = python.makeMemorySnapshot();
  unpack(python, await bytesOf(fromSite(SETTINGS.numpy)));
  await cache.put(FILES, new Response(python.runPython("quick_start.packed_files()").toJs()));
  await cache.put(MEMORY, new Response(memory));
}

const forgetSnapshot = () => keptForAQuickStart().then((cache) => cache.delete(MEMORY));
