// Keeps the page current: the files, the clock, the tab's title and icon, and reminders.
import { isBusy, post } from "./actions.js";
import { all, first, live, part } from "./dom.js";
import { prefers } from "./preferences.js";
import { go, ignoreOffline, mayLeave, openSheet, refresh } from "./views.js";

const pulseMilliseconds = { seen: 350, hidden: 5000 };
let drawnAt = Date.now();
let remindedAt = "";
let nextPulse = 0;

/** @param {number} start Seconds, as of the last drawing. */
function clock(start) {
  const seconds = start + Math.floor((Date.now() - drawnAt) / 1000);
  const two = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : ""}${two(seconds / 60)}:${two(seconds)}`;
}

function tick() {
  const { title = "", timer, seconds } = part("app").dataset;
  document.title = timer ? `▶ ${clock(Number(seconds))} ${timer} · ${title}` : title;
  for (const element of all(document, "[data-elapsed]")) element.textContent = clock(Number(element.dataset.elapsed));
}

function decorate() {
  const { icon = "", count } = part("app").dataset;
  const link = first(document, "link[rel=icon]");
  const badges = /** @type {Navigator & {setAppBadge?: (count: number) => Promise<void>}} */ (navigator);
  if (link && link.getAttribute("href") !== icon) link.setAttribute("href", icon);
  if (badges.setAppBadge) badges.setAppBadge(Number(count)).catch(ignoreOffline);
  drawnAt = Date.now();
  tick();
}

/**
 * One thing opens as a sheet, and a part of the day as a screen.
 * @param {string} topic
 */
async function openReminder(topic) {
  const open = /^(task|event|habit) /.test(topic) ? openSheet : go;
  if (await mayLeave()) await open(`/reminder/${encodeURIComponent(topic)}`);
}

/** @param {string} revision */
async function remind(revision) {
  if (!prefers("notifications") || revision === remindedAt) return;
  remindedAt = revision;
  for (const { title, body, topic } of (await post("/do/remind")).notices || []) {
    new Notification(title, { body, icon: "/assets/icon.svg" }).addEventListener("click", () => {
      focus();
      openReminder(topic).catch(ignoreOffline);
    });
  }
}

/** A short request instead of an open stream: browsers allow only six connections to a server, across all tabs. */
async function pulse() {
  try {
    const response = await fetch("/pulse", { headers: live });
    if (response.status === 401) location.reload();
    const { revision } = await response.json();
    part("offline").hidden = true;
    if (revision !== part("app").dataset.revision && !isBusy() && !first(document, ".dragged")) await refresh();
    await remind(revision);
  } catch (error) {
    part("offline").hidden = false;
  }
  clearTimeout(nextPulse);
  nextPulse = setTimeout(pulse, document.hidden ? pulseMilliseconds.hidden : pulseMilliseconds.seen);
}

export function keepCurrent() {
  document.addEventListener("drawn", decorate);
  document.addEventListener("visibilitychange", () => document.hidden || pulse());
  setInterval(tick, 500);
  nextPulse = setTimeout(pulse, pulseMilliseconds.seen);
}
