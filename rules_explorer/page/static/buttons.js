// What the buttons in a page's HTML do: requests to Python, the clipboard and files.

const CHUNK_BYTES = 1 << 20;

// Safari lets a page write to the clipboard only within a tap, so the tap promises what Python will send.
let promised;
function promiseToCopy() {
  promised?.reject();
  const item = new Promise((resolve, reject) => (promised = { resolve, reject }));
  item.catch(() => {});
  promised.written = attempt(() => navigator.clipboard.write([new ClipboardItem({ "text/plain": item })]).then(() => true, () => false));
}

// The text is shown as well, since a page on plain http may not use the clipboard.
async function copy(root, text, caveat = "") {
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true, ariaLabel: "Text to share" });
  const status = root.querySelector(".rx-copied");
  status.replaceChildren(field);
  field.select();
  const { resolve, written } = promised ?? {};
  promised = resolve?.(new Blob([text], { type: "text/plain" }));
  const copied = (await written) || document.execCommand("copy");
  status.prepend(copied ? "Copied: " : "Copy this: ");
  if (caveat) status.append(Object.assign(document.createElement("small"), { textContent: caveat }));
  status.scrollIntoView({ block: "nearest" });
}

// One byte past the limit is enough for Python to refuse the file.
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

// A field also reports a change, and loses the focus, as it is removed. That is not the user's doing.
function unlessRemoved(field, act) {
  queueMicrotask(() => field.isConnected && act());
}

function listenToButtons(model, root, signal) {
  root.addEventListener("click", ({ target }) => {
    const data = target.closest("button")?.dataset ?? {};
    if (data.ask?.startsWith("copy")) root.querySelector(".rx-copied").replaceChildren(), promiseToCopy();
    const address = "withAddress" in data ? ` ${hasAddress ? shareLink(model, "") : ""}` : "";
    if (address) root.querySelector(".rx-copied").textContent = whoCanOpen(model);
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
    const { ask, of } = target.dataset;
    const value = (of ? `${of}=` : "") + target.value;
    if (ask) unlessRemoved(target, () => model.send({ ask, value }));
    if (target.options?.[0].disabled) target.selectedIndex = 0; // a list of things to do shows its prompt again
    if (target.dataset.switch) model.send({ ask: target.dataset.switch, value: target.checked ? "on" : "" });
    if (target.type !== "file" || !target.files.length) return;
    await upload(model, target.files[0]);
    target.value = "";
  }, { signal });
}

function deliverFilesAndText(model, root) {
  model.on("msg:custom", (message, buffers) => {
    if (!root.offsetParent) return;
    if (message.download) save(message.download, buffers[0]);
    if (message.copy && message.is_query) copy(root, shareLink(model, message.copy), whoCanOpen(model));
    else if (message.copy) copy(root, message.copy);
  });
}
