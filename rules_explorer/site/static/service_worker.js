// Serves one version of the site, whole. A new one takes over only once all its files are here.

const PREFIX = `rules-explorer ${registration.scope} `;
const OURS = Object.keys(SETTINGS.caches).map((name) => PREFIX + name);
const QUICK_START = PREFIX + SETTINGS.quick_start;

// Any page of the same host may empty a cache, so this is done again for each visit.
async function fill([name, files]) {
  const cache = await caches.open(PREFIX + name);
  const kept = await Promise.all(files.map((file) => cache.match(file, { ignoreVary: true })));
  await cache.addAll(files.filter((_, at) => !kept[at]));
}

const fillAll = () => Promise.all(Object.entries(SETTINGS.caches).map(fill));
const tellIfWhole = (port) => fillAll().then(() => port.postMessage(true), () => port.postMessage(false));

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && ![...OURS, QUICK_START].includes(name)) await caches.delete(name);
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const wanted = request.mode === "navigate" && address === registration.scope ? SETTINGS.page : request;
  for (const cacheName of OURS) {
    const kept = await caches.match(wanted, { cacheName, ignoreVary: true });
    // Some hosts redirect index.html, and a browser opens no page from a redirected reply.
    if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  }
  return fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fillAll()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => event.waitUntil(event.data === "fill" ? tellIfWhole(event.ports[0]) : skipWaiting()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
