// This module covers the page while the server asks for its PIN. The page stays loaded, so typed text is not lost.
import { dialog, findFirst, formValues } from "./dom.js";
import { post } from "./requests.js";

let hasBeenUsed = false;

/** Returns whether the user has done anything since the last call. */
export function takeUse() {
  const result = hasBeenUsed;
  hasBeenUsed = false;
  return result;
}

/** @param {boolean} isLocked */
export function showLock(isLocked) {
  const lock = dialog("lock");
  if (isLocked && !lock.open) lock.showModal();
  if (!isLocked && lock.open) lock.close();
  document.body.classList.toggle("locked", isLocked);
}

/** @param {HTMLFormElement} form */
async function unlock(form) {
  const { error = "" } = await post("/unlock", formValues(form));
  const problem = findFirst(form, "[role=alert]");
  if (problem) problem.textContent = error;
  form.reset();
  showLock(Boolean(error));
}

export function watchLock() {
  for (const name of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(name, () => (hasBeenUsed = true), { capture: true, passive: true });
  }
  dialog("lock").addEventListener("cancel", (event) => event.preventDefault());
  dialog("lock").addEventListener("submit", (event) => {
    event.preventDefault();
    unlock(/** @type {HTMLFormElement} */ (event.target));
  });
}
