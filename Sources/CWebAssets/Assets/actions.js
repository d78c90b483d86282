// This module sends the user's actions to the server, one at a time, and shows their results.
import { forgetCopies } from "./copies.js";
import { byId, closest, dialog, findAll, findFirst, formValues } from "./dom.js";
import { actionButton, askToConfirm, clearErrors, playCue, showError, showToast, toastLine } from "./feedback.js";
import { closeSheet, confirmLeaving, hasQuickAddText, openScreen, openSheet, refresh } from "./navigation.js";
import { prepare } from "./outbox.js";
import { ignoreOffline, post } from "./requests.js";

/** @typedef {import("./requests.js").ActionResponse} ActionResponse */

let queue = Promise.resolve();
let pendingCount = 0;
/** @type {number[]} The numbers of the changes that this page has made and not undone, oldest first. */
let undoStack = [];
/** @type {Map<number, number>} Maps the number of each undo and redo to that of the original change. */
const originalChanges = new Map();
let celebrationTimer = 0;

export function isBusy() {
  return pendingCount > 0;
}

/**
 * Queues an action, and updates the page when the server has answered.
 * @param {() => Promise<ActionResponse>} send
 * @param {HTMLElement | null} [source] The form or button that triggered the action.
 * @returns {Promise<boolean>} Whether the action succeeded.
 */
export function enqueueAction(send, source = null) {
  const form = source instanceof HTMLFormElement ? source : null;
  document.body.dataset.busy = String(++pendingCount);
  const run = async () => {
    const sentValues = form ? String(formValues(form)) : "";
    const response = await send();
    if (response.reload) {
      localStorage.clear();
      await forgetCopies();
      location.reload();
      return true;
    }
    clearErrors();
    if (response.isWaiting) {
      if (source && source.hasAttribute("data-close") && dialog("sheet").contains(source)) closeSheet();
      else if (form && form.matches(".editor")) form.reset();
      return true;
    }
    if (response.error) {
      if (source && source.matches(".check")) showTick(source, !(source.dataset.do || "").endsWith("done"));
      if (response.status) await refresh({ staleForm: response.status === 409 ? form : null }).catch(ignoreOffline);
      showError(response.error, response.help || "", form);
      return false;
    }
    await applyResponse(response, source, { savedForm: form, sentValues, pressed: source }).catch(ignoreOffline);
    return true;
  };
  const result = queue.then(run);
  queue = result.then(() => {
    if (--pendingCount === 0) delete document.body.dataset.busy;
  });
  return result;
}

/**
 * @param {ActionResponse} response
 * @param {HTMLElement | null} source
 * @param {import("./morph.js").FormState} formState
 */
async function applyResponse(response, source, formState) {
  // A response with a sheet and no change is a question, and what the user has typed is not saved yet.
  const isQuestion = Boolean(response.sheet) && !response.undo;
  const closesSource = source && source.hasAttribute("data-close") && !isQuestion;
  const fallback = closesSource ? closeContainerOf(source) : null;
  const destination = response.go || (response.sheet ? null : source && source.dataset.then) || fallback;
  if (response.undo) document.dispatchEvent(new Event("changed"));
  if (response.cue) playCue(response.cue);
  recordChange(response);
  showMessage(response);
  await (destination ? openScreen(destination) : refresh(isQuestion ? {} : formState));
  if (response.sheet && (!isQuestion || (await confirmLeaving(true)))) await openSheet(response.sheet);
  if (!response.mayCelebrate) return;
  // The server takes a while to compute achievements, so this waits until a quick run of taps is over.
  clearTimeout(celebrationTimer);
  celebrationTimer = setTimeout(celebrate, 400);
}

/**
 * Closes the sheet that holds a form or a button. If it is on a screen instead, returns the address to leave for.
 * @param {HTMLElement} source
 */
function closeContainerOf(source) {
  if (dialog("sheet").contains(source)) {
    if (!source.matches(".editor") || !hasQuickAddText(dialog("sheet"))) closeSheet();
    return null;
  }
  const currentTab = findFirst(byId("tabs"), "[aria-current]");
  return source.isConnected ? (currentTab && currentTab.getAttribute("href")) || "/" : null;
}

/**
 * Keeps `undoStack` up to date. An undo may take back any change, and not only the last one.
 * @param {ActionResponse} response
 */
function recordChange({ undo, takenBack, isRedo }) {
  if (takenBack) {
    const originalOf = (/** @type {number} */ number) => originalChanges.get(number) || number;
    const original = originalOf(takenBack);
    undoStack = undoStack.filter((number) => originalOf(number) !== original);
    if (undo) originalChanges.set(undo, original);
  }
  if (undo && (!takenBack || isRedo)) undoStack.push(undo);
}

/** @param {ActionResponse} response */
function showMessage(response) {
  if (!response.message) return;
  const isUndoing = response.takenBack && !response.isRedo;
  const lines = [toastLine(response.message)];
  if (response.undo) lines[0].append(actionButton(isUndoing ? "Redo" : "Undo", "undo", `number=${response.undo}`));
  if (response.next) {
    lines.push(toastLine(`Next: ${response.next.title}`, actionButton("Start", "task/started", response.next.with)));
  }
  showToast(...lines);
}

async function celebrate() {
  const { message } = await post("/do/celebrate");
  if (!message) return;
  const line = toastLine(message);
  line.classList.add("cheer");
  byId("toast").insertBefore(line, findFirst(byId("toast"), ":scope > button"));
}

/**
 * @param {string} action
 * @param {string} parameters
 * @param {string} [title] What the action is about, in case it has to wait.
 */
export function runAction(action, parameters, title = "") {
  const send = prepare(action, parameters, title);
  return enqueueAction(() => send(parameters));
}

/**
 * @param {HTMLElement} checkbox
 * @param {boolean} isTicked
 */
function showTick(checkbox, isTicked) {
  checkbox.setAttribute("aria-checked", String(isTicked));
}

export function undo() {
  if (undoStack.length) enqueueAction(undoLastChange);
}

/**
 * Chooses the change only when the queue gets here, because an earlier undo may still be running.
 * @returns {Promise<ActionResponse>}
 */
async function undoLastChange() {
  while (undoStack.length) {
    const response = await post("/do/undo", `number=${undoStack.slice(-1)}&ifInForce=yes`);
    if (response.error || response.message) return response;
    // This change has already been undone elsewhere, such as in the terminal.
    undoStack.pop();
  }
  return {};
}

/** @param {HTMLElement} button */
async function runButtonAction(button) {
  const { do: action = "", with: clicked = "", confirm } = button.dataset;
  const followsAnother = isBusy();
  if (confirm && !(await askToConfirm(confirm, (button.textContent || "").trim()))) return;
  if (!confirm && button.matches("[data-close], [data-then]") && !(await confirmLeaving())) return;
  if (button.matches(".check")) showTick(button, action.endsWith("done"));
  const send = prepare(action, clicked, button.dataset.title || new URLSearchParams(clicked).get("name") || "");
  const idIn = (/** @type {string} */ text) => new URLSearchParams(text).get("id");
  enqueueAction(() => {
    // The user's previous action may have given this task a new revision, which the button has by now.
    const current = button.dataset.with || "";
    const isSameTask = idIn(current) && idIn(current) === idIn(clicked);
    return send(followsAnother && isSameTask ? current : clicked);
  }, button);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
async function submit(form, submitter) {
  if (form.hasAttribute("data-sending")) return;
  const values = formValues(form);
  if (submitter instanceof HTMLButtonElement && submitter.name) values.set(submitter.name, submitter.value);
  // A quick-add input is cleared at once, ready for the next entry. It gets its text back if the action fails.
  const isQuickAdd = form.matches(".quick, .inline");
  const inputs = /** @type {HTMLInputElement[]} */ (isQuickAdd ? findAll(form, "input[required]") : []);
  for (const input of inputs) input.value = "";
  form.dispatchEvent(new Event("cleared", { bubbles: true }));
  form.toggleAttribute("data-sending", form.matches(".editor"));
  const send = prepare(form.dataset.do || "", String(values), values.get("text") || "");
  const succeeded = await enqueueAction(() => send(String(form.matches(".setting") ? formValues(form) : values)), form);
  form.removeAttribute("data-sending");
  if (succeeded) return;
  for (const input of inputs) input.value = `${values.get(input.name)} ${input.value}`.trim();
}

/** @param {HTMLInputElement} input */
async function upload(input) {
  const { upload: action, with: fixedParameters, limit } = input.dataset;
  const files = Array.from(input.files || []);
  const parameters = new URLSearchParams(fixedParameters);
  input.value = "";
  for (const file of files) {
    if (file.size > Number(limit)) {
      showError(`${file.name} is too large.`, `The limit is ${Number(limit) / 2 ** 20} MB.`);
      return;
    }
    parameters.set("name", file.name);
    if (!(await enqueueAction(() => post(`/upload/${action}?${parameters}`, file)))) return;
  }
}

export function watchActions() {
  document.addEventListener("click", (event) => {
    const button = closest(event.target, "button[data-do]");
    // The second click of a double click is ignored, because another button may have taken the first one's place.
    const isStep = button && button.matches(".capsule:not(.once, .verdict-button, .red)");
    if (button && (event.detail < 2 || isStep)) runButtonAction(button);
  });
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.dataset.do) return;
    event.preventDefault();
    // Enter in a setting also fires a change event, which has already submitted the form.
    if (!(form.hasAttribute("data-auto") && isBusy())) submit(form, event.submitter);
  });
  document.addEventListener("change", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.dataset.upload) upload(input);
    else if (input.form && input.form.hasAttribute("data-auto")) submit(input.form);
  });
}
