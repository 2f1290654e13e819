// The service worker. It keeps what /app/offline lists and nothing else, so never a reply of the
// API, the teacher's page or the coach's. The host is always asked first, so a rebuild shows at once.
const PATIENCE = 3000;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

/** One spelling for each address, whichever characters a link escaped. */
const plain = (address) => {
  const path = new URL(address, location).pathname.replace(/^\/$/, "/index.html");
  return path.split("/").map((part) => encodeURIComponent(decodeURIComponent(part))).join("/");
};

/** Fetch what is new or changed, and drop what is gone. One that is cut short goes on next time. */
const refresh = async () => {
  const listing = await fetch("/app/offline");
  if (!listing.ok) return;
  const wanted = new Map(Object.entries(await listing.json()).map(([address, version]) => [plain(address), version]));
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) if (!wanted.has(plain(url))) await cache.delete(url);
  for (const [address, version] of wanted) {
    const isCurrent = (response) => response?.ok && response.headers.get("ETag")?.includes(version);
    if (isCurrent(await cache.match(address))) continue;
    const response = await fetch(address);
    if (isCurrent(response)) await cache.put(address, response);
    else if ([401, 429, 503].includes(response.status)) return;
  }
};
let refreshing = Promise.resolve();
addEventListener("message", (event) => event.waitUntil((refreshing = refreshing.then(refresh).catch(() => {}))));

/** Whether the last page came from the cache. Then its files do too, with no second wait. */
let away = false;

const answer = async (request) => {
  const copy = await caches.match(plain(request.url), { cacheName: CACHE });
  if (!copy) return fetch(request);
  const isPage = request.destination === "document";
  if (away && !isPage) return copy;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fetch(request).catch(() => null), late]);
  const failed = !response || response.status >= 500 || response.status === 429;
  if (isPage) away = failed;
  return failed ? copy : response;
};

/** The installed app starts at a learner's link. With no host, it opens only for the same one. */
const enter = async (request) => {
  const learner = new URL(request.url).searchParams.get("learner");
  const known = learner && learner === (await kept.get("session"))?.learner?.id;
  const asked = fetch(request);
  if (!known) {
    if ((await asked).type === "opaqueredirect") await kept.remove("session");
    return asked;
  }
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([asked.catch(() => null), late]);
  return response && response.status < 500 ? response : Response.redirect("/");
};

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== location.origin || pathname.startsWith("/api/")) return;
  event.respondWith(pathname === "/enter" ? enter(event.request) : answer(event.request));
});
