// This module keeps the browser's history. An open sheet has an entry of its own, so that Back closes it.

/** This is kept because `location` has already changed when the browser reports Back. */
let screenAddress = location.href;
let hasSheetEntry = false;
/** Going back takes a moment, and every later change to the history has to wait for it. */
let queue = Promise.resolve();
/** @type {(() => void) | null} */
let finishGoingBack = null;

/** @param {() => void | Promise<void>} change */
function enqueue(change) {
  queue = queue.then(change);
  return queue;
}

/**
 * Records another screen. One that is opened from a sheet takes the place of the sheet's entry.
 * @param {string} address
 * @param {boolean} replaces
 */
export function recordScreen(address, replaces) {
  return enqueue(() => {
    history[replaces || hasSheetEntry ? "replaceState" : "pushState"](null, "", address);
    hasSheetEntry = false;
    screenAddress = location.href;
  });
}

/** @param {boolean} isOpen */
export function recordSheet(isOpen) {
  return enqueue(() => {
    if (isOpen === hasSheetEntry) return;
    hasSheetEntry = isOpen;
    if (isOpen) return history.pushState(null, "", screenAddress);
    return new Promise((resolve) => {
      finishGoingBack = resolve;
      history.back();
    });
  });
}

/**
 * Each handler returns whether the user agreed to leave. If not, the entry is put back.
 * @param {{leaveSheet: () => Promise<boolean>, leaveScreen: () => Promise<boolean>}} handlers
 */
export function watchHistory({ leaveSheet, leaveScreen }) {
  addEventListener("popstate", async () => {
    if (finishGoingBack) {
      finishGoingBack();
      finishGoingBack = null;
      return;
    }
    const closesSheet = hasSheetEntry && location.href === screenAddress;
    hasSheetEntry = false;
    if (closesSheet) {
      if (!(await leaveSheet())) recordSheet(true);
    } else if (!(await leaveScreen())) {
      history.pushState(null, "", screenAddress);
    }
  });
}
