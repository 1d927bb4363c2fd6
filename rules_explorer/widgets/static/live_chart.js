// Draws a Vega-Lite spec once, and from then on swaps its named data.

const VEGA_TIMEOUT_MS = 15000;
const VEGA_TRIES = 3;

function askForVega(model) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => finish(reject, new Error("The kernel did not answer.")), VEGA_TIMEOUT_MS);
    function finish(settle, result) {
      clearTimeout(timer);
      model.off("msg:custom", receive);
      settle(result);
    }
    function receive({ vega }, buffers) {
      if (vega) finish(resolve, import(URL.createObjectURL(new Blob(buffers, { type: "text/javascript" }))));
    }
    model.on("msg:custom", receive);
    model.send({ ask: "vega" });
  });
}

// The bundle is large, so the first chart on a page fetches it for all of them.
async function loadVega(model) {
  for (let tries = 1; ; tries++) {
    try {
      return await (globalThis.rulesExplorerVega ??= askForVega(model));
    } catch (error) {
      globalThis.rulesExplorerVega = undefined;
      if (tries === VEGA_TRIES) throw error;
    }
  }
}

function legendEntry([label, color, glyph]) {
  const entry = document.createElement("span");
  const mark = entry.appendChild(document.createElement("i"));
  mark.style.color = color;
  mark.textContent = glyph;
  mark.ariaHidden = "true";
  entry.append(label);
  return entry;
}

// Returns the function that draws a frame's chart in `el`.
function liveChart(model, el, signal) {
  const canvas = el.appendChild(document.createElement("div"));
  const drawing = canvas.appendChild(document.createElement("div"));
  const legend = el.appendChild(document.createElement("div"));
  const tapped = el.appendChild(document.createElement("output"));
  tapped.className = "rx-tapped";
  canvas.className = "rx-canvas";
  canvas.role = "img";
  drawing.ariaHidden = "true"; // the same figures are in a table below
  legend.className = "rx-legend";
  let embedded;
  let [wanted, drawn, busy] = [{}, {}, false];

  async function draw() {
    const { embed } = await loadVega(model);
    const before = drawn;
    const { spec, data, width } = (drawn = wanted);
    const datasets = JSON.parse(data ?? "{}");
    canvas.hidden = !data;
    tapped.textContent = "";
    canvas.ariaLabel = JSON.parse(drawn.description ?? '""');
    if (drawn.legend !== before.legend) legend.replaceChildren(...JSON.parse(drawn.legend ?? "[]").map(legendEntry));
    if (embedded && spec === before.spec && width === before.width) {
      for (const [name, rows] of Object.entries(datasets)) embedded.view.data(name, rows);
      await embedded.view.resize().runAsync();
      return;
    }
    embedded?.finalize();
    embedded = undefined;
    if (!data) return drawing.replaceChildren();
    const canPoint = !matchMedia("(hover: none)").matches;
    embedded = await embed(drawing, { ...JSON.parse(spec), width, datasets }, { renderer: "svg", actions: false, tooltip: canPoint });
    await embedded.view.resize().runAsync(); // headings may slant only once the chart has its width
    if (!canPoint) embedded.view.addEventListener("click", (_, item) => (tapped.textContent = item?.datum?.tip ?? ""));
  }

  // Changes that arrive during a drawing are drawn together, so a drag builds no backlog.
  async function want(change) {
    wanted = { ...wanted, ...change };
    if (busy || !wanted.width) return; // what is out of sight needs no Vega
    busy = true;
    try {
      while (wanted.width && Object.keys(wanted).some((name) => wanted[name] !== drawn[name])) await draw();
    } catch (error) {
      legend.textContent = `The chart could not be drawn. ${error.message}`;
      drawn = {};
    }
    busy = false;
  }

  // Asking for the width at each move would make the browser lay out the page first.
  const resizes = new ResizeObserver(() => want({ width: el.clientWidth }));
  resizes.observe(el);
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    embedded?.finalize();
  });
  return ({ spec, data, legend, description }) => want({ spec, data, legend, description });
}
