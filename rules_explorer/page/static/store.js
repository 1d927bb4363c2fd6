// The set-up that outlives a kernel. Python says what to keep; this only keeps it.

// A browser has one store for a whole host, so each site's keys there begin with the site's own name.
// On Binder that is the repository, since the path is new on each visit.
const siteOf = (launch) => launch || (inSite ? new URL(".", location).pathname : (pageConfig().baseUrl ?? "/"));
const shelfOf = (launch) => `rules-explorer ${encodeURIComponent(siteOf(launch))} `;

const keysFrom = (start) => (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(start)).sort();

function storedEntries(prefix, launch) {
  const shelf = shelfOf(launch);
  attempt(() => takeOverUnshelved(prefix, launch));
  return Object.fromEntries(keysFrom(shelf + prefix).map((key) => [key.slice(shelf.length), localStorage.getItem(key)]));
}

// Entries with no site's name are copied once by each site that may have written them. A static site
// that did left its last screen beside them. Binder's lose their notes, and leave no copy behind.
function takeOverUnshelved(prefix, launch) {
  const [shelf, screens] = [shelfOf(launch), "rules-explorer/screen/"];
  const writers = keysFrom(screens).map((key) => key.slice(screens.length).replace(/[^/]*$/, ""));
  if (localStorage.getItem(`${shelf}opened`)) return;
  for (const key of inSite && writers.length && !writers.includes(siteOf(launch)) ? [] : keysFrom(prefix)) {
    const text = localStorage.getItem(key);
    const withoutNotes = launch && attempt(() => JSON.stringify(JSON.parse(text), (name, part) => (["notes", "report"].includes(name) ? {} : part)));
    localStorage.setItem(shelf + key, withoutNotes || text);
    if (launch) localStorage.removeItem(key);
  }
  localStorage.setItem(`${shelf}opened`, "yes");
}

// Other open pages hear of each change, so that none of them writes an old state over it.
function keepStore(model, signal) {
  const [prefix, shelf] = [model.get("prefix"), shelfOf(model.get("launch"))];
  const hear = (entries) => attempt(() => model.send({ ask: "stored", value: JSON.stringify(entries) }));
  shared.stores.add(hear);
  signal.addEventListener("abort", () => shared.stores.delete(hear));
  addEventListener("storage", ({ key, newValue }) => key?.startsWith(shelf + prefix) && hear({ [key.slice(shelf.length)]: newValue }), { signal });
  model.on("msg:custom", ({ store }) => {
    if (!store || signal.aborted) return;
    try {
      for (const [key, text] of Object.entries(store)) text === null ? localStorage.removeItem(shelf + key) : localStorage.setItem(shelf + key, text);
      // Or else a browser that is short of space may clear it. Firefox asks the user, so it waits for a character.
      if (standsAlone && Object.keys(store).some((key) => key.startsWith(`${prefix}character/`))) navigator.storage?.persist?.();
    } catch {
      model.send({ ask: "no_store" });
    }
    for (const other of shared.stores) if (other !== hear) other(store);
  });
}
