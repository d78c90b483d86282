// This module sends a block or a task to a new place in a time grid, and moves the focused block with the arrow keys.
import { runAction } from "./actions.js";
import { closest, findAll, findFirst } from "./dom.js";

/**
 * A place in a grid. A day alone has no `start`, the Backlog has no `day`, and only resizing gives `minutes`.
 * @typedef {object} Place
 * @property {string} [day]
 * @property {number} [start] The minutes from the midnight that starts the day.
 * @property {number} [minutes]
 */

export const stepMinutes = 15;

/** @param {number} minutes */
export function clockTime(minutes) {
  return [Math.floor(minutes / 60) % 24, minutes % 60].map((number) => String(number).padStart(2, "0")).join(":");
}

/**
 * @param {string} item The parameters that name what is placed.
 * @param {Place} place
 */
export function place(item, { day, start, minutes }) {
  const parameters = new URLSearchParams(item);
  parameters.set(day ? "day" : "region", day || "backlog");
  if (start !== undefined) parameters.set("start", clockTime(start));
  if (minutes) parameters.set("minutes", String(minutes));
  return runAction("week/place", String(parameters));
}

/**
 * Returns where a key takes a block, or null if it does nothing there.
 * @param {HTMLElement} block
 * @param {KeyboardEvent} event
 * @returns {Place | null}
 */
function placeAfterKey(block, { key, shiftKey }) {
  const columns = findAll(document, ".grid-column[data-day]");
  const index = columns.findIndex((column) => column.contains(block));
  const column = columns[index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] || 0)];
  const change = { ArrowUp: -stepMinutes, ArrowDown: stepMinutes }[key] || 0;
  const start = Number(block.dataset.start) + (shiftKey ? 0 : change);
  const minutes = (Number(block.dataset.length) || Number(block.dataset.minutes)) + change;
  if (!column || start < 0 || (shiftKey && (!change || minutes <= 0))) return null;
  return { day: column.dataset.day, start, minutes: shiftKey ? minutes : undefined };
}

/** @param {KeyboardEvent} event */
async function moveFocusedBlock(event) {
  const block = closest(document.activeElement, ".block[data-place]");
  const target = block && placeAfterKey(block, event);
  if (!block || !target) return;
  const title = findAll(block, "b")[0].textContent;
  if (!(await place(block.dataset.place || "", target))) return;
  const moved = findAll(document, `.grid-column[data-day="${target.day}"] .block[data-start="${target.start}"]`)
    .find((other) => findAll(other, "b")[0].textContent === title);
  const link = moved && findFirst(moved, "a");
  if (link) link.focus();
}

export function watchPlacingKeys() {
  let queue = Promise.resolve();
  let isMoving = false;
  document.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!isMoving && !closest(event.target, ".block[data-place]")) return;
    event.preventDefault();
    // Each press waits for the one before it. A key that is held down must not pile them up.
    if (event.repeat && isMoving) return;
    queue = queue.then(async () => {
      isMoving = true;
      await moveFocusedBlock(event);
      isMoving = false;
    });
  });
}
