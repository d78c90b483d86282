// This module drags blocks and tasks in a time grid. A finger must rest on a block first, so that it can still scroll.
import { closest, createElement, findAll, findFirst } from "./dom.js";
import { clockTime, place, stepMinutes } from "./placing.js";

const holdMilliseconds = 350;
/** A pointer that moves less than this is still held in place. */
const tolerancePixels = 6;
/** Dragging this close to an edge scrolls. */
const edgePixels = 48;
const scrollStepPixels = 10;
/** The length of the outline for a task, whose block gets its real length from the server. */
const outlineMinutes = 60;
const revealedGrids = new WeakSet();

/**
 * @typedef {object} Drag
 * @property {HTMLElement} source
 * @property {string} item The parameters that name it.
 * @property {number} grabbedMinutes How far below its start it is held.
 * @property {boolean} isResizing
 */

/**
 * @param {HTMLElement} column
 * @param {number} y
 */
function minuteAt(column, y) {
  const { top, height } = column.getBoundingClientRect();
  const first = Number(column.dataset.first);
  return first + ((y - top) / height) * (Number(column.dataset.last) - first);
}

/** @param {number} minutes */
function snap(minutes) {
  return Math.round(minutes / stepMinutes) * stepMinutes;
}

/**
 * Returns the element under the pointer that can take the item, and the place that it stands for.
 * @param {Drag} drag
 * @param {{clientX: number, clientY: number}} pointer
 * @returns {{zone: HTMLElement, place: import("./placing.js").Place} | null}
 */
function targetAt({ source, grabbedMinutes, isResizing }, { clientX, clientY }) {
  const ownColumn = closest(source, ".grid-column");
  const start = Number(source.dataset.start);
  if (isResizing && ownColumn) {
    const minutes = Math.max(stepMinutes, snap(minuteAt(ownColumn, clientY)) - start);
    return { zone: ownColumn, place: { day: ownColumn.dataset.day, start, minutes } };
  }
  const zone = closest(document.elementFromPoint(clientX, clientY), "[data-day], [data-backlog]");
  if (!zone || (zone.contains(source) && !ownColumn)) return null;
  const { day, first, last } = zone.dataset;
  if (!day) return source.matches(".suggestion, .event") ? null : { zone, place: {} };
  // A block that is dropped on a day's heading keeps its time.
  if (!first) return { zone, place: ownColumn ? { day, start } : { day } };
  const minute = snap(minuteAt(zone, clientY) - grabbedMinutes);
  return { zone, place: { day, start: Math.max(Number(first), Math.min(minute, Number(last) - stepMinutes)) } };
}

/**
 * Shows an outline where the item would land in a column, and marks any other target.
 * @param {Drag} drag
 * @param {ReturnType<typeof targetAt>} target
 * @param {HTMLElement} outline
 */
function showTarget({ source }, target, outline) {
  for (const marked of findAll(document, ".target")) marked.classList.remove("target");
  outline.remove();
  if (!target) return;
  const { start = 0, minutes } = target.place;
  if (!target.zone.matches(".grid-column")) return target.zone.classList.add("target");
  const length = minutes || Number(source.dataset.minutes);
  outline.textContent = clockTime(start) + (length ? `-${clockTime(start + length)}` : "");
  outline.style.setProperty("--start", String(start));
  outline.style.setProperty("--length", String(length || outlineMinutes));
  target.zone.append(outline);
}

/** @param {{clientX: number, clientY: number}} pointer */
function scrollNearEdges({ clientX, clientY }) {
  const direction = (/** @type {number} */ position, /** @type {number} */ low, /** @type {number} */ high) =>
    position < low + edgePixels ? -scrollStepPixels : position > high - edgePixels ? scrollStepPixels : 0;
  const tabs = findAll(document, "#tabs")[0].getBoundingClientRect();
  scrollBy(0, direction(clientY, edgePixels, tabs.top > 0 ? tabs.top : innerHeight));
  const grid = closest(document.elementFromPoint(clientX, clientY), ".time-grid");
  if (!grid) return;
  const box = grid.getBoundingClientRect();
  grid.scrollBy(direction(clientX, box.left, box.right), direction(clientY, box.top + edgePixels, box.bottom));
}

/**
 * @param {PointerEvent} event
 * @returns {Drag | null}
 */
function dragStartedBy({ target, clientY, pointerType }) {
  // A finger on the rest of a row swipes or scrolls.
  const handle = pointerType === "touch" ? ".grip" : ".grip, .words";
  const row = closest(target, "[data-backlog]") && closest(target, handle) && closest(target, "[data-drag]");
  if (row) return { source: row, item: `kind=task&${row.dataset.drag}`, grabbedMinutes: 0, isResizing: false };
  const source = closest(target, "[data-place]");
  if (!source || closest(target, "button")) return null;
  const column = closest(source, ".grid-column");
  const grabbedMinutes = column ? minuteAt(column, clientY) - Number(source.dataset.start) : 0;
  return { source, item: source.dataset.place || "", grabbedMinutes, isResizing: Boolean(closest(target, ".resize")) };
}

/**
 * @param {Drag} drag
 * @param {ReturnType<typeof targetAt>} target
 */
function isMove({ source }, target) {
  if (!target) return false;
  const { day, start, minutes } = target.place;
  const own = closest(source, "[data-day]");
  const isSameTime = start === (source.dataset.start ? Number(source.dataset.start) : undefined);
  const isResized = Boolean(minutes) && minutes !== Number(source.dataset.length);
  return !own || own.dataset.day !== day || !isSameTime || isResized;
}

/** @param {PointerEvent} start */
function trackDrag(start) {
  const drag = start.button ? null : dragStartedBy(start);
  if (!drag) return;
  const needsHold = start.pointerType === "touch" && !closest(start.target, ".grip");
  const listeners = new AbortController();
  const options = { signal: listeners.signal, passive: false, capture: true };
  const outline = createElement("div", "", "block outline");
  const title = findFirst(drag.source, "b, .title") || drag.source;
  const label = createElement("div", title.textContent || "", "drag-label");
  let pointer = start;
  let scrollTimer = 0;

  const follow = () => {
    label.style.translate = `${pointer.clientX}px ${pointer.clientY}px`;
    showTarget(drag, targetAt(drag, pointer), outline);
  };
  const begin = () => {
    drag.source.classList.add("dragged", "lifted");
    if (!drag.isResizing) document.body.append(label);
    if (navigator.vibrate && needsHold) navigator.vibrate(10);
    scrollTimer = setInterval(() => {
      if (pointer !== start) scrollNearEdges(pointer);
      follow();
    }, 30);
    follow();
  };
  const holdTimer = needsHold ? setTimeout(begin, holdMilliseconds) : 0;
  const end = () => {
    clearTimeout(holdTimer);
    clearInterval(scrollTimer);
    listeners.abort();
    label.remove();
    showTarget(drag, null, outline);
    drag.source.classList.remove("dragged", "lifted");
  };
  addEventListener("pointermove", (event) => {
    const hasMoved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > tolerancePixels;
    if (!scrollTimer && !hasMoved) return;
    if (!scrollTimer && needsHold) return end();
    pointer = event;
    if (scrollTimer) follow();
    else begin();
  }, options);
  addEventListener("pointerup", (event) => {
    const target = scrollTimer ? targetAt(drag, event) : null;
    if (scrollTimer) ignoreNextClick();
    end();
    if (target && pointer !== start && isMove(drag, target)) place(drag.item, target.place);
  }, options);
  for (const name of ["contextmenu", "dragstart", "selectstart"]) {
    addEventListener(name, (event) => event.preventDefault(), options);
  }
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}

/** The click that ends a drag must not open what was dragged. */
function ignoreNextClick() {
  const listeners = new AbortController();
  addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true, signal: listeners.signal });
  setTimeout(() => listeners.abort());
}

/** Scrolls a week that has just been opened to the current time, if that is out of sight. */
function revealPresent() {
  const grid = findFirst(document, ".time-grid.week");
  const line = grid && findFirst(grid, ".present");
  if (!grid || !line || revealedGrids.has(grid)) return;
  revealedGrids.add(grid);
  const offset = line.getBoundingClientRect().top - grid.getBoundingClientRect().top;
  if (offset > grid.clientHeight * 0.6) grid.scrollTop = offset - grid.clientHeight * 0.3;
}

export function watchGridDragging() {
  document.addEventListener("rendered", revealPresent);
  document.addEventListener("pointerdown", trackDrag);
  // A browser lets a listener stop the scrolling only if that was there before the touch began.
  document.addEventListener("touchmove", (event) => findFirst(document, ".lifted") && event.preventDefault(), {
    passive: false,
  });
}
