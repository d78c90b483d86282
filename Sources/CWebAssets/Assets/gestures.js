// A finger on a task: a swipe to the right ticks it, and one to the left or a long press opens its menu.
// Each only presses a button that the row has anyway.
import { around, first } from "./dom.js";

/** In pixels: how far a finger may stray and still be held, and how far a swipe must go. */
const reach = { held: 10, swiped: 80 };
const holdMilliseconds = 500;

/** @param {TouchEvent} start */
function follow(start) {
  const row = around(start.target, ".row.task");
  if (!row || start.touches.length > 1 || around(start.target, ".grip")) return;
  const [listening, origin] = [new AbortController(), start.touches[0]];
  const options = { signal: listening.signal, passive: false };
  const [box, menu] = [first(row, ".check[aria-checked=false]"), first(row, "a.round")];
  let [shift, isHeld] = [0, false];
  const holding = setTimeout(() => {
    isHeld = Boolean(menu);
    if (menu) menu.click();
  }, holdMilliseconds);

  const end = () => {
    clearTimeout(holding);
    listening.abort();
    row.removeAttribute("style");
  };
  row.addEventListener("touchmove", ({ touches }) => {
    const [across, down] = [touches[0].clientX - origin.clientX, touches[0].clientY - origin.clientY];
    if (isHeld || (!shift && Math.hypot(across, down) < reach.held)) return;
    clearTimeout(holding);
    // One that sets off up or down is scrolling, and two fingers are zooming.
    if (touches.length > 1 || (!shift && Math.abs(down) >= Math.abs(across))) return end();
    shift = across;
    const control = shift > 0 ? box : menu;
    const slide = control ? Math.sign(shift) * Math.min(Math.abs(shift), reach.swiped) : 0;
    row.style.transform = `translateX(${slide}px)`;
  }, options);
  row.addEventListener("touchend", (event) => {
    end();
    // Else a click would follow, on whatever is under the finger by now.
    if ((isHeld || shift) && event.cancelable) event.preventDefault();
    const control = shift > 0 ? box : menu;
    if (control && Math.abs(shift) >= reach.swiped) control.click();
  }, options);
  row.addEventListener("touchcancel", end, options);
  row.addEventListener("contextmenu", (event) => menu && event.preventDefault(), options);
}

export function watchGestures() {
  document.addEventListener("touchstart", follow, { passive: true });
}
