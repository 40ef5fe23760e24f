// The service worker, which keeps the site's files for when there is no network. The build fills in
// their names. Those of all but the page itself change with their contents.

/* global caches, fetch, Request, Response, self, URL */

const FIRST = ["FIRST"];
const LATER = ["LATER"];

const shelf = () => caches.open(`bouton ${self.registration.scope}`);
const addresses = (names) => names.map((name) => new URL(name, self.registration.scope).href);
const [PAGE] = addresses(["./"]);
const FILES = addresses([...FIRST, ...LATER]);

self.addEventListener("install", (event) => {
  const requests = FIRST.map((name) => new Request(name, { cache: "force-cache" }));
  const page = new Request(PAGE, { cache: "no-cache" });
  event.waitUntil(shelf().then((own) => own.addAll([page, ...requests])));
  void self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  const tidy = async () => {
    const own = await shelf();
    for (const { url } of await own.keys()) {
      if (url !== PAGE && !FILES.includes(url)) await own.delete(url);
    }
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});

async function file(request) {
  const own = await shelf();
  const kept = await own.match(request.url);
  if (kept) return kept;
  const response = await fetch(request).catch(() => new Response(null, { status: 503 }));
  if (response.ok) own.put(request.url, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(async () => (await shelf()).match(PAGE)));
  } else if (FILES.includes(request.url)) {
    event.respondWith(file(request));
  }
});
