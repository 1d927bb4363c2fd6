// Serves one version of the site, whole. A new one takes over only once all its files are here.

const PREFIX = `rules-explorer ${registration.scope} `;
const OURS = Object.keys(SETTINGS.caches).map((name) => PREFIX + name);
const QUICK_START = PREFIX + SETTINGS.quick_start;

// addAll keeps all of the files or none, so a cache that has any has them all.
async function fill([name, files]) {
  const cache = await caches.open(PREFIX + name);
  if (!(await cache.keys()).length) await cache.addAll(files);
}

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

addEventListener("install", (event) => event.waitUntil(Promise.all(Object.entries(SETTINGS.caches).map(fill))));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
