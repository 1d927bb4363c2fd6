// Keeps the site for use offline, and offers an update once the whole of it has come.

async function keepOffline(offer, tell, note) {
  const workers = navigator.serviceWorker;
  if (!workers) return false; // there are none on plain http
  const hadOneAtFirst = Boolean(workers.controller);
  let hadOne = hadOneAtFirst;
  workers.addEventListener("controllerchange", () => (hadOne ? location.reload() : (hadOne = true)));
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
  function offerUpdate() {
    if (registration.waiting && workers.controller) offer("A new version is ready.", "Update", () => registration.waiting?.postMessage("take over"));
  }
  const follow = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", follow);
  follow();
  offerUpdate();
  const { active } = await workers.ready;
  async function check() {
    note.textContent = "";
    const { port1, port2 } = new MessageChannel();
    active.postMessage("fill", [port2]);
    const isWhole = await new Promise((resume) => (port1.onmessage = ({ data }) => resume(data)));
    note.textContent = isWhole ? "Works offline." : "Not saved for offline use. Open it again with a connection.";
    return isWhole;
  }
  document.addEventListener("visibilitychange", () => document.hidden || (check(), registration.update().catch(() => {})));
  addEventListener("online", check);
  const isWhole = await check();
  if (isWhole && !hadOneAtFirst) tell("It now works offline, and can be added to your home screen.");
  return isWhole;
}
