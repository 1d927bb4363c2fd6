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
    function receive(_, [script]) {
      finish(resolve, import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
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

function render({ model, el }) {
  const canvas = el.appendChild(document.createElement("div"));
  const drawing = canvas.appendChild(document.createElement("div"));
  const legend = el.appendChild(document.createElement("div"));
  canvas.className = "rx-canvas";
  canvas.role = "img";
  drawing.ariaHidden = "true"; // the same figures are in a table below
  legend.className = "rx-legend";
  let embedded, drawnSpec, drawnContent, drawnWidth, drawnLegend;
  let busy = false;

  const outdated = () =>
    drawnSpec !== model.get("spec") || drawnContent !== model.get("content") || drawnWidth !== el.clientWidth;

  async function draw() {
    const { embed } = await loadVega(model);
    const [spec, content, width] = [model.get("spec"), model.get("content"), el.clientWidth];
    const sameChart = embedded && spec === drawnSpec && width === drawnWidth;
    [drawnSpec, drawnContent, drawnWidth] = [spec, content, width];
    const datasets = structuredClone(content.data ?? {});
    canvas.hidden = !content.data;
    canvas.ariaLabel = content.description ?? "";
    if (drawnLegend !== (drawnLegend = JSON.stringify(content.legend)))
      legend.replaceChildren(...(content.legend ?? []).map(legendEntry));
    if (sameChart) {
      for (const [name, rows] of Object.entries(datasets)) embedded.view.data(name, rows);
      await embedded.view.resize().runAsync();
      return;
    }
    embedded?.finalize();
    embedded = undefined;
    if (content.data && width)
      embedded = await embed(drawing, { ...structuredClone(spec), width, datasets }, { renderer: "svg", actions: false });
    else drawing.replaceChildren();
  }

  // Changes that arrive during a drawing are drawn together, so a drag builds no backlog.
  async function update() {
    if (busy) return;
    busy = true;
    try {
      while (outdated()) await draw();
    } catch (error) {
      legend.textContent = `The chart could not be drawn. ${error.message}`;
    }
    busy = false;
  }

  const resizes = new ResizeObserver(update);
  resizes.observe(el);
  model.on("change:spec", update);
  model.on("change:content", update);
  update();
  return () => {
    resizes.disconnect();
    embedded?.finalize();
  };
}

export default { render };
