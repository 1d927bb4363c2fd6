// The address: reading a link from it, keeping it in step, and Back.

const ADDRESS_DELAY_MS = 250; // Safari allows only so many changes of address

const notebookOf = (url) => url.pathname.split("/tree/")[1] ?? (standsAlone ? url.pathname : "");
// The address names the notebook in front, and follows it only after a moment.
const notebookWith = (root) => {
  const path = inLab && globalThis.rulesExplorerNotebook?.(root);
  return path ? path.split("/").map(encodeURIComponent).join("/") : notebookOf(location);
};
const questionOf = (query) => new URLSearchParams(query).get("calculator");

function shareLink(model, query) {
  const path = location.pathname.replace(/\/lab\/workspaces\/[^/]+/, "/lab");
  if (!model.get("launch")) return `${location.origin}${path}?${query}`;
  const { baseUrl } = pageConfig();
  return `${model.get("launch")}?urlpath=${encodeURIComponent(`${path.slice(baseUrl.length)}?${query}`)}`;
}

// No link holds the lab's token, since that would let its reader run code here.
const whoCanOpen = (model) =>
  inLab && pageConfig().token && !model.get("launch")
    ? "Anyone else who opens this link is asked for your JupyterLab's token. To share it with players, copy it from the app or the site."
    : "";

// The query that this tab was opened with, if it is for this explorer. JupyterLab tidies its
// address as it starts, and rewrites the query when a second tab needs a workspace of its own.
function openingQuery(root) {
  const isFirst = [...document.querySelectorAll(".rx-root")].find((each) => each.offsetParent) === root;
  if (!inLab || shared.linkSpent || !isFirst) return "";
  let opened = new URL(performance.getEntriesByType("navigation")[0].name);
  const before = attempt(() => new URL(sessionStorage.getItem("rules-explorer/opened")));
  if (before && opened.searchParams.has("reset") && notebookOf(before) === notebookOf(opened)) opened = before;
  if (notebookOf(opened) !== notebookWith(root)) return "";
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, () => (shared.linkSpent = true), { capture: true, once: true });
  return opened.search.replace(/\btoken=[^&]*/, "");
}

// Where to begin: at a link's numbers, at the place that this tab was on, or at the last one of all.
function whereToBegin(model, root, key) {
  const left = attempt(() => JSON.parse(sessionStorage.getItem(key)));
  const run = `${key} ${model.get("kernel")}`;
  const isRerun = shared.resumed.has(run); // a cell that is run again starts from its own inputs
  shared.resumed.add(run);
  const cameBack = performance.getEntriesByType("navigation")[0].type !== "navigate";
  const link = standsAlone ? location.search : openingQuery(root);
  if (standsAlone && cameBack && left) return { query: left.visiting && link ? left.query : link, kind: left.visiting ? "link" : "place" };
  if (/=/.test(link.replace(/\b(reset|clone)=?[^&]*/g, "")) && !(cameBack && left)) return { query: link, kind: "link" };
  if (left && !isRerun && !standsAlone) return { query: left.query, kind: left.visiting ? "link" : "place" };
  return { query: attempt(() => localStorage.getItem(key)) ?? "", kind: "last" };
}

function keepAddress(model, root, key, signal) {
  let [timer, isRetracing] = [undefined, false];
  const turnsPage = () => standsAlone && !model.get("query") !== !location.search.includes("calculator=");
  const write = () => {
    const query = model.get("query");
    if (!root.offsetParent || !hasAddress) return;
    // After Back or Forward the address leads: a late answer for another page must not undo the move.
    if (isRetracing && questionOf(query) !== questionOf(location.search)) return;
    history[turnsPage() ? "pushState" : "replaceState"](history.state, "", location.pathname + (query && `?${query}`));
  };
  const follow = () => {
    const [query, visiting] = [model.get("query"), model.get("visiting")];
    attempt(() => sessionStorage.setItem(key, JSON.stringify({ query, visiting })));
    if (query && !visiting && model.get("opening") === "start") attempt(() => localStorage.setItem(key, query));
    root.querySelector(".rx-copied")?.replaceChildren();
    clearTimeout(timer);
    if (turnsPage()) write(); // a reload goes by the address, and would otherwise land on the page before
    else timer = setTimeout(write, ADDRESS_DELAY_MS);
  };
  for (const name of ["query", "visiting"]) model.on(`change:${name}`, follow);
  if (!standsAlone) return;
  addEventListener("rx-address", write, { signal });
  addEventListener("popstate", () => {
    isRetracing = true;
    model.send({ ask: "navigate", value: location.search });
  }, { signal });
  for (const event of ["click", "change"]) root.addEventListener(event, () => (isRetracing = false), { signal, capture: true });
}

const placeKey = (model, root) => `rules-explorer/place/${notebookWith(root)}/${model.get("opening")}`;

// The page's first word to Python: what the browser has kept, and where to begin.
function arrive(model, root, playing, signal) {
  const beginning = whereToBegin(model, root, placeKey(model, root));
  keepStore(model, signal);
  keepAddress(model, root, placeKey(model, root), signal);
  model.send({ ask: "arrive", value: JSON.stringify({ entries: storedEntries(model.get("prefix"), model.get("launch")), ...beginning, playing }) });
}
