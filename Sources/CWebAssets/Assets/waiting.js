// This module shows what is in the outbox, and that the server is out of reach.
import { byId, closest, createElement, findAll } from "./dom.js";
import { discard, entries, retry } from "./outbox.js";
import { isOffline } from "./requests.js";

/** @typedef {import("./outbox.js").Entry} Entry */

/** @param {Entry} entry */
function describe({ action, parameters, title, problem }) {
  const values = new URLSearchParams(parameters);
  const amount = values.get("amount");
  // A refused capture shows all that was typed, as dismissing it discards that.
  const isDetail = (/** @type {string[]} */ [name, value]) => value && name !== "text" && !name.startsWith("was.");
  const details = problem && action === "task/add" ? Array.from(values).filter(isDetail) : [];
  if (details.length) return `Add “${title}” (${details.map((pair) => pair.join(": ")).join(", ")})`;
  if (action === "habit/log") return `Log ${title}${amount ? `: ${amount}` : ""}`;
  return `${{ "task/done": "Finish", "task/open": "Reopen" }[action] || "Add"} “${title}”`;
}

/**
 * @param {HTMLElement} container
 * @param {string} text
 */
function markAsWaiting(container, text) {
  const label = findAll(container, ".waiting-mark")[0] || createElement("span", "", "waiting-mark");
  label.textContent = text;
  container.append(label);
}

/**
 * Shows a tick in its row, whose checkbox then takes it back.
 * @param {Entry} entry
 */
function showTick({ action, parameters }) {
  const id = new URLSearchParams(parameters).get("id");
  for (const button of findAll(document, "[data-do='task/done'], [data-do='task/open']")) {
    if (new URLSearchParams(button.dataset.with).get("id") !== id) continue;
    if (button.matches(".check")) {
      button.setAttribute("aria-checked", String(action === "task/done"));
      button.dataset.do = action === "task/done" ? "task/open" : "task/done";
    }
    const container = closest(button, ".row, .now");
    if (container) markAsWaiting(container, "Waiting");
  }
}

/** @param {Entry[]} logs */
function showHabitLogs(logs) {
  for (const habit of findAll(document, "[data-habit]")) {
    const own = logs.filter((entry) => entry.title === habit.dataset.habit);
    if (own.length) markAsWaiting(habit, own.length > 1 ? `${own.length} waiting` : "Waiting");
    for (const entry of own) showHabitTick(habit, new URLSearchParams(entry.parameters).get("amount"));
  }
}

/**
 * Shows a yes or a no in a habit's button, which then logs the opposite.
 * @param {HTMLElement} habit
 * @param {string | null} amount
 */
function showHabitTick(habit, amount) {
  if (amount !== "yes" && amount !== "no") return;
  for (const button of findAll(habit, "[data-do='habit/log']")) {
    const parameters = new URLSearchParams(button.dataset.with);
    parameters.set("amount", amount === "yes" ? "no" : "yes");
    button.dataset.with = String(parameters);
    if (button.hasAttribute("aria-checked")) button.setAttribute("aria-checked", String(amount === "yes"));
  }
}

/**
 * Returns a row for a capture, which has no row yet, or for something that the server has refused.
 * @param {Entry} entry
 */
function rowFor(entry) {
  const row = createElement("div", "", entry.problem ? "banner refused" : "banner");
  const text = createElement("p", "");
  const madeAt = new Date(entry.madeAt);
  const when = madeAt.toLocaleString(undefined, { weekday: "short", hour: "numeric", minute: "numeric" });
  const state = entry.problem ? `from ${when} was not applied. ${entry.problem}` : "is waiting to be sent.";
  text.append(createElement("b", describe(entry)), ` ${state}`);
  row.append(text);
  const buttons = entry.problem ? [["Try again", "retry"], ["Dismiss", "discard"]] : [["Cancel", "discard"]];
  for (const [label, name] of buttons) {
    const button = createElement("button", label, "button");
    button.dataset[name] = entry.key;
    row.append(button);
  }
  return row;
}

function showOutbox() {
  const all = entries();
  const waiting = all.filter((entry) => !entry.problem);
  for (const mark of findAll(document, ".waiting-mark")) mark.remove();
  waiting.filter((entry) => ["task/done", "task/open"].includes(entry.action)).forEach(showTick);
  showHabitLogs(waiting.filter((entry) => entry.action === "habit/log"));

  const listed = all.filter((entry) => entry.problem || entry.action.endsWith("/add"));
  const signature = JSON.stringify(listed);
  if (byId("waiting").dataset.shown !== signature) byId("waiting").replaceChildren(...listed.map(rowFor));
  byId("waiting").dataset.shown = signature;

  const count = waiting.length ? `${waiting.length} waiting` : "";
  const state = isOffline() ? [`Offline, as of ${byId("app").dataset.rendered}`, count] : [count];
  const text = state.filter(Boolean).join(" · ");
  if (byId("offline").textContent !== text) byId("offline").textContent = text;
  byId("offline").hidden = !text;
}

export function watchOutbox() {
  for (const name of ["rendered", "outbox", "connection"]) document.addEventListener(name, showOutbox);
  addEventListener("storage", showOutbox);
  byId("waiting").addEventListener("click", (event) => {
    const { dataset } = closest(event.target, "button") || byId("waiting");
    if (dataset.retry) retry(dataset.retry);
    if (dataset.discard) discard(dataset.discard);
  });
}
