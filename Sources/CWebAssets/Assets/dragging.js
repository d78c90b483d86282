// This module moves a row that is dragged by its grip. The page also has buttons for every such move.
import { runAction } from "./actions.js";
import { closest, findAll } from "./dom.js";

/** Dragging this close to the top or the bottom of the window scrolls it. */
const edgePixels = 70;
const scrollStepPixels = 12;

/**
 * Returns the zone in which a row would be dropped, and its position among the zone's other rows.
 * @param {HTMLElement} row
 * @param {PointerEvent} event
 */
function dropTarget(row, event) {
  const ownZone = closest(row, "[data-drop]");
  const under = document.elementsFromPoint(event.clientX, event.clientY).find((element) => !row.contains(element));
  const zone = closest(under || null, "[data-drop]");
  if (!ownZone || !zone || zone.dataset.drop !== ownZone.dataset.drop) return null;
  // The Backlog's groups are by age, so a task cannot be moved from one to another.
  if (zone !== ownZone && zone.matches("details")) return null;
  const others = findAll(zone, "[data-item]").filter((other) => other !== row);
  const above = others.filter((other) => {
    const box = other.getBoundingClientRect();
    return box.top + box.height / 2 < event.clientY;
  });
  return { zone, position: above.length + 1, before: /** @type {HTMLElement | undefined} */ (others[above.length]) };
}

function clearDropMarks() {
  for (const marked of findAll(document, ".target, .displaced")) marked.classList.remove("target", "displaced");
}

/** @param {PointerEvent} start */
function trackDrag(start) {
  const grip = closest(start.target, ".grip");
  const row = closest(start.target, "[data-drag]");
  if (!grip || !row || !closest(row, "[data-drop]") || start.button) return;
  const origin = start.pageY;
  const listeners = new AbortController();
  const options = { signal: listeners.signal };
  start.preventDefault();
  grip.setPointerCapture(start.pointerId);
  row.classList.add("dragged");

  const end = () => {
    listeners.abort();
    clearDropMarks();
    row.classList.remove("dragged");
    row.removeAttribute("style");
  };
  addEventListener("pointermove", (event) => {
    if (event.clientY < edgePixels) scrollBy(0, -scrollStepPixels);
    else if (event.clientY > innerHeight - edgePixels) scrollBy(0, scrollStepPixels);
    row.style.transform = `translateY(${event.pageY - origin}px)`;
    const target = dropTarget(row, event);
    clearDropMarks();
    if (target) target.zone.classList.add("target");
    if (target && target.before) target.before.classList.add("displaced");
  }, options);
  addEventListener("pointerup", (event) => {
    const target = Math.abs(event.pageY - origin) > 4 ? dropTarget(row, event) : null;
    end();
    if (!target) return;
    const before = (target.before && target.before.dataset.item) || "";
    const position = new URLSearchParams({ position: String(target.position), before });
    runAction(target.zone.dataset.drop || "", [row.dataset.drag, target.zone.dataset.with, position].join("&"));
  }, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}

export function watchDragging() {
  document.addEventListener("pointerdown", trackDrag);
}
