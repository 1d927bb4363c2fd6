// Runs Python off the page's thread. Taps that come during its work are taken in together.

const fromSite = (path) => new URL(path, new URL("..", import.meta.url)).href;
const inbox = [];
let wake = () => {};
onmessage = ({ data }) => (inbox.push(data), wake());

const tell = (message) => postMessage({ message });
const hasNews = () => new Promise((resume) => setTimeout(() => resume(inbox.length > 0)));

async function bytesOf(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address} gave ${reply.status}`);
  return reply.arrayBuffer();
}

async function serve() {
  const { loadPyodide } = await import(fromSite(`${SETTINGS.pyodide}pyodide.mjs`));
  const [python, sources] = await Promise.all([loadPyodide(), bytesOf(new URL("python.zip", import.meta.url))]);
  tell({ starting: "Reading the rules…" });
  const libraries = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(sources, "zip", { extractDir: libraries });
  const post = (text, buffers) => postMessage({ message: JSON.parse(text), buffers });
  const page = python.pyimport("rules_explorer.site.in_browser").Worker(JSON.stringify(SETTINGS.party), post, hasNews);
  // Where the browser can suspend WebAssembly, a new tap cuts long work short.
  const goOn = "Suspending" in WebAssembly ? () => page.go_on.callPromising() : () => page.go_on();
  let hasNumpy = false;

  for (;;) {
    if (!inbox.length) await new Promise((resume) => (wake = resume));
    for (const { message, buffers } of inbox.splice(0)) page.receive(JSON.stringify(message), buffers);
    if (page.begin() && !hasNumpy) {
      tell({ progress: 0 });
      python.unpackArchive(await bytesOf(fromSite(SETTINGS.numpy)), "zip", { extractDir: libraries });
      python.runPython("import importlib; importlib.invalidate_caches(); import numpy");
      hasNumpy = true;
    }
    while (!(await hasNews()) && (await goOn()));
  }
}

serve().catch((error) => tell({ failed: String(error.message ?? error).trim().split("\n").at(-1) }));
