// This module polls the server for changes and reminders, and keeps the timers, the title and the icon current.
import { isBusy } from "./actions.js";
import { forgetCopies, updateCopies } from "./copies.js";
import { byId, findAll, findFirst } from "./dom.js";
import { showToast, toastLine } from "./feedback.js";
import { showLock, takeUse } from "./lock.js";
import { confirmLeaving, openScreen, openSheet, refresh } from "./navigation.js";
import { sendWaiting } from "./outbox.js";
import { prefers } from "./preferences.js";
import { ignoreOffline, patienceMilliseconds, post, send, setReachable } from "./requests.js";
import { isWaitingForThumb } from "./steadiness.js";

const pollMilliseconds = { visible: 350, hidden: 5000 };
let renderedAt = Date.now();
let remindedRevision = "";
let isSignedOut = false;
let pollTimer = 0;

/** @param {number} start The timer's seconds when the page was last rendered, which are negative in a countdown. */
function formatTimer(start) {
  const elapsed = start + Math.floor((Date.now() - renderedAt) / 1000);
  const seconds = start < 0 ? Math.max(0, -elapsed) : elapsed;
  const twoDigits = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  return `${hours}${twoDigits(seconds / 60)}:${twoDigits(seconds)}${start < 0 ? " left" : ""}`;
}

function updateTimers() {
  const { title = "", timer, seconds } = byId("app").dataset;
  document.title = timer ? `▶ ${formatTimer(Number(seconds))} ${timer} · ${title}` : title;
  for (const element of findAll(document, "[data-elapsed]")) {
    element.textContent = formatTimer(Number(element.dataset.elapsed));
  }
}

function updateIconAndBadge() {
  const { icon = "", count } = byId("app").dataset;
  const link = findFirst(document, "link[rel=icon]");
  const badges = /** @type {Navigator & {setAppBadge?: (count: number) => Promise<void>}} */ (navigator);
  if (link && link.getAttribute("href") !== icon) link.setAttribute("href", icon);
  if (badges.setAppBadge) badges.setAppBadge(Number(count)).catch(ignoreOffline);
  renderedAt = Date.now();
  updateTimers();
}

/**
 * Opens a task, an event or a habit in a sheet, and any other topic as a screen.
 * @param {string} topic
 */
async function openReminder(topic) {
  const open = /^(task|event|habit) /.test(topic) ? openSheet : openScreen;
  if (await confirmLeaving()) await open(`/reminder/${encodeURIComponent(topic)}`);
}

/** @param {string} revision */
async function showReminders(revision) {
  if (!prefers("notifications") || revision === remindedRevision) return;
  remindedRevision = revision;
  for (const { title, body, topic } of (await post("/do/remind")).notices || []) {
    new Notification(title, { body, icon: "/assets/icon.svg" }).addEventListener("click", () => {
      focus();
      openReminder(topic).catch(ignoreOffline);
    });
  }
}

/** @param {string} revision */
async function catchUp(revision) {
  const sentCount = await sendWaiting();
  if (sentCount) showToast(toastLine(`Sent ${sentCount} waiting ${sentCount > 1 ? "changes" : "change"}`));
  const isOutdated = sentCount || revision !== byId("app").dataset.revision;
  const isInUse = isBusy() || findFirst(document, ".dragged, [data-swipe]") || isWaitingForThumb();
  if (isOutdated && !isInUse) await refresh();
  await showReminders(revision);
}

/** Polling is used instead of a stream because browsers allow only six connections to a server, across all tabs. */
async function poll() {
  if (isSignedOut) return;
  try {
    const response = await send(takeUse() ? "/pulse?active" : "/pulse", {}, patienceMilliseconds);
    // Polling ends here, so that a user who stays to copy unsaved text is not asked to leave again.
    isSignedOut = response.status === 401;
    if (isSignedOut) return await forgetCopies().then(() => location.reload());
    const { revision, hasPIN } = await response.json();
    setReachable(true);
    showLock(response.status === 423);
    // A copy could be read without the PIN.
    if (response.status === 423 || hasPIN) await forgetCopies();
    else if (response.ok) updateCopies(revision);
    if (response.ok) await catchUp(revision);
  } catch (error) {
    setReachable(false);
  }
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, document.hidden ? pollMilliseconds.hidden : pollMilliseconds.visible);
}

export function startPolling() {
  document.addEventListener("rendered", updateIconAndBadge);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  setInterval(updateTimers, 500);
  pollTimer = setTimeout(poll, pollMilliseconds.visible);
}
