// This module updates the document to match a newer one. It reuses elements, to keep focus, scroll and typed text.
import { findAll } from "./dom.js";

/** The user or a script sets these attributes, so the server does not know their values. */
const clientAttributes = ["open", "style"];

/**
 * Returns whether any control in the element has an unsaved value.
 * @param {Element} root
 */
export function isDirty(root) {
  return findAll(root, "input[name], textarea, option").some((control) => {
    if (control instanceof HTMLOptionElement) return control.selected !== control.defaultSelected;
    const input = /** @type {HTMLInputElement} */ (control);
    return input.type === "checkbox" ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;
  });
}

/** @param {Node} node */
function keyOf(node) {
  return node.nodeName + (node instanceof HTMLElement ? ` ${node.dataset.key || node.id}` : "");
}

/**
 * A field normally keeps its unsaved value. This names the forms that need other treatment after an action.
 * @typedef {object} FormState
 * @property {HTMLFormElement | null} [savedForm] This form was saved, so it takes the server's values.
 * @property {string} [sentValues] The values with which `savedForm` was sent.
 * @property {HTMLElement | null} [pressed] The button that ran the action, which should stay in its place.
 * @property {Element | null} [staleForm] This form keeps its values, and learns which ones they would now replace.
 */

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {FormState} formState
 */
export function morph(old, fresh, formState) {
  if (old.hasAttribute("data-own")) return;
  // A control can have a value that its markup does not show.
  if (old.isEqualNode(fresh) && !old.matches("[data-field]") && !old.querySelector("[data-field]")) return;
  const isField = old.hasAttribute("data-field");
  const { savedForm, staleForm } = formState;
  if (isField && isDirty(old) && !(savedForm && savedForm.contains(old))) {
    const oldOriginal = old.querySelector("input[type=hidden]");
    const freshOriginal = fresh.querySelector("input[type=hidden]");
    if (oldOriginal && freshOriginal && staleForm && staleForm.contains(old)) oldOriginal.replaceWith(freshOriginal);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!clientAttributes.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of Array.from(fresh.attributes)) {
    if (!clientAttributes.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh, formState);
  if (isField) resetControls(old);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {FormState} formState
 */
export function morphChildren(old, fresh, formState) {
  /** @type {Map<string, ChildNode[]>} */
  const unusedByKey = new Map();
  for (const node of Array.from(old.childNodes)) {
    const sameKey = unusedByKey.get(keyOf(node)) || [];
    sameKey.push(node);
    unusedByKey.set(keyOf(node), sameKey);
  }
  const nodes = Array.from(fresh.childNodes).map((node) => {
    const match = (unusedByKey.get(keyOf(node)) || []).shift();
    if (match instanceof Element && node instanceof Element) morph(match, node, formState);
    else if (match && match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
    return match || node;
  });
  unusedByKey.forEach((unused) => unused.forEach((node) => node.remove()));
  // An element that is moved loses the focus, so its neighbours move around it instead.
  const focused = nodes.find((node) => node.contains(document.activeElement));
  let next = old.firstChild;
  for (const node of nodes) {
    if (node === next || node === focused) next = node.nextSibling;
    else old.insertBefore(node, next);
  }
}

/**
 * Copies the default values into the controls, because one that has been edited no longer follows its attributes.
 * @param {Element} field
 */
function resetControls(field) {
  for (const control of findAll(field, "input, textarea, option")) {
    const input = /** @type {HTMLInputElement} */ (control);
    if (control instanceof HTMLOptionElement) control.selected = control.defaultSelected;
    else if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }
}
