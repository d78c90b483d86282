// Single-key shortcuts. They can be switched off, as speech input sets such keys off by accident.
import { undo } from "./actions.js";
import { all, around, dialog, first, front, part } from "./dom.js";
import { prefers } from "./preferences.js";
import { go, ignoreOffline, openSheet } from "./views.js";

/** @param {number} step */
function walk(step) {
  const rows = all(front(), ".row.task").filter((row) => row.offsetParent && !row.closest("details:not([open])"));
  const index = rows.findIndex((row) => row.contains(document.activeElement));
  const row = rows[Math.max(0, Math.min(index + step, rows.length - 1))];
  if (row) all(row, ".check")[0].focus();
}

/** @param {string} selector */
function pressInRow(selector) {
  const row = around(document.activeElement, ".row.task");
  const control = row && first(row, selector);
  if (control) control.click();
}

/** @param {string} selector */
function focusOn(selector) {
  const input = first(part("screen"), selector);
  if (input) input.focus();
  return Boolean(input);
}

/** @type {Record<string, () => unknown>} */
const anywhere = { j: () => walk(1), k: () => walk(-1), x: () => pressInRow(".check"), u: undo };

/** @type {Record<string, () => unknown>} */
const onScreens = {
  n: () => focusOn("form[data-preview] [name=text]") || openSheet("/new/task"),
  "/": async () => focusOn("[type=search]") || go("/tasks").then(() => focusOn("[type=search]")),
  b: () => go("/backlog"),
  e: () => pressInRow("a.words"),
  m: () => pressInRow("a.round"),
  "?": () => openSheet("/keys"),
};

export function watchKeys() {
  all(part("tabs"), "a:not(.skip, .new)").forEach((tab, index) => (onScreens[index + 1] = () => tab.click()));
  document.addEventListener("keydown", (event) => {
    const isTyping = around(event.target, "input:not([type=checkbox], [type=radio]), textarea, select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || dialog("question").open) return;
    if (!prefers("shortcuts")) return;
    const shortcut = anywhere[event.key] || (dialog("sheet").open ? null : onScreens[event.key]);
    if (!shortcut) return;
    event.preventDefault();
    Promise.resolve(shortcut()).catch(ignoreOffline);
  });
}
