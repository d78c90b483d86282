// This module keeps what the user has just pressed in its place while the page updates around it.
import { byId, closest, findAll, findFirst } from "./dom.js";

/** A run of taps is over after this long without one. */
const pauseMilliseconds = 900;
let lastTouch = -Infinity;
let isHeldBack = false;

/** Returns whether an update has been put off, and the user may still be tapping. */
export function isWaitingForThumb() {
  isHeldBack = isHeldBack && performance.now() - lastTouch < pauseMilliseconds;
  return isHeldBack;
}

/**
 * Runs an update of the screen. Rows do not shrink, and the window scrolls by as much as the pressed button has moved.
 * If a tapped row would go away, the next would slide under the thumb, so the update is left to a later poll.
 * @param {HTMLElement | null | undefined} pressed
 * @param {Document} fresh
 * @param {() => void} update
 */
export function updateSteadily(pressed, fresh, update) {
  const screen = byId("screen");
  for (const row of findAll(screen, ".leaving")) row.classList.remove("leaving");
  if (!pressed || !screen.contains(pressed) || !closest(pressed, ".row, .habit-tile, .now, .answers")) return update();
  const row = closest(pressed, ".row.task");
  const card = closest(row, ".card[data-key]");
  const selector = (/** @type {HTMLElement} */ element) => `[data-key="${CSS.escape(element.dataset.key || "")}"]`;
  if (row && card && !findFirst(fresh, `${selector(card)} ${selector(row)}`)) {
    isHeldBack = true;
    if (isWaitingForThumb()) return row.classList.add("leaving");
  }
  const parts = findAll(screen, ".row, .now");
  const heights = parts.map((part) => part.getBoundingClientRect().height);
  const top = pressed.getBoundingClientRect().top;
  update();
  parts.forEach((part, index) => (part.style.minHeight = `${heights[index]}px`));
  if (pressed.isConnected) scrollBy(0, pressed.getBoundingClientRect().top - top);
}

export function watchTouches() {
  addEventListener("touchend", () => (lastTouch = performance.now()), { capture: true, passive: true });
}
