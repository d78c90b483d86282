// Swiping a task to the right ticks it. Swiping it to the left, or a long press, opens its menu.
// Each gesture only clicks a button that the row already has.
import { closest, findFirst } from "./dom.js";
import { selectionLink } from "./selection.js";

/** A finger that moves less than this is still held in place. */
const holdTolerancePixels = 10;
const swipePixels = 80;
const holdMilliseconds = 500;

/** @param {TouchEvent} start */
function trackTouch(start) {
  const row = closest(start.target, ".row.task");
  if (!row || start.touches.length > 1 || closest(start.target, ".grip") || selectionLink()) return;
  const origin = start.touches[0];
  const listeners = new AbortController();
  const options = { signal: listeners.signal, passive: false };
  const checkbox = findFirst(row, ".check[aria-checked=false]");
  const menu = findFirst(row, "a.round");
  let offset = 0;
  let isHeld = false;
  const holdTimer = setTimeout(() => {
    isHeld = Boolean(menu);
    if (menu) menu.click();
  }, holdMilliseconds);

  const end = () => {
    clearTimeout(holdTimer);
    listeners.abort();
    row.style.removeProperty("--slide");
    row.classList.remove("armed");
    delete row.dataset.swipe;
  };
  row.addEventListener("touchmove", ({ touches }) => {
    const across = touches[0].clientX - origin.clientX;
    const down = touches[0].clientY - origin.clientY;
    if (isHeld || (!offset && Math.hypot(across, down) < holdTolerancePixels)) return;
    clearTimeout(holdTimer);
    // A finger that starts by moving up or down is scrolling, and two fingers are zooming.
    if (touches.length > 1 || (!offset && Math.abs(down) >= Math.abs(across))) return end();
    offset = across;
    const control = offset > 0 ? checkbox : menu;
    const slide = control ? Math.sign(offset) * Math.min(Math.abs(offset), swipePixels) : 0;
    row.style.setProperty("--slide", `${slide}px`);
    // The style sheet shows this word in the room that the row leaves.
    row.dataset.swipe = control ? (offset > 0 ? "Done" : "Move") : "";
    row.classList.toggle("armed", Math.abs(slide) >= swipePixels);
  }, options);
  row.addEventListener("touchend", (event) => {
    end();
    // Otherwise the browser would also click whatever is under the finger now.
    if ((isHeld || offset) && event.cancelable) event.preventDefault();
    const control = offset > 0 ? checkbox : menu;
    if (control && Math.abs(offset) >= swipePixels) control.click();
  }, options);
  row.addEventListener("touchcancel", end, options);
  row.addEventListener("contextmenu", (event) => menu && event.preventDefault(), options);
}

export function watchGestures() {
  document.addEventListener("touchstart", trackTouch, { passive: true });
}
