// This module selects several tasks. While any is selected, pressing a row selects it instead of opening it.
import { byId, closest, dialog, findAll, findFirst } from "./dom.js";
import { closeSheet } from "./navigation.js";

/** @type {Set<string>} */
const selected = new Set();
/** A press with Shift selects everything from this task on. */
let lastID = "";

function rows() {
  return findAll(byId("screen"), ".row.task[data-task]").filter((row) => row.offsetParent);
}

/** @param {HTMLElement} row */
function idOf(row) {
  return row.dataset.task || "";
}

function showSelection() {
  // Finding the visible rows forces a layout.
  if (!selected.size && byId("selection").hidden) return;
  const shown = new Set(rows().map(idOf));
  for (const id of selected) if (!shown.has(id)) selected.delete(id);
  for (const row of rows()) row.classList.toggle("selected", selected.has(idOf(row)));
  const bar = byId("selection");
  bar.hidden = !selected.size;
  findAll(bar, "b")[0].textContent = `${selected.size} selected`;
  findAll(bar, "a")[0].setAttribute("href", `/batch?${new URLSearchParams({ ids: [...selected].join(",") })}`);
}

/** @param {string} id */
export function toggleSelection(id) {
  if (!selected.delete(id)) selected.add(id);
  lastID = id;
  showSelection();
}

export function clearSelection() {
  selected.clear();
  showSelection();
}

/** Returns the link to the actions for the selected tasks, or null if there are none. */
export function selectionLink() {
  return selected.size ? findFirst(byId("selection"), "a") : null;
}

/** @param {HTMLElement} row */
function extendSelection(row) {
  const ids = rows().map(idOf);
  const ends = [ids.indexOf(lastID), ids.indexOf(idOf(row))].filter((index) => index >= 0);
  for (const id of ids.slice(Math.min(...ends), Math.max(...ends) + 1)) selected.add(id);
  lastID = idOf(row);
  showSelection();
}

/** @param {MouseEvent} event */
function handleClick(event) {
  const button = closest(event.target, "[data-select], [data-select-all], [data-select-none]");
  const row = closest(event.target, "#screen .row.task[data-task]");
  if (button && button.dataset.select) {
    if (dialog("sheet").open) closeSheet();
    toggleSelection(button.dataset.select);
  } else if (button) {
    selected.clear();
    if (button.hasAttribute("data-select-all")) rows().forEach((other) => selected.add(idOf(other)));
    showSelection();
  } else if (row && (selected.size || event.shiftKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    event.stopPropagation();
    if (event.shiftKey && selected.size) extendSelection(row);
    else toggleSelection(idOf(row));
  }
}

export function watchSelection() {
  document.addEventListener("click", handleClick, { capture: true });
  document.addEventListener("rendered", showSelection);
  document.addEventListener("changed", clearSelection);
}
