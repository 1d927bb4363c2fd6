// Notices that the kernel is gone. The app then comes back by itself; JupyterLab shows the way.

const PING_EVERY_MS = 20000;
const DIM_AFTER_MS = 1000;
const GIVE_UP_AFTER_MS = 5000;
const AFTER_WAKING_MS = 2000;
const TRY_AGAIN_MS = 3000;
const MOST_WAITS_FOR_A_BUSY_KERNEL = 20;

function watchKernel(model, root, el, signal) {
  const banner = Object.assign(document.createElement("div"), { className: "rx rx-restore", role: "alert", hidden: true });
  const onSilence = inApp ? reconnecting(model, banner) : showingTheWayBack(root, el, banner, signal);
  let [timers, isCutOff] = [[], false];

  const dim = () => root.toggleAttribute("data-dead", true);
  function mourn() {
    dim();
    banner.hidden = false;
    onSilence(isCutOff);
  }
  function ping(dimAfter = DIM_AFTER_MS, giveUpAfter = GIVE_UP_AFTER_MS) {
    if (document.hidden) return;
    timers.push(setTimeout(dim, dimAfter), setTimeout(mourn, giveUpAfter));
    try {
      model.send({ ask: "ping" });
    } catch {
      isCutOff = true; // Jupyter knows that the kernel was shut down
    }
    if (isCutOff || !banner.hidden) mourn();
  }
  function wake() {
    dim();
    ping(0, AFTER_WAKING_MS);
  }
  model.on("msg:custom", ({ pong }) => {
    if (!pong) return;
    timers.forEach(clearTimeout);
    [timers, isCutOff, banner.hidden] = [[], false, true];
    root.toggleAttribute("data-dead", document.hidden && inApp);
  });
  function onUse({ type, repeat, target }) {
    if (type === "keydown" && !repeat) return; // the key's own move would wait behind the ping
    if (!banner.contains(target) && (!timers.length || !banner.hidden)) ping();
  }
  for (const event of ["pointerdown", "keydown", "keyup"]) root.addEventListener(event, onUse, { signal, capture: true });
  // The kernel may stop during a drag, which can end anywhere on the page.
  const checkOnRelease = ({ target }) => target.closest(".noUi-target") && addEventListener("pointerup", onUse, { signal, capture: true, once: true });
  root.addEventListener("pointerdown", checkOnRelease, { signal, capture: true });
  root.addEventListener("pointerenter", () => banner.hidden && ping(), { signal });
  if (!inApp) return;
  const heartbeat = setInterval(ping, PING_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(heartbeat));
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
}

function showingTheWayBack(root, el, banner, signal) {
  const words = document.createElement("span");
  const revive = ({ target }) => globalThis.rulesExplorerRevive(target);
  const button = Object.assign(document.createElement("button"), { type: "button", className: "rx-button", textContent: "Start it again", onclick: revive });
  el.appendChild(banner).append(words, globalThis.rulesExplorerRevive ? button : "Run this cell again to go on.");
  let lookingAt = 0;
  for (const event of ["pointerdown", "keydown"])
    root.addEventListener(event, ({ target }) => banner.contains(target) || (lookingAt = target.getBoundingClientRect().top), { signal, capture: true });
  return (isCutOff) => {
    words.textContent = `These odds no longer follow the controls: the kernel ${isCutOff ? "" : "is busy or "}has stopped. Your set-up is kept. `;
    const { top, height } = root.getBoundingClientRect();
    const inView = Math.max(lookingAt - 120, 110) - top;
    banner.style.top = `${Math.max(0, Math.min(inView, height - 90))}px`;
  };
}

// A page gets its kernel as it loads, so the way back is to load it again, once the server answers.
function reconnecting(model, banner) {
  document.body.append(banner); // `position: fixed` scrolls away inside Voila's own element
  banner.classList.add("rx-reconnecting");
  const { baseUrl, kernelId } = pageConfig();
  // Binder sends requests for a server that is gone on to a page of its own.
  const reach = (address, method) => fetch(address, { method, redirect: "error", cache: "no-store", signal: AbortSignal.timeout(GIVE_UP_AFTER_MS) }).then((reply) => (reply.ok ? reply : undefined), () => undefined);
  const isServerThere = () => reach(document.querySelector("script[src*=voila]").src, "HEAD");
  const isKernelBusy = async () => (await (await reach(`${baseUrl}api/kernels/${kernelId}`, "GET"))?.json())?.execution_state === "busy";
  let isTrying = false;

  return async () => {
    if (isTrying) return;
    isTrying = true;
    banner.textContent = "Reconnecting… Your set-up is kept.";
    for (let [misses, waits] = [0, 0]; !banner.hidden; await new Promise((resume) => setTimeout(resume, TRY_AGAIN_MS))) {
      if (document.hidden) continue;
      if (await isServerThere()) {
        if ((await isKernelBusy()) && ++waits < MOST_WAITS_FOR_A_BUSY_KERNEL) continue;
        if (!banner.hidden) return location.reload();
      } else if (model.get("launch") && navigator.onLine && ++misses > 1) {
        banner.textContent = "Binder has ended this server. Starting a new one…";
        return location.replace(shareLink(model, model.get("query")));
      } else banner.textContent = "The server cannot be reached. Still trying… Your set-up is kept.";
    }
    isTrying = false;
  };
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
