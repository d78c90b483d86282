// Keeps the page current: the files, the clock, the tab's title and icon, and reminders.
import { isBusy, post } from "./actions.js";
import { all, first, live, part } from "./dom.js";
import { showError } from "./feedback.js";
import { ignoreOffline, openSheet, refresh } from "./views.js";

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

function notifies() {
  const isAllowed = "Notification" in window && Notification.permission === "granted";
  return isAllowed && localStorage.getItem("notifications") === "on";
}

function decorate() {
  const { icon = "", count } = part("app").dataset;
  const [link, toggle] = [first(document, "link[rel=icon]"), part("notifications")];
  const badges = /** @type {Navigator & {setAppBadge?: (count: number) => Promise<void>}} */ (navigator);
  if (link && link.getAttribute("href") !== icon) link.setAttribute("href", icon);
  if (badges.setAppBadge) badges.setAppBadge(Number(count)).catch(ignoreOffline);
  if (toggle instanceof HTMLInputElement) toggle.checked = notifies();
  drawnAt = Date.now();
  tick();
}

/** @param {string} revision */
async function remind(revision) {
  if (!notifies() || revision === remindedAt) return;
  remindedAt = revision;
  for (const { title, body, tasks } of (await post("/do/remind")).notices || []) {
    new Notification(title, { body, icon: "/assets/icon.svg" }).addEventListener("click", () => {
      focus();
      if (tasks.length) openSheet(`/task/${encodeURIComponent(tasks[0])}`).catch(ignoreOffline);
    });
  }
}

/** @param {HTMLInputElement} toggle */
async function chooseNotifications(toggle) {
  const wanted = toggle.checked;
  localStorage.setItem("notifications", wanted ? "on" : "off");
  if (wanted && "Notification" in window) await Notification.requestPermission();
  toggle.checked = notifies();
  if (!wanted || notifies()) return;
  showError("This browser does not allow notifications.", "Allow them in its settings for this site.");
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
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.id === "notifications") chooseNotifications(target);
  });
  setInterval(tick, 500);
  nextPulse = setTimeout(pulse, pulseMilliseconds.seen);
}
