// Switches that belong to this browser, and not to the plan. Those that are on show as words in <html data-prefers>.
import { all } from "./dom.js";
import { showError } from "./feedback.js";

/** @type {Record<string, boolean>} */
const defaults = { shortcuts: true, notifications: false, "hide-finished": false, "less-motion": false };

/** @param {string} name */
export function prefers(name) {
  if (name === "notifications" && !("Notification" in window && Notification.permission === "granted")) return false;
  const saved = localStorage.getItem(name);
  return saved ? saved === "on" : defaults[name];
}

function showPreferences() {
  document.documentElement.dataset.prefers = Object.keys(defaults).filter(prefers).join(" ");
  for (const toggle of all(document, "[data-preference]")) {
    if (toggle instanceof HTMLInputElement) toggle.checked = prefers(toggle.dataset.preference || "");
  }
}

/**
 * @param {string} name
 * @param {boolean} wanted
 */
async function choose(name, wanted) {
  localStorage.setItem(name, wanted ? "on" : "off");
  if (wanted && name === "notifications" && "Notification" in window) await Notification.requestPermission();
  showPreferences();
  if (!wanted || prefers(name)) return;
  showError("This browser does not allow notifications.", "Allow them in its settings for this site.");
}

export function watchPreferences() {
  document.addEventListener("drawn", showPreferences);
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.preference) return;
    choose(target.dataset.preference, target.checked);
  });
}
