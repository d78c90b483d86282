// Small typed ways into the document.

/**
 * An element that every page has.
 * @param {string} id
 */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (part(id));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ (Array.from(root.querySelectorAll(selector)));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function first(root, selector) {
  return /** @type {HTMLElement | null} */ (root.querySelector(selector));
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export function around(target, selector) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;
}

/** The sheet if one is open, and otherwise the screen. */
export function front() {
  return part(dialog("sheet").open ? "sheet-body" : "screen");
}

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  const values = new URLSearchParams();
  new FormData(form).forEach((value, name) => values.append(name, String(value)));
  return values;
}

/** The header that marks the page's own requests. */
export const live = { "Dayfold-Live": "1" };
