// Where the page is. Only in the app, on the site and in JupyterLab is the address ours to read or write.

const pageConfig = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const inApp = document.body.dataset.voila === "voila";
const inLab = !inApp && pageConfig().appName === "JupyterLab";
const inSite = "site" in document.body.dataset;
const standsAlone = inApp || inSite;
const hasAddress = standsAlone || inLab;
const onPhone = inApp && matchMedia("(max-width: 680px), (pointer: coarse) and (max-height: 500px)").matches;

// What all the explorers on this page know together.
const shared = (globalThis.rulesExplorerPage ??= { linkSpent: false, resumed: new Set(), stores: new Set() });

// Storage throws where it is full or turned off.
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
