// This module polls the server for changes and reminders, and keeps the timers, the title and the icon current.
import { isBusy, post } from "./actions.js";
import { byId, findAll, findFirst, scriptHeaders } from "./dom.js";
import { showLock, takeUse } from "./lock.js";
import { confirmLeaving, ignoreOffline, openScreen, openSheet, refresh } from "./navigation.js";
import { prefers } from "./preferences.js";

const pollMilliseconds = { visible: 350, hidden: 5000 };
let renderedAt = Date.now();
let remindedRevision = "";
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
  const isOutdated = revision !== byId("app").dataset.revision;
  if (isOutdated && !isBusy() && !findFirst(document, ".dragged")) await refresh();
  await showReminders(revision);
}

/** Polling is used instead of a stream because browsers allow only six connections to a server, across all tabs. */
async function poll() {
  try {
    const response = await fetch(takeUse() ? "/pulse?active" : "/pulse", { headers: scriptHeaders });
    if (response.status === 401) location.reload();
    const { revision } = await response.json();
    byId("offline").hidden = true;
    showLock(response.status === 423);
    if (response.ok) await catchUp(revision);
  } catch (error) {
    byId("offline").hidden = false;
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
