// Runs Python off the page's thread. Taps that come during its work are taken in together.

const inbox = [];
let wake = () => {};
onmessage = ({ data }) => (inbox.push(data), wake());

const tell = (message) => postMessage({ message });
const hasNews = () => new Promise((resume) => setTimeout(() => resume(inbox.length > 0)));

const post = (text, buffers) => postMessage({ message: JSON.parse(text), buffers });
const pageIn = (python) => python.pyimport("rules_explorer.site.in_browser").Worker(JSON.stringify(SETTINGS.party), JSON.stringify(SETTINGS.rules), post, hasNews);

async function start() {
  try {
    const python = await startFromSnapshot();
    if (python) return { python, page: pageIn(python), hasNumpy: true, started: "quick" };
  } catch {
    if (globalThis.caches) await forgetSnapshot().catch(() => {}); // there are none on plain http
  }
  const python = await startCold();
  tell({ starting: "Reading the rules…" });
  const hasNumpy = SETTINGS.rules.length > 0; // a rules file may solve a fight as it runs
  if (hasNumpy) unpack(python, await bytesOf(fromSite(SETTINGS.numpy)));
  return { python, page: pageIn(python), hasNumpy, started: "cold" };
}

async function serve() {
  let { python, page, hasNumpy, started } = await start();
  tell({ started });
  // Where the browser can suspend WebAssembly, a new tap cuts long work short.
  const goOn = "Suspending" in WebAssembly ? () => page.go_on.callPromising() : () => page.go_on();

  for (;;) {
    if (!inbox.length) await new Promise((resume) => (wake = resume));
    for (const { message, buffers } of inbox.splice(0)) page.receive(JSON.stringify(message), buffers);
    if (page.begin() && !hasNumpy) {
      tell({ progress: 0 });
      unpack(python, await bytesOf(fromSite(SETTINGS.numpy)));
      hasNumpy = true;
    }
    while (!(await hasNews()) && (await goOn()));
  }
}

if (name === "snapshot") makeSnapshot().finally(() => postMessage({}));
else serve().catch((error) => tell({ failed: String(error.message ?? error).trim().split("\n").at(-1) }));
