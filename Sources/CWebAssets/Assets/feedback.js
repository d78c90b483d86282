// What the page says back: a toast, a question, an error beside its form, a chime and a buzz.
import { all, dialog, part } from "./dom.js";

const toastMilliseconds = 12000;
let hiding = 0;

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} [className]
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * A button that runs an action, like those that the server draws.
 * @param {string} words
 * @param {string} action
 * @param {string} parameters
 */
export function actionButton(words, action, parameters) {
  const button = element("button", words, "button");
  Object.assign(button.dataset, { do: action, with: parameters });
  return button;
}

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function toastLine(text, ...buttons) {
  const line = element("div", "", "line");
  line.append(element("span", text), ...buttons);
  return line;
}

/** An open sheet shuts out everything that is not inside it. */
export function placeToast() {
  const home = dialog("sheet").open ? dialog("sheet") : document.body;
  if (part("toast").parentNode !== home) home.append(part("toast"));
}

/**
 * It goes away by itself, unless it is an error or is being pointed at.
 * @param {HTMLElement[]} lines
 */
export function toast(...lines) {
  const box = part("toast");
  const close = element("button", "×", "round plain");
  close.setAttribute("aria-label", "Dismiss");
  close.addEventListener("click", () => box.replaceChildren());
  lines[0].append(close);
  box.replaceChildren(...lines);
  clearInterval(hiding);
  hiding = setInterval(() => {
    if (!box.matches(":hover, :focus-within, :has(.error)")) box.replaceChildren();
  }, toastMilliseconds);
}

export function clearErrors() {
  for (const error of all(document, ".error[role=alert]:not(#toast *)")) error.remove();
}

/**
 * @param {string} message
 * @param {string} help
 * @param {Element | null} [form] Without one, it is a toast.
 */
export function showError(message, help, form) {
  const error = element("p", "", "error");
  error.setAttribute("role", "alert");
  error.append(element("b", message), " ", help);
  if (form && form.isConnected) {
    form.insertBefore(error, form.querySelector(".foot"));
    error.scrollIntoView({ block: "nearest" });
    return;
  }
  const line = element("div", "", "line");
  line.append(error);
  toast(line);
}

/**
 * @param {string} question
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function ask(question, verb) {
  const box = dialog("question");
  part("question-text").textContent = question;
  part("question-yes").textContent = verb;
  box.showModal();
  return new Promise((resolve) => {
    box.onsubmit = (event) => resolve(event.submitter === part("question-yes"));
    box.addEventListener("cancel", () => resolve(false), { once: true });
  });
}

/**
 * A step towards a habit's minimum is only felt.
 * @param {"done" | "step"} kind
 */
export function cue(kind) {
  if (navigator.vibrate) navigator.vibrate(kind === "done" ? [20, 60, 20] : 10);
  if (kind === "done") chime();
}

/** Two short rising notes. */
function chime() {
  const audio = new AudioContext();
  [660, 990].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.09;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
  setTimeout(() => audio.close(), 1000);
}
