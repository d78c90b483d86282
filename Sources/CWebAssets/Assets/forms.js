// This module responds to a form before it is sent, with search as you type, and the pickers.
import { closest, debounce, findAll, findFirst, formValues } from "./dom.js";
import { showError, showToast, toastLine } from "./feedback.js";
import { showLiveResults } from "./navigation.js";
import { ignoreOffline, post } from "./requests.js";

/**
 * Copies the choice of a calendar or a menu into the text beside it. A deadline keeps its time.
 * @param {HTMLInputElement} picker
 */
function takePickedValue(picker) {
  const input = inputOf(picker);
  const time = picker.type === "date" && picker.value && input.value.match(/^\d{4}-\d\d-\d\d([T ]\d\d:.*)$/);
  input.value = picker.value + (time ? time[1] : "");
}

/** @param {HTMLInputElement} picker */
function openCalendar(picker) {
  picker.value = (inputOf(picker).value.match(/^\d{4}-\d\d-\d\d/) || [""])[0];
  /** @type {HTMLInputElement & {showPicker: () => void}} */ (picker).showPicker();
}

/** Marks each picker's button whose value is the one in its input. */
function markPickers() {
  for (const button of findAll(document, "[data-fill]")) {
    const input = inputOf(button);
    button.setAttribute("aria-pressed", String(input.value === button.dataset.fill));
  }
}

/** @param {HTMLElement} picker */
function inputOf(picker) {
  return /** @type {HTMLInputElement} */ (findFirst(/** @type {HTMLElement} */ (picker.closest(".field")), "input"));
}

/** @param {string} path */
async function copyLink(path) {
  const link = new URL(path, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    showToast(toastLine("Copied the link"));
  } catch (error) {
    showError("This browser does not let the page copy.", `The link is ${link}`);
  }
}

export function watchForms() {
  document.addEventListener("input", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const form = input.form;
    if (!form) return;
    if (input.type === "color") inputOf(input).value = input.value;
    if (input.type === "range" && input.nextElementSibling) input.nextElementSibling.textContent = `${input.value}%`;
    if (input.hasAttribute("data-picks")) takePickedValue(input);
    // While a date is typed, it is first empty, and then has a year of fewer than four digits.
    const isPartialDate = form.matches(".jump") && !/^[1-9]/.test(input.value);
    if (form.matches("[data-live]") && !isPartialDate) debounce(() => showLiveResults(form));
    markPickers();
  });
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches("[data-live]")) return;
    event.preventDefault();
    post("/do/search/record", formValues(form)).then(() => showLiveResults(form)).catch(ignoreOffline);
  });
  document.addEventListener("click", (event) => {
    const choice = closest(event.target, "[data-fill]");
    const copyButton = closest(event.target, "[data-copy]");
    const calendar = closest(event.target, "input[data-picks]");
    if (calendar instanceof HTMLInputElement) openCalendar(calendar);
    if (copyButton) copyLink(copyButton.dataset.copy || "");
    if (!choice) return;
    inputOf(choice).value = choice.dataset.fill || "";
    markPickers();
  });
  document.addEventListener("rendered", markPickers);
}
