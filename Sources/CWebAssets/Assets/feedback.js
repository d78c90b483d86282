// This module gives feedback with toasts, confirmation dialogs, errors beside their forms, sound and vibration.
import { byId, closest, createElement, dialog, findAll } from "./dom.js";

const toastMilliseconds = 12000;
let toastTimer = 0;

/**
 * Creates a button that runs an action, like those that the server renders.
 * @param {string} label
 * @param {string} action
 * @param {string} parameters
 */
export function actionButton(label, action, parameters) {
  const button = createElement("button", label, "button");
  Object.assign(button.dataset, { do: action, with: parameters });
  return button;
}

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function toastLine(text, ...buttons) {
  const line = createElement("div", "", "line");
  line.append(createElement("span", text), ...buttons);
  return line;
}

/** Moves the toast into the sheet while that is open, because a modal dialog disables everything outside it. */
export function placeToast() {
  const bar = byId(dialog("sheet").open ? "sheet-bar" : "bar");
  if (byId("toast").parentNode !== bar) bar.prepend(byId("toast"));
}

/**
 * Shows a toast, which disappears by itself unless it is an error or has the pointer or the focus.
 * @param {HTMLElement[]} lines
 */
export function showToast(...lines) {
  const container = byId("toast");
  const close = createElement("button", "×", "round plain");
  close.setAttribute("aria-label", "Dismiss");
  close.addEventListener("click", () => container.replaceChildren());
  container.replaceChildren(...lines, close);
  // The bar has room for two lines, and a press shows the rest of a longer message.
  container.classList.remove("whole");
  container.onclick = (event) => closest(event.target, "button") || container.classList.toggle("whole");
  clearInterval(toastTimer);
  toastTimer = setInterval(() => {
    if (!container.matches(":hover, :focus-within, :has(.error)")) container.replaceChildren();
  }, toastMilliseconds);
}

export function clearErrors() {
  for (const error of findAll(document, ".error[role=alert]:not(#toast *)")) error.remove();
}

/**
 * @param {string} message
 * @param {string} help
 * @param {Element | null} [form] Without a form, the error is shown in a toast.
 */
export function showError(message, help, form) {
  const error = createElement("p", "", "error");
  error.setAttribute("role", "alert");
  error.append(createElement("b", message), " ", help);
  if (form && form.isConnected) {
    form.insertBefore(error, form.querySelector(".foot"));
    error.scrollIntoView({ block: "nearest" });
    return;
  }
  const line = createElement("div", "", "line");
  line.append(error);
  showToast(line);
}

/**
 * Asks a question in a dialog whose confirming button says `verb`.
 * @param {string} question
 * @param {string} verb
 * @param {string} [style] The class of that button.
 * @returns {Promise<boolean>}
 */
export function askToConfirm(question, verb, style = "danger") {
  const container = dialog("question");
  byId("question-text").textContent = question;
  byId("question-yes").textContent = verb;
  byId("question-yes").className = `button ${style}`;
  container.showModal();
  if (style !== "danger") byId("question-yes").focus();
  return new Promise((resolve) => {
    container.onsubmit = (event) => resolve(event.submitter === byId("question-yes"));
    container.addEventListener("cancel", () => resolve(false), { once: true });
  });
}

/**
 * Vibrates and chimes. A step towards a habit's minimum only vibrates.
 * @param {"done" | "step"} kind
 */
export function playCue(kind) {
  if (navigator.vibrate) navigator.vibrate(kind === "done" ? [20, 60, 20] : 10);
  if (kind === "done") chime();
}

/** Plays two short rising notes. */
function chime() {
  const audio = new AudioContext();
  [660, 990].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.09;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
  setTimeout(() => audio.close(), 1000);
}
