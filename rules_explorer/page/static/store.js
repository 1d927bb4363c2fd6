// The set-up that outlives a kernel. Python says what to keep; this only keeps it.

function storedEntries(prefix) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return Object.fromEntries(keys.filter((key) => key.startsWith(prefix)).sort().map((key) => [key, localStorage.getItem(key)]));
}

// Other open pages hear of each change, so that none of them writes an old state over it.
function keepStore(model, signal) {
  const prefix = model.get("prefix");
  const hear = (entries) => attempt(() => model.send({ ask: "stored", value: JSON.stringify(entries) }));
  shared.stores.add(hear);
  signal.addEventListener("abort", () => shared.stores.delete(hear));
  addEventListener("storage", ({ key, newValue }) => key?.startsWith(prefix) && hear({ [key]: newValue }), { signal });
  model.on("msg:custom", ({ store }) => {
    if (!store || signal.aborted) return;
    try {
      for (const [key, text] of Object.entries(store)) text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text);
    } catch {
      model.send({ ask: "no_store" });
    }
    for (const other of shared.stores) if (other !== hear) other(store);
  });
}
