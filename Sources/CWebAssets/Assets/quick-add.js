// This module helps with a line that is being typed: it previews the task, completes words, and splits a pasted list.
import { runAction } from "./actions.js";
import { closest, debounce, findFirst, formValues } from "./dom.js";
import { askToConfirm } from "./feedback.js";
import { closeSheet } from "./navigation.js";
import { isOffline, send } from "./requests.js";

const previewed = "form[data-preview], form:has([data-preview])";

/** @param {HTMLFormElement} form */
async function preview(form) {
  const values = formValues(form);
  const output = findFirst(form, ".understood");
  const hasText = Boolean((values.get("text") || "").trim());
  const response = hasText && !isOffline() ? await send(`/preview?${values}`) : null;
  const markup = response && response.ok ? await response.text() : "";
  if (!output || String(formValues(form)) !== String(values)) return;
  output.replaceChildren(...Array.from(new DOMParser().parseFromString(markup, "text/html").body.childNodes));
  output.dataset.text = values.get("text") || "";
}

/** @param {HTMLElement} button */
function complete(button) {
  const form = /** @type {HTMLElement} */ (button.closest("form"));
  const input = /** @type {HTMLInputElement} */ (findFirst(form, "[name=text]"));
  input.value = button.dataset.complete || "";
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Tab takes the first completion, unless that was made for an earlier text.
 * @param {KeyboardEvent} event
 */
function completeOnTab(event) {
  const input = event.target;
  if (event.key !== "Tab" || event.shiftKey || !(input instanceof HTMLInputElement) || !input.form) return;
  const button = input.name === "text" ? findFirst(input.form, "[data-complete]") : null;
  const output = closest(button, ".understood");
  if (!button || !output || output.dataset.text !== input.value) return;
  event.preventDefault();
  complete(button);
}

/**
 * A browser would join the lines of a pasted list, which is what happens here too if the list is not added.
 * @param {ClipboardEvent} event
 */
async function pasteList(event) {
  const input = event.target;
  if (!(input instanceof HTMLInputElement) || input.name !== "text" || !input.form || !event.clipboardData) return;
  const lines = event.clipboardData.getData("text").split(/[\r\n]+/).filter((line) => line.trim());
  if (input.form.dataset.do !== "task/add" || lines.length < 2) return;
  event.preventDefault();
  const values = formValues(input.form);
  values.set("text", lines.join("\n"));
  if (await askToConfirm(`Add these ${lines.length} lines as tasks?`, "Add them", "primary")) {
    const isAdded = await runAction("tasks/add", String(values), lines.join("; "));
    if (isAdded && !input.value && closest(input, "#sheet")) closeSheet();
    if (isAdded) return;
  }
  input.setRangeText(lines.join(" "), input.selectionStart || 0, input.selectionEnd || 0, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

export function watchQuickAdd() {
  document.addEventListener("input", (event) => {
    const form = /** @type {HTMLFormElement | null} */ (closest(event.target, previewed));
    if (form) debounce(() => preview(form));
  });
  document.addEventListener("cleared", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.matches("[data-preview]")) preview(form);
  });
  document.addEventListener("click", (event) => {
    const button = closest(event.target, "[data-complete]");
    if (button) complete(button);
  });
  document.addEventListener("keydown", completeOnTab);
  document.addEventListener("paste", pasteList);
}
