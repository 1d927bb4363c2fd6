// Says so when the kernel is gone, and ends the app's kernel when its player leaves.

const PING_EVERY_MS = 20000;
const PING_PATIENCE_MS = 5000;

function wayBack() {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "rx-button" });
  if (inApp) return Object.assign(button, { textContent: "Tap to pick up where you were", onclick: () => location.reload() });
  if (!globalThis.rulesExplorerRevive) return "Run this cell again to go on.";
  return Object.assign(button, { textContent: "Start it again", onclick: ({ target }) => globalThis.rulesExplorerRevive(target) });
}

function watchKernel(model, root, el, signal) {
  const banner = el.appendChild(Object.assign(document.createElement("div"), { className: "rx-restore", role: "alert", hidden: true }));
  const words = document.createElement("span");
  banner.append(words, wayBack());
  let [patience, isCutOff, lookingAt] = [undefined, false, 0];

  function mourn() {
    const what = inApp ? "the connection was lost" : `the kernel ${isCutOff ? "" : "is busy or "}has stopped`;
    words.textContent = `These odds no longer follow the controls: ${what}. Your set-up is kept. `;
    const { top, height } = root.getBoundingClientRect();
    const inView = Math.max(lookingAt - 120, 110) - top;
    banner.style.top = `${Math.max(0, Math.min(inView, height - 90))}px`;
    banner.hidden = false;
    root.toggleAttribute("data-dead", true);
  }
  function ping() {
    if (document.hidden) return;
    patience ??= setTimeout(mourn, PING_PATIENCE_MS);
    try {
      model.send({ ask: "ping" });
    } catch {
      isCutOff = true; // Jupyter knows that the kernel was shut down
    }
    if (isCutOff || !banner.hidden) mourn();
  }
  model.on("msg:custom", ({ pong }) => {
    if (!pong) return;
    clearTimeout(patience);
    [patience, isCutOff, banner.hidden] = [undefined, false, true];
    root.toggleAttribute("data-dead", false);
  });
  for (const event of ["pointerdown", "keydown"])
    root.addEventListener(event, ({ target }) => {
      if (banner.contains(target)) return;
      lookingAt = target.getBoundingClientRect().top;
      if (patience === undefined || !banner.hidden) ping();
    }, { signal, capture: true });
  root.addEventListener("pointerenter", () => banner.hidden && ping(), { signal });
  if (inApp) {
    const timer = setInterval(ping, PING_EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", ping, { signal });
  }
}

// Voila ends the kernel on "beforeunload", which phones often skip.
function endKernelOnLeaving(signal) {
  let ended = false;
  addEventListener("beforeunload", () => (ended = true), { signal });
  addEventListener("pagehide", () => {
    if (ended) return;
    const { baseUrl, kernelId } = pageConfig();
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  }, { signal });
}
