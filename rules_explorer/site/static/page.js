// The site's entry point: the phone page, with a worker in place of a kernel.

const root = document.querySelector(".rx-root");
const newWorker = (name) => new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
const worker = newWorker("page");
const status = Object.assign(document.createElement("p"), { className: "rx-status", role: "status", textContent: "Starting the calculator…" });

function offer(words, textContent, onclick) {
  status.replaceChildren(words, Object.assign(document.createElement("button"), { type: "button", className: "rx-button", textContent, onclick }));
}

// Until the next tap, or it would take the room of the controls.
function tellBriefly(words) {
  if (status.querySelector("button")) return;
  status.textContent = words;
  root.addEventListener("click", () => status.textContent === words && status.replaceChildren(), { once: true });
}

// In a worker of its own, so that taps are answered meanwhile.
function prepareAQuickStart() {
  const maker = newWorker("snapshot");
  maker.onmessage = () => {
    maker.terminate();
    root.toggleAttribute("data-prepared", true);
  };
}

// As much of a widget's model as the phone page uses.
class WorkerModel {
  #traits = { ...SETTINGS, opening: "start", launch: "", kernel: "", query: "", visiting: false };
  #listeners = {};
  #previews;
  #isLive = false;

  constructor(previews) {
    this.#previews = previews;
  }

  get(name) {
    return this.#traits[name];
  }

  on(event, listener) {
    (this.#listeners[event] ??= []).push(listener);
  }

  send(message, _, buffers = []) {
    worker.postMessage({ message, buffers });
    if (this.#isLive) return;
    for (const known of this.#previews.for(message)) this.#deliver({ ...known, ticket: message.ticket, isPreview: true });
  }

  receive({ message, buffers }) {
    if (message.failed) return this.#fail(message.failed);
    if (message.started) return (root.dataset.start = message.started);
    if (message.starting) return (status.textContent = message.starting);
    this.#deliver(message, buffers);
    this.#previews.remember(message);
    if (this.#isLive || !message.parts) return;
    this.#isLive = true;
    root.dataset.ready = "true";
    status.replaceChildren();
    this.#keepOffline();
  }

  #fail(reason) {
    root.toggleAttribute("data-dead", true);
    offer(`The calculator has stopped. A first visit needs a connection. Your set-up is kept. (${reason})`, "Try again", () => location.reload());
    if (!this.#isLive) this.#keepOffline(); // an update may mend it
  }

  #keepOffline() {
    keepOffline(offer, tellBriefly, root.querySelector(".rx-offline"))
      .then((isKept) => isKept && root.dataset.start === "cold" && prepareAQuickStart())
      .catch(() => {}); // a private window may refuse
  }

  #deliver(message, buffers) {
    const changed = Object.keys(message.traits ?? {}).filter((name) => message.traits[name] !== this.#traits[name]);
    Object.assign(this.#traits, message.traits);
    for (const name of changed) this.#listeners[`change:${name}`]?.forEach((listener) => listener());
    this.#listeners["msg:custom"].forEach((listener) => listener(message, buffers));
  }
}

history.scrollRestoration = "manual";
const early = [];
worker.onmessage = ({ data }) => early.push(data);
worker.onerror = () => worker.onmessage({ data: { message: { failed: "its script did not load" } } });
const openings = await fetch(new URL("openings.json", import.meta.url)).then((reply) => reply.json()).catch(() => ({}));
const model = new WorkerModel(new Previews(openings));
const { signal } = new AbortController();
const line = phonePage(model, root, root.querySelector(".rx-page"), signal);
root.querySelector(".rx-strip").prepend(status);
listenToButtons(line, root, signal);
deliverFilesAndText(model, root);
arrive(line, root, true, signal);
worker.onmessage = ({ data }) => model.receive(data);
early.forEach((data) => model.receive(data));
