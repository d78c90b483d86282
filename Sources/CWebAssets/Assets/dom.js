// These helpers make and look up elements, and give them the types that the type checker needs.

/**
 * Returns an element that every page has.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ (Array.from(root.querySelectorAll(selector)));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function findFirst(root, selector) {
  return /** @type {HTMLElement | null} */ (root.querySelector(selector));
}

/**
 * Returns the target or its nearest ancestor that matches the selector.
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export function closest(target, selector) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;
}

/** Returns the content of the sheet if it is open, and otherwise that of the screen. */
export function activeContent() {
  return byId(dialog("sheet").open ? "sheet-body" : "screen");
}

/** @param {HTMLFormElement} form */
export function formValues(form) {
  const values = new URLSearchParams();
  new FormData(form).forEach((value, name) => values.append(name, String(value)));
  return values;
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} [className]
 */
export function createElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const debounceMilliseconds = 120;
let debounceTimer = 0;

/**
 * Runs a request once the user pauses in typing. It may fail, as the next poll then says that the server is away.
 * @param {() => Promise<unknown>} work
 */
export function debounce(work) {
  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(() => work().catch(() => {}), debounceMilliseconds);
}

/** Drops the request that is waiting for a pause, which would otherwise overtake what the user has asked for since. */
export function cancelDebounced() {
  clearTimeout(debounceTimer);
}

/** This header tells the server that a request comes from these scripts, and not from the address bar. */
export const scriptHeaders = { "Dayfold-Live": "1" };
