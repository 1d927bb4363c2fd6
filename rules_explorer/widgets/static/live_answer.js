// The answer on the page: a frame's verdict, chart and notes, and the kernel's progress.

const LAYOUT = `
  <div class="rx-stage">
    <div class="rx-refusal"><p role="alert" hidden></p></div>
    <div class="rx-verdict" aria-live="polite"></div>
    <progress class="rx-progress" aria-label="Working it out"></progress>
    <button type="button" class="rx-button rx-cancel" data-set="searching=false">Cancel the search</button>
    <div class="rx-above"></div>
    <div class="rx-chart"></div>
  </div>
  <div class="rx-notes"></div>`;

function render({ model, el }) {
  el.innerHTML = LAYOUT;
  const part = (name) => el.querySelector(`.rx-${name}`);
  const done = new AbortController();
  const drawChart = liveChart(model, part("chart"), done.signal);
  const ahead = new LookAhead(model);
  let shown = {};

  function show(frame) {
    for (const [name, place] of Object.entries({ verdict: "verdict", lead: "above", notes: "notes" }))
      if (frame[name] !== shown[name]) patchHtml(part(place), frame[name]);
    part("notes").classList.toggle("rx-no-chart", !frame.data);
    drawChart((shown = frame));
  }

  function update() {
    el.dataset.status = model.get("status");
    const refusal = part("refusal").firstChild;
    const reason = model.get("refusal") && `These odds are not for what is on screen. ${model.get("refusal")}`;
    if (refusal.textContent !== reason) Object.assign(refusal, { textContent: reason, hidden: !reason });
    el.toggleAttribute("data-refused", Boolean(reason));
    part("progress").value = model.get("progress");
    ahead.catchUp();
    show(ahead.frame() ?? model.get("packed"));
  }

  // The element is put on the page only after this function returns.
  const placed = new ResizeObserver(() => {
    const explorer = el.closest(".rx-explorer");
    if (!explorer) return;
    placed.disconnect();
    ahead.watch(explorer, show, done.signal);
  });
  placed.observe(part("chart"));
  model.on("change:edition", () => part("notes").querySelectorAll("details:not(.rx-stop)").forEach((fold) => (fold.open = false)));
  for (const name of ["packed", "status", "refusal", "progress", "inputs", "edition"]) model.on(`change:${name}`, update);
  update();
  return () => {
    placed.disconnect();
    done.abort();
  };
}

export default { render };
