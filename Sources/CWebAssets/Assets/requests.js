// This module sends requests to the server, and knows whether it can be reached.
import { scriptHeaders } from "./dom.js";

/**
 * The server's answer to an action. `ActionResponse` in DayfoldWeb describes its fields.
 * @typedef {object} ActionResponse
 * @property {number} [status] The HTTP status, which is missing if no answer came.
 * @property {boolean} [isWaiting] Whether the action has been kept for later instead.
 * @property {string} [error]
 * @property {string} [help]
 * @property {string} [message]
 * @property {number | null} [undo]
 * @property {number | null} [takenBack]
 * @property {boolean} [isRedo]
 * @property {{title: string, with: string} | null} [next]
 * @property {string | null} [go]
 * @property {string | null} [sheet]
 * @property {"done" | "step" | null} [cue]
 * @property {boolean} [mayCelebrate]
 * @property {boolean} [reload]
 * @property {{title: string, body: string, topic: string}[]} [notices]
 */

/** An address that is out of reach often gives no error, only silence. */
export const patienceMilliseconds = 8000;
let isReachable = true;

export function isOffline() {
  return !isReachable;
}

/** @param {boolean} value */
export function setReachable(value) {
  if (isReachable === value) return;
  isReachable = value;
  document.dispatchEvent(new Event("connection"));
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @param {number} [timeout] The milliseconds after which to give up.
 */
export function send(address, options = {}, timeout = 0) {
  const controller = new AbortController();
  if (timeout) setTimeout(() => controller.abort(), timeout);
  return fetch(address, { ...options, headers: scriptHeaders, signal: controller.signal });
}

/**
 * @param {string} path
 * @param {BodyInit} [body]
 * @param {number} [timeout]
 * @returns {Promise<ActionResponse>}
 */
export async function post(path, body, timeout = 0) {
  try {
    const answer = await send(path, { method: "POST", body }, timeout);
    return { ...(await answer.json()), status: answer.status };
  } catch (error) {
    return { error: "Dayfold did not answer.", help: "Check that it is running, and try again." };
  }
}

/** Ignores a failed request. If the server cannot be reached, the next poll tells the user. */
export function ignoreOffline() {}
