// What forms do before they are sent: quick add's preview, searching as you type, and the pickers.
import { post } from "./actions.js";
import { all, around, first, live, valuesOf } from "./dom.js";
import { showError, toast, toastLine } from "./feedback.js";
import { go, ignoreOffline } from "./views.js";

const pauseMilliseconds = 120;
let pause = 0;

/** @param {() => Promise<void>} work */
function afterPause(work) {
  clearTimeout(pause);
  pause = setTimeout(() => work().catch(ignoreOffline), pauseMilliseconds);
}

/** @param {HTMLFormElement} form */
async function preview(form) {
  const [values, output] = [valuesOf(form), first(form, ".understood")];
  const hasText = Boolean((values.get("text") || "").trim());
  const markup = hasText ? await (await fetch(`/preview?${values}`, { headers: live })).text() : "";
  if (!output || String(valuesOf(form)) !== String(values)) return;
  output.replaceChildren(...Array.from(new DOMParser().parseFromString(markup, "text/html").body.childNodes));
}

/** @param {HTMLFormElement} form */
async function search(form) {
  const values = new URLSearchParams(Array.from(valuesOf(form)).filter(([, value]) => value));
  if (form.isConnected) await go(`${form.getAttribute("action")}?${values}`, { stays: true });
}

/** Shows which of a picker's buttons its box holds. */
function markPickers() {
  for (const button of all(document, "[data-fill]")) {
    const input = boxOf(button);
    button.setAttribute("aria-pressed", String(input.value === button.dataset.fill));
  }
}

/** @param {HTMLElement} picker */
function boxOf(picker) {
  return /** @type {HTMLInputElement} */ (first(/** @type {HTMLElement} */ (picker.closest(".field")), "input"));
}

/** @param {string} path */
async function copyLink(path) {
  const link = new URL(path, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    toast(toastLine("Copied the link"));
  } catch (error) {
    showError("This browser does not let the page copy.", `The link is ${link}`);
  }
}

export function watchForms() {
  document.addEventListener("input", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const form = input.form;
    if (!form) return;
    if (input.type === "color") boxOf(input).value = input.value;
    if (input.type === "range" && input.nextElementSibling) input.nextElementSibling.textContent = `${input.value}%`;
    if (form.matches("[data-live]")) afterPause(() => search(form));
    if (form.matches("[data-preview], :has([data-preview])")) afterPause(() => preview(form));
    markPickers();
  });
  document.addEventListener("cleared", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.matches("[data-preview]")) preview(form);
  });
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches("[data-live]")) return;
    event.preventDefault();
    post("/do/search/record", valuesOf(form)).then(() => search(form)).catch(ignoreOffline);
  });
  document.addEventListener("click", (event) => {
    const [choice, copy] = [around(event.target, "[data-fill]"), around(event.target, "[data-copy]")];
    if (copy) copyLink(copy.dataset.copy || "");
    if (!choice) return;
    boxOf(choice).value = choice.dataset.fill || "";
    markPickers();
  });
  document.addEventListener("drawn", markPickers);
}
