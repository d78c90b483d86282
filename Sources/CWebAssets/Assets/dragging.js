// Moves a row by its grip, with a mouse, a pen or a finger. Buttons do all of this too.
import { act } from "./actions.js";
import { all, around } from "./dom.js";

/** How near the window's edge a drag scrolls it. */
const edge = 70;

/**
 * Where a row would land: a zone, and its place among the zone's other rows.
 * @param {HTMLElement} row
 * @param {PointerEvent} event
 */
function landing(row, event) {
  const own = around(row, "[data-drop]");
  const under = document.elementsFromPoint(event.clientX, event.clientY).find((element) => !row.contains(element));
  const zone = around(under || null, "[data-drop]");
  if (!own || !zone || zone.dataset.drop !== own.dataset.drop) return null;
  // The Backlog's groups go by age, so a task cannot be put into another.
  if (zone !== own && zone.matches("details")) return null;
  const others = all(zone, "[data-item]").filter((other) => other !== row);
  const above = others.filter((other) => {
    const box = other.getBoundingClientRect();
    return box.top + box.height / 2 < event.clientY;
  });
  return { zone, position: above.length + 1, before: /** @type {HTMLElement | undefined} */ (others[above.length]) };
}

function unmark() {
  for (const element of all(document, ".target, .displaced")) element.classList.remove("target", "displaced");
}

/** @param {PointerEvent} start */
function drag(start) {
  const [grip, row] = [around(start.target, ".grip"), around(start.target, "[data-drag]")];
  if (!grip || !row || start.button) return;
  const [listening, origin] = [new AbortController(), start.pageY];
  const options = { signal: listening.signal };
  start.preventDefault();
  grip.setPointerCapture(start.pointerId);
  row.classList.add("dragged");

  const end = () => {
    listening.abort();
    unmark();
    row.classList.remove("dragged");
    row.removeAttribute("style");
  };
  addEventListener("pointermove", (event) => {
    scrollBy(0, event.clientY < edge ? -12 : event.clientY > innerHeight - edge ? 12 : 0);
    row.style.transform = `translateY(${event.pageY - origin}px)`;
    const place = landing(row, event);
    unmark();
    if (place) place.zone.classList.add("target");
    if (place && place.before) place.before.classList.add("displaced");
  }, options);
  addEventListener("pointerup", (event) => {
    const place = Math.abs(event.pageY - origin) > 4 ? landing(row, event) : null;
    end();
    if (!place) return;
    const before = (place.before && place.before.dataset.item) || "";
    const spot = new URLSearchParams({ position: String(place.position), before });
    act(place.zone.dataset.drop || "", [row.dataset.drag, place.zone.dataset.with, spot].join("&"));
  }, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}

export function watchDragging() {
  document.addEventListener("pointerdown", drag);
}
