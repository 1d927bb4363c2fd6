// The browser's end of a page: the clipboard, files, and the buttons in its HTML.

const CHUNK_BYTES = 1 << 20;

// The text is shown as well, since a page on plain http may not use the clipboard.
async function copy(root, text) {
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true, ariaLabel: "Text to share" });
  const status = root.querySelector(".rx-copied");
  status.replaceChildren(field);
  field.select();
  const copied = await (navigator.clipboard?.writeText(text).then(() => true, () => false) ?? document.execCommand("copy"));
  status.prepend(copied ? "Copied: " : "Copy this: ");
  status.scrollIntoView({ block: "nearest" });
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
    if (data.ask?.startsWith("copy")) root.querySelector(".rx-copied").replaceChildren();
    const address = "withAddress" in data ? ` ${inApp || inLab ? shareLink(model, "") : ""}` : "";
    if (data.ask) model.send({ ask: data.ask, value: (data.value ?? "") + address });
    if (data.set) model.send({ ask: "set", value: data.set });
    if (["open", "home"].includes(data.ask)) scrollToTop(root);
    if (data.set?.startsWith("path=")) root.querySelector(".rx-sheet-top").focus();
    target.closest(".rx-save-as summary") && setTimeout(() => target.closest("details").querySelector("input").focus());
  }, { signal });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    model.send({ ask: event.target.dataset.ask, value: new FormData(event.target).get("value") });
  }, { signal });
  root.addEventListener("change", async ({ target }) => {
    if (target.dataset.ask) model.send({ ask: target.dataset.ask, value: target.value });
    if (target.dataset.switch) model.send({ ask: target.dataset.switch, value: target.checked ? "on" : "" });
    if (target.type !== "file" || !target.files.length) return;
    await upload(model, target.files[0]);
    target.value = "";
  }, { signal });
}

function arrive(model, root, signal) {
  const key = `rules-explorer/place/${notebookOf(location)}/${model.get("opening")}`;
  const beginning = whereToBegin(model, root, key);
  keepStore(model, signal);
  keepAddress(model, root, key, signal);
  model.send({ ask: "arrive", value: JSON.stringify({ entries: storedEntries(model.get("prefix")), ...beginning }) });
}

// A message that comes up out of sight is brought into it.
function showNewNotice(records) {
  const notice = records.map(({ target }) => target.closest(".rx-notices")?.querySelector(".rx-notice")).find(Boolean);
  notice?.scrollIntoView({ block: "nearest" });
}

async function render({ model, el }) {
  const done = new AbortController();
  let changes, root;
  el.classList.add("rx-bridge");
  // The element is put on the page only after this function returns.
  const placed = new ResizeObserver(() => {
    root = el.closest(".rx-root");
    if (!root?.offsetParent) return;
    placed.disconnect();
    root.toggleAttribute("data-no-address", !(inApp || inLab));
    listenToButtons(model, root, done.signal);
    watchTyping(model, root, done.signal);
    watchKernel(model, root, el, done.signal);
    const refocus = keepFocus(root, done.signal);
    if (inApp) {
      endKernelOnLeaving(done.signal);
      model.send({ ask: "resend" }); // Voila drops the updates that are sent while its page loads
    }
    changes = new MutationObserver((records) => {
      if (records.every(({ target }) => target.closest(".rx-live, .rx-bridge, .widget-readout"))) return;
      describeControls(root);
      refocus();
      showNewNotice(records.filter(({ type }) => type === "childList"));
    });
    changes.observe(root, { subtree: true, childList: true, attributeFilter: ["class"] });
    describeControls(root);
    if (model.get("opening")) arrive(model, root, done.signal);
    else root.dataset.ready = "true";
  });
  placed.observe(el);
  model.on("msg:custom", (message, buffers) => {
    if (message.arrived && root) root.dataset.ready = "true";
    if (!el.offsetParent) return;
    if (message.download) save(message.download, buffers[0]);
    if (message.copy) copy(root, message.is_query ? shareLink(model, message.copy) : message.copy);
  });
  return () => {
    done.abort();
    placed.disconnect();
    changes?.disconnect();
  };
}

export default { render };
