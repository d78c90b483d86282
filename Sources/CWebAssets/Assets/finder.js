// This module opens the sheet that finds anything, and moves through its results by keyboard.
import { closest, dialog, findAll, findFirst } from "./dom.js";
import { confirmLeaving, openSheet, showLiveResults } from "./navigation.js";
import { ignoreOffline } from "./requests.js";

async function openFinder() {
  if (!dialog("sheet").open || (await confirmLeaving())) await openSheet("/find");
}

/**
 * Enter may come before the results for the last letters, so they are fetched first.
 * @param {HTMLFormElement} form
 */
async function openFirstResult(form) {
  await showLiveResults(form);
  const first = findFirst(dialog("sheet"), ".found a");
  if (first) first.click();
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (event.key === "k" && (event.ctrlKey || event.metaKey) && !findFirst(document, "dialog[open]:not(#sheet)")) {
    event.preventDefault();
    openFinder().catch(ignoreOffline);
    return;
  }
  const form = /** @type {HTMLFormElement | null} */ (findFirst(dialog("sheet"), ".finder"));
  if (!form || event.isComposing) return;
  const stops = findAll(dialog("sheet"), ".finder input, .found a");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const index = stops.findIndex((stop) => stop === document.activeElement);
    stops[Math.max(0, Math.min(index + step, stops.length - 1))].focus();
  } else if (event.key === "Enter" && closest(event.target, ".finder")) {
    event.preventDefault();
    openFirstResult(form).catch(ignoreOffline);
  } else if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) {
    stops[0].focus();
  }
}

export function watchFinder() {
  document.addEventListener("keydown", handleKey);
}
