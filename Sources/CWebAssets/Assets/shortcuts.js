// This module handles single-key shortcuts. They can be switched off, because speech input triggers them by accident.
import { undo } from "./actions.js";
import { activeContent, byId, closest, dialog, findAll, findFirst } from "./dom.js";
import { confirmLeaving, openScreen, openSheet } from "./navigation.js";
import { prefers } from "./preferences.js";
import { ignoreOffline } from "./requests.js";
import { clearSelection, selectionLink, toggleSelection } from "./selection.js";

/** @param {number} step */
function moveFocus(step) {
  const isVisible = (/** @type {HTMLElement} */ row) => row.offsetParent && !row.closest("details:not([open])");
  const rows = findAll(activeContent(), ".row.task").filter(isVisible);
  const index = rows.findIndex((row) => row.contains(document.activeElement));
  const row = rows[Math.max(0, Math.min(index + step, rows.length - 1))];
  if (row) findAll(row, ".check")[0].focus();
}

/** @param {string} selector */
function clickInFocusedRow(selector) {
  const row = closest(document.activeElement, ".row.task");
  const control = row && findFirst(row, selector);
  if (control) control.click();
}

/** @param {string} selector */
function focusOn(selector) {
  const input = findFirst(byId("screen"), selector);
  if (input) input.focus();
  return input === document.activeElement;
}

function selectFocusedRow() {
  const row = closest(document.activeElement, ".row.task[data-task]");
  if (row) toggleSelection(row.dataset.task || "");
}

function openMenu() {
  const link = selectionLink();
  if (link) link.click();
  else clickInFocusedRow("a.round");
}

/**
 * Returns a function that presses the button or link that names a key as its own. Those of the screen come first.
 * @param {string} key
 */
function controlFor(key) {
  const selector = `[data-shortcut="${CSS.escape(key)}"]`;
  const control = findFirst(byId("screen"), selector) || findFirst(byId("tabs"), selector);
  return control && (() => control.click());
}

async function openSearch() {
  if (focusOn("[type=search]") || !(await confirmLeaving())) return;
  await openScreen("/tasks");
  focusOn("[type=search]");
}

/** @type {Record<string, () => unknown>} */
const globalShortcuts = {
  j: () => moveFocus(1),
  k: () => moveFocus(-1),
  x: () => clickInFocusedRow(".check"),
  u: undo,
};

/** @type {Record<string, () => unknown>} These work only while no sheet is open. */
const screenShortcuts = {
  n: () => focusOn("form[data-preview] [name=text]") || findAll(byId("tabs"), ".new")[0].click(),
  "/": openSearch,
  e: () => clickInFocusedRow("a.words"),
  m: openMenu,
  s: selectFocusedRow,
  Escape: clearSelection,
  "?": () => openSheet("/keys"),
};

export function watchShortcuts() {
  document.addEventListener("keydown", (event) => {
    const isTyping = closest(document.activeElement, "input:not([type=checkbox], [type=radio]), textarea, select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (dialog("question").open || dialog("lock").open) return;
    if (!prefers("shortcuts")) return;
    const { key } = event;
    const onScreen = controlFor(key) || globalShortcuts[key] || screenShortcuts[key];
    const shortcut = dialog("sheet").open ? globalShortcuts[key] : onScreen;
    if (!shortcut) return;
    event.preventDefault();
    Promise.resolve(shortcut()).catch(ignoreOffline);
  });
}
