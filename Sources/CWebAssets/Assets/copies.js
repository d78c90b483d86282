// This module keeps copies of the main screens, which are shown while the server is out of reach.
// Browsers allow that only on a secure address: the computer's own, or one with TLS.
import { findAll } from "./dom.js";
import { ignoreOffline, send } from "./requests.js";

/** service-worker.js reads the same cache. */
const cacheName = "dayfold";
const keptAddresses = ["/", "/week", "/backlog", "/habits", "/new/task", "/new/task?region=backlog", "/more"];
const delayMilliseconds = 1500;
let isAllowed = false;
let hasAssets = false;
let copiedRevision = "";
let timer = 0;

/** @param {string} address */
export async function copyOf(address) {
  return "caches" in window ? caches.match(address, { cacheName }) : undefined;
}

/**
 * Keeps a page that has been fetched anyway, if it is one of the main screens.
 * @param {string} address
 * @param {Response} response
 */
export async function keepCopy(address, response) {
  const { pathname, search } = new URL(address, location.href);
  if (!isAllowed || !response.ok || !keptAddresses.includes(pathname + search)) return;
  const copy = response.clone();
  const cache = await caches.open(cacheName);
  if (isAllowed) await cache.put(address, copy);
}

async function copyEverything() {
  if (!hasAssets) {
    const assets = findAll(document.head, "link").map((link) => link.getAttribute("href") || "");
    await (await caches.open(cacheName)).addAll(assets);
    await navigator.serviceWorker.register("/assets/service-worker.js", { scope: "/" });
    hasAssets = true;
  }
  for (const address of keptAddresses) await keepCopy(address, await send(address));
}

/**
 * Brings the copies up to date, once the plan has stayed at a revision for a moment.
 * @param {string} revision
 */
export function updateCopies(revision) {
  isAllowed = "caches" in window && "serviceWorker" in navigator;
  if (!isAllowed || revision === copiedRevision) return;
  copiedRevision = revision;
  clearTimeout(timer);
  timer = setTimeout(() => copyEverything().catch(ignoreOffline), delayMilliseconds);
}

/** Removes the copies, and keeps no more until `updateCopies` is called again. */
export async function forgetCopies() {
  isAllowed = false;
  hasAssets = false;
  copiedRevision = "";
  clearTimeout(timer);
  if ("caches" in window) await caches.delete(cacheName);
}
