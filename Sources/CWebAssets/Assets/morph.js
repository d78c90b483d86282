// Makes the document like a newer one and keeps its elements, so that focus, scrolling and typing are left alone.
import { all } from "./dom.js";

/** Attributes that the user or the script sets, and the server knows nothing of. */
const own = ["open", "style"];

/**
 * Whether something in it has been typed or chosen, and not saved.
 * @param {Element} root
 */
export function isDirty(root) {
  return all(root, "input[name], textarea, option").some((control) => {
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
 * @typedef {object} Exceptions
 * @property {HTMLFormElement | null} [saved] A form whose typing has been saved, so that it takes the new values.
 * @property {string} [sent] The values that it was saved with.
 * @property {Element | null} [refused] A form that keeps its typing, and learns what saving would now replace.
 */

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {Exceptions} exceptions
 */
export function morph(old, fresh, exceptions) {
  if (old.hasAttribute("data-own")) return;
  const isField = old.hasAttribute("data-field");
  if (isField && isDirty(old) && !(exceptions.saved && exceptions.saved.contains(old))) {
    const [was, now] = [old, fresh].map((field) => field.querySelector("input[type=hidden]"));
    if (was && now && exceptions.refused && exceptions.refused.contains(old)) was.replaceWith(now);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!own.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of Array.from(fresh.attributes)) {
    if (!own.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh, exceptions);
  if (isField) resetControls(old);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {Exceptions} exceptions
 */
export function morphChildren(old, fresh, exceptions) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of Array.from(old.childNodes)) {
    const alike = spare.get(keyOf(node)) || [];
    alike.push(node);
    spare.set(keyOf(node), alike);
  }
  const nodes = Array.from(fresh.childNodes).map((node) => {
    const match = (spare.get(keyOf(node)) || []).shift();
    if (match instanceof Element && node instanceof Element) morph(match, node, exceptions);
    else if (match && match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
    return match || node;
  });
  spare.forEach((unused) => unused.forEach((node) => node.remove()));
  // An element that is moved loses the focus, so its neighbours move around it instead.
  const focused = nodes.find((node) => node.contains(document.activeElement));
  let next = old.firstChild;
  for (const node of nodes) {
    if (node === next || node === focused) next = node.nextSibling;
    else old.insertBefore(node, next);
  }
}

/**
 * A control that has ever been typed in no longer follows its attributes.
 * @param {Element} field
 */
function resetControls(field) {
  for (const control of all(field, "input, textarea, option")) {
    const input = /** @type {HTMLInputElement} */ (control);
    if (control instanceof HTMLOptionElement) control.selected = control.defaultSelected;
    else if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }
}
