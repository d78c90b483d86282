// This service worker opens the page from the copies that copies.js keeps, when the server does not answer.

/** The type checker knows only a window's globals. */
const worker = /** @type {any} */ (self);
const cacheName = "dayfold";
const patienceMilliseconds = 4000;
/** A page that came from a copy gets its scripts from there too, without waiting for each. */
let isShowingCopy = false;

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const isPage = request.mode === "navigate";
  const copy = await caches.match(request.url, { cacheName });
  if (copy && !isPage && isShowingCopy) return copy;
  // Without a copy there is nothing better than to wait, as for a large download.
  /** @type {Promise<never>} */
  const timeout = new Promise((_, reject) => copy && setTimeout(reject, patienceMilliseconds));
  try {
    const response = await Promise.race([fetch(request), timeout]);
    if (isPage) isShowingCopy = false;
    // A proxy answers for a server that is down.
    if (copy && response.status >= 502) throw new Error("the server is down");
    if ([401, 423].includes(response.status)) await caches.delete(cacheName);
    return response;
  } catch (error) {
    if (isPage) isShowingCopy = true;
    if (copy) return copy;
    return isPage && (await caches.match("/", { cacheName })) ? Response.redirect("/") : Response.error();
  }
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {{request: Request, respondWith: Function}} */ event) => {
  const { method, mode, url } = event.request;
  const isKept = mode === "navigate" || new URL(url).pathname.startsWith("/assets/");
  if (method === "GET" && isKept) event.respondWith(answer(event.request));
});
