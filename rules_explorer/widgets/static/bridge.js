// The browser's end of a page: its address, the clipboard, files, and the buttons in its HTML.

const CHUNK_BYTES = 1 << 20;
const PING_EVERY_MS = 20000;
const PING_PATIENCE_MS = 6000;
const ADDRESS_DELAY_MS = 250; // Safari allows only so many changes of address

const inApp = document.body.dataset.voila === "voila";
const shared = (globalThis.rulesExplorerPage ??= { linkSpent: false });

const pageConfig = () => JSON.parse(document.getElementById("jupyter-config-data").textContent);

function shareLink(model) {
  const path = location.pathname.replace(/\/lab\/workspaces\/[^/]+/, "/lab");
  const query = model.get("query");
  if (!model.get("launch")) return `${location.origin}${path}?${query}`;
  const { baseUrl } = pageConfig();
  return `${model.get("launch")}?urlpath=${encodeURIComponent(`${path.slice(baseUrl.length)}?${query}`)}`;
}

// The text is shown as well, since a page on plain http may not use the clipboard.
async function copy(root, text) {
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true, ariaLabel: "Text to share" });
  const status = root.querySelector(".rx-copied");
  status.replaceChildren(field);
  field.select();
  const copied = await (navigator.clipboard?.writeText(text).then(() => true, () => false) ?? document.execCommand("copy"));
  status.prepend(copied ? "Copied: " : "Copy this: ");
}

function verdictText(root) {
  const question = root.querySelector(".rx-input-question select").selectedOptions[0].text;
  const verdict = [...root.querySelectorAll(".rx-verdict p")].map((line) => line.textContent);
  return [question, ...verdict].join(" ").replaceAll("\u00a0", " ");
}

// One byte past the limit is enough for the kernel to refuse the file.
async function upload(model, file) {
  const size = Math.min(file.size, model.get("max_upload") + 1);
  for (let start = 0; start < size; start += CHUNK_BYTES) {
    const chunk = await file.slice(start, Math.min(size, start + CHUNK_BYTES)).arrayBuffer();
    model.send({ ask: "chunk", first: start === 0 }, undefined, [chunk]);
  }
  model.send({ ask: "upload", value: file.name });
}

function save(filename, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function scrollToTop(root) {
  if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
}

function listenToButtons(model, root, signal) {
  root.addEventListener("click", ({ target }) => {
    const data = target.closest("button")?.dataset ?? {};
    if (data.ask) model.send({ ask: data.ask, value: data.value ?? "" });
    if (data.set) model.send({ ask: "set", value: data.set });
    if (data.copy) copy(root, data.copy === "link" ? shareLink(model) : verdictText(root));
    if (["open", "home", "pin"].includes(data.ask)) scrollToTop(root);
  }, { signal });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    model.send({ ask: event.target.dataset.ask, value: new FormData(event.target).get("value") });
  }, { signal });
  root.addEventListener("change", async ({ target }) => {
    if (target.dataset.switch) model.send({ ask: target.dataset.switch, value: target.checked ? "on" : "" });
    if (target.type !== "file" || !target.files.length) return;
    await upload(model, target.files[0]);
    target.value = "";
    scrollToTop(root);
  }, { signal });
}

function keepAddress(model, root, signal) {
  let timer;
  const write = () => {
    const query = model.get("query");
    if (query === null || !root.offsetParent) return;
    const turnsPage = inApp && !query !== !location.search.includes("calculator=");
    history[turnsPage ? "pushState" : "replaceState"](history.state, "", location.pathname + (query && `?${query}`));
  };
  model.on("change:query", () => {
    root.querySelector(".rx-copied")?.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_DELAY_MS);
  });
  if (inApp) {
    addEventListener("popstate", () => model.send({ ask: "link", value: location.search }), { signal });
    return;
  }
  // JupyterLab tidies its address as it starts, so read the one that the page was opened with.
  const isFirst = [...document.querySelectorAll(".rx-root")].find((each) => each.offsetParent) === root;
  const opened = new URL(performance.getEntriesByType("navigation")[0].name);
  const notebook = (path) => path.split("/tree/")[1];
  if (shared.linkSpent || !isFirst || model.get("query") === null) return;
  opened.searchParams.delete("token");
  if (opened.search && notebook(opened.pathname) === notebook(location.pathname))
    model.send({ ask: "link", value: opened.search });
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, () => (shared.linkSpent = true), { capture: true, once: true });
}

// A sleeping phone loses its kernel. The address holds the whole state, so a reload restores it.
function watchKernel(model, el, signal) {
  const button = el.appendChild(document.createElement("button"));
  Object.assign(button, { className: "rx-restore", hidden: true, onclick: () => location.reload() });
  button.textContent = "The connection was lost. Tap to pick up where you were.";
  let patience;
  const ping = () => {
    if (document.hidden) return;
    patience ??= setTimeout(() => (button.hidden = false), PING_PATIENCE_MS);
    model.send({ ask: "ping" });
  };
  model.on("msg:custom", ({ pong }) => {
    if (!pong) return;
    clearTimeout(patience);
    [patience, button.hidden] = [undefined, true];
  });
  const timer = setInterval(ping, PING_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const event of ["visibilitychange", "pointerdown"]) document.addEventListener(event, ping, { signal });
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

// ipywidgets leaves these out.
function describeControls(root) {
  const set = (element, name, value) => {
    if (element && element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  };
  for (const slider of root.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector(".widget-label").textContent;
    set(slider.querySelector(".noUi-handle"), "aria-label", label);
    set(slider.querySelector(".widget-readout"), "role", "textbox");
    set(slider.querySelector(".widget-readout"), "aria-label", `${label}, typed`);
  }
  for (const tab of root.querySelectorAll(".rx-tabs button")) set(tab, "aria-pressed", tab.classList.contains("mod-active"));
  for (const fold of root.querySelectorAll(".rx-more")) set(fold, "aria-expanded", fold.classList.contains("rx-open"));
  set(root.querySelector(".rx-notices"), "aria-live", "polite");
}

async function render({ model, el }) {
  const done = new AbortController();
  let changes;
  el.classList.add("rx-bridge");
  // The element is put on the page only after this function returns.
  const placed = new ResizeObserver(() => {
    const root = el.closest(".rx-root");
    if (!root?.offsetParent) return;
    placed.disconnect();
    listenToButtons(model, root, done.signal);
    keepAddress(model, root, done.signal);
    if (inApp) {
      watchKernel(model, el, done.signal);
      endKernelOnLeaving(done.signal);
      model.send({ ask: "resend" }); // Voila drops the updates that are sent while its page loads
    }
    changes = new MutationObserver((records) => {
      if (records.some(({ target }) => !target.closest(".rx-live, .widget-readout"))) describeControls(root);
    });
    changes.observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
    describeControls(root);
    root.dataset.ready = "true";
  });
  placed.observe(el);
  model.on("msg:custom", ({ download }, buffers) => download && el.offsetParent && save(download, buffers[0]));
  return () => {
    done.abort();
    placed.disconnect();
    changes?.disconnect();
  };
}

export default { render };
