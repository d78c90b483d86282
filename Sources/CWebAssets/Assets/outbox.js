// This module keeps captures, ticks and habit logs in the browser until the server has answered them.
//
// An entry is saved before it is sent, and has a random key. The server applies a key at most once, so the entry can be
// sent again whenever it is unknown what became of it.
import { isOffline, patienceMilliseconds, post, setReachable } from "./requests.js";

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} action
 * @property {string} parameters A query string.
 * @property {string} title The title of the task or the name of the habit, or the text that was typed.
 * @property {number} madeAt
 * @property {number} order
 * @property {boolean} [isWaiting] Whether the first attempt has failed, or was not made.
 * @property {string} [problem] Why the server has refused it.
 */

const keptActions = ["task/add", "tasks/add", "task/done", "task/open", "habit/log"];
/** Each entry has a place of its own in the storage, so that two tabs cannot overwrite each other's. */
const prefix = "outbox:";
/** The tab that made an entry gets this long for its first attempt, before any other sends it. */
const headStartMilliseconds = 3000;
/** @type {Set<string>} The keys of the entries whose first attempt this tab has yet to finish. */
const ownAttempts = new Set();
let isSending = false;

/** Returns the entries that are waiting or were refused, oldest first. */
export function entries() {
  const all = Object.keys(localStorage).filter((name) => name.startsWith(prefix))
    .map((name) => /** @type {Entry} */ (JSON.parse(localStorage.getItem(name) || "null")));
  return all.filter((entry) => entry && !ownAttempts.has(entry.key)).sort((left, right) => left.order - right.order);
}

function announce() {
  document.dispatchEvent(new Event("outbox"));
}

/** @param {Entry} entry */
function save(entry) {
  localStorage.setItem(prefix + entry.key, JSON.stringify(entry));
}

/** @param {string} key */
export function discard(key) {
  localStorage.removeItem(prefix + key);
  announce();
}

/** @param {string} key */
export function retry(key) {
  for (const entry of entries().filter((entry) => entry.key === key)) save({ ...entry, problem: undefined });
  announce();
}

/**
 * Only these say that the request itself was looked at. Any other status may be different the next time.
 * @param {import("./requests.js").ActionResponse} response
 */
function isFinal({ status = 0 }) {
  return [200, 409, 413, 422].includes(status);
}

/**
 * Saves an action if it is of a kind that can wait, and returns the function that sends it.
 * That function takes the parameters as they are by then.
 * @param {string} action
 * @param {string} parameters
 * @param {string} title
 * @returns {(parameters: string) => Promise<import("./requests.js").ActionResponse>}
 */
export function prepare(action, parameters, title) {
  const sendPlainly = (/** @type {string} */ current) => post(`/do/${action}`, current);
  if (!keptActions.includes(action)) return sendPlainly;
  const key = Array.from(crypto.getRandomValues(new Uint32Array(4)), (number) => number.toString(36)).join("");
  const order = Math.max(Date.now(), ...entries().map((entry) => entry.order + 1)) + ownAttempts.size;
  const entry = { key, action, parameters, title, madeAt: Date.now(), order };
  try {
    save(entry);
  } catch (error) {
    // The storage is full or switched off, so a failure is reported instead.
    return sendPlainly;
  }
  ownAttempts.add(key);
  return async (current) => {
    const mustWait = isOffline() || entries().some((other) => other.isWaiting && !other.problem);
    const response = mustWait ? {} : await post(`/do/${action}?request=${key}`, current, patienceMilliseconds);
    ownAttempts.delete(key);
    if (isFinal(response)) {
      discard(key);
      return response;
    }
    if (!mustWait && !response.status) setReachable(false);
    save({ ...entry, isWaiting: true });
    announce();
    return { isWaiting: true };
  };
}

/** Sends what is waiting, in order, and returns how many the server has accepted. */
export async function sendWaiting() {
  if (isSending) return 0;
  isSending = true;
  let count = 0;
  for (const entry of entries().filter((entry) => !entry.problem)) {
    const age = Date.now() - entry.madeAt;
    if (!entry.isWaiting && Math.abs(age) < headStartMilliseconds) break;
    const body = `${entry.parameters}&${new URLSearchParams({ shown: entry.title })}`;
    const path = `/do/${entry.action}?request=${entry.key}&age=${Math.round(age / 1000)}`;
    const response = await post(path, body, patienceMilliseconds);
    if (!isFinal(response)) break;
    if (response.error) {
      save({ ...entry, problem: `${response.error}. ${response.help || ""}` });
      announce();
    } else {
      count++;
      discard(entry.key);
    }
  }
  isSending = false;
  return count;
}
