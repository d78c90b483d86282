// Loads screens and sheets. Both are whole pages on the server, so each has an address that works by itself.
import { all, around, dialog, first, front, live, part, valuesOf } from "./dom.js";
import { ask, placeToast } from "./feedback.js";
import { isDirty, morph, morphChildren } from "./morph.js";

let sheetAddress = "";
/** By the time that the browser tells of Back, its address has changed. */
let screenAddress = location.href;
/** These count navigations, so that an answer for a screen or a sheet that has been left is dropped. */
const turns = { screen: 0, sheet: 0 };
let loading = 0;
let refreshing = Promise.resolve();

/**
 * @param {string} address
 * @returns {Promise<{page: Document, ok: boolean}>}
 */
async function load(address) {
  const response = await fetch(address, { headers: live });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("app")) {
    location.reload();
    throw new Error("signed out");
  }
  return { page, ok: response.ok };
}

/**
 * Loads, and lets the styles show that it takes a while.
 * @param {string} address
 */
function navigate(address) {
  document.body.dataset.loading = String(++loading);
  return load(address).finally(() => {
    if (--loading === 0) delete document.body.dataset.loading;
  });
}

/**
 * @param {Document} page
 * @param {string} id
 */
function inside(page, id) {
  return /** @type {HTMLElement} */ (page.getElementById(id));
}

/** Does what the markup cannot: the policy forbids styles in attributes, but not those that a script sets. */
export function drawn() {
  for (const element of all(document, "[data-tint], .avatar, .tag")) {
    element.style.setProperty("--tint", element.dataset.tint || "");
    element.style.setProperty("--ink", element.dataset.ink || "");
  }
  const title = first(part("sheet-body"), "h1");
  dialog("sheet").setAttribute("aria-label", (title && title.textContent) || "Details");
  document.dispatchEvent(new Event("drawn"));
}

/** @param {Element} root */
function hasUnsaved(root) {
  return all(root, ".editor [data-field]").some(isDirty);
}

/**
 * Whether a task or a step has been typed and not added.
 * @param {Element} root
 */
export function hasUnadded(root) {
  return all(root, "form.quick").some(isDirty);
}

/** With `keepsLine`, what is in a line for adding stays where it is. */
export async function mayLeave(keepsLine = false) {
  const wouldLose = hasUnsaved(front()) || (!keepsLine && hasUnadded(front()));
  return !wouldLose || ask("Discard what you have typed?", "Discard");
}

/** @param {Element} root */
function focusStart(root) {
  const target = first(root, ".editor [required][value='']") || first(root, "h1");
  if (target) target.focus({ preventScroll: true });
}

/**
 * Shows another screen. With `stays`, it is the same one with other values, and keeps its place and focus.
 * @param {string} address
 * @param {{stays?: boolean, replaces?: boolean}} options
 */
export async function go(address, { stays = false, replaces = stays } = {}) {
  const turn = ++turns.screen;
  const { page } = await navigate(address);
  if (turn !== turns.screen) return;
  turns.screen++;
  history[replaces ? "replaceState" : "pushState"](null, "", address);
  screenAddress = location.href;
  if (!stays) {
    closeSheet();
    part("screen").replaceChildren();
  }
  show(page, {});
  drawn();
  if (stays) return;
  scrollTo(0, 0);
  focusStart(part("screen"));
}

/**
 * @param {Document} page
 * @param {import("./morph.js").Exceptions} exceptions
 */
function show(page, exceptions) {
  document.documentElement.dataset.theme = page.documentElement.dataset.theme;
  morph(part("app"), inside(page, "app"), exceptions);
}

/** @param {string} address */
export async function openSheet(address) {
  const turn = ++turns.sheet;
  const { page } = await navigate(address);
  if (turn !== turns.sheet) return;
  turns.sheet++;
  sheetAddress = address;
  part("sheet-body").replaceChildren(...Array.from(inside(page, "screen").childNodes));
  if (!dialog("sheet").open) dialog("sheet").showModal();
  dialog("sheet").scrollTop = 0;
  placeToast();
  drawn();
  focusStart(part("sheet-body"));
}

export function closeSheet() {
  turns.sheet += dialog("sheet").open ? 1 : 0;
  sheetAddress = "";
  dialog("sheet").close();
  part("sheet-body").replaceChildren();
  placeToast();
}

/**
 * Draws the screen and the sheet again. An editor whose subject has gone keeps what was typed into it.
 * @param {import("./morph.js").Exceptions} [given]
 */
export function refresh(given = {}) {
  const run = async () => {
    const [before, focused] = [{ ...turns }, document.activeElement];
    const [screen, sheet] = await Promise.all([load(location.href), sheetAddress ? load(sheetAddress) : null]);
    // A form that has been changed again since it was sent is not to be put back.
    const { saved, sent } = given;
    const exceptions = saved && String(valuesOf(saved)) !== sent ? { refused: saved } : given;
    if (before.screen === turns.screen && (screen.ok || !hasUnsaved(part("screen")))) show(screen.page, exceptions);
    if (sheet && before.sheet === turns.sheet && (sheet.ok || !hasUnsaved(part("sheet-body")))) {
      morphChildren(part("sheet-body"), inside(sheet.page, "screen"), exceptions);
    }
    drawn();
    if (focused && !focused.isConnected && document.activeElement === document.body) focusStart(front());
  };
  refreshing = refreshing.then(run, run);
  return refreshing;
}

/**
 * @param {MouseEvent} event
 * @returns {Promise<void>}
 */
async function follow(event) {
  const link = around(event.target, "a[href]:not([target], [download], .skip)");
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const isInSheet = dialog("sheet").contains(link);
  const address = new URL(link.getAttribute("href") || "", new URL(isInSheet ? sheetAddress : "", location.href)).href;
  const stays = Boolean(link.closest("[data-stay]"));
  if (!(await mayLeave(!isInSheet && (stays || link.hasAttribute("data-sheet"))))) return;
  await (link.hasAttribute("data-sheet") || (stays && isInSheet) ? openSheet(address) : go(address, { stays }));
}

/** When the server cannot be reached, the next pulse says so. */
export function ignoreOffline() {}

export function watchNavigation() {
  const leave = async () => (await mayLeave()) && closeSheet();
  document.addEventListener("click", (event) => follow(event).catch(ignoreOffline));
  addEventListener("popstate", async () => {
    if (await mayLeave()) await go(location.href, { replaces: true }).catch(ignoreOffline);
    else history.pushState(null, "", screenAddress);
  });
  addEventListener("beforeunload", (event) => hasUnsaved(document.body) && event.preventDefault());
  dialog("sheet").addEventListener("cancel", (event) => {
    // A file chooser's own "cancel" comes by here too.
    if (event.target !== dialog("sheet")) return;
    event.preventDefault();
    leave();
  });
  dialog("sheet").addEventListener("close", () => dialog("sheet").open || closeSheet());
  dialog("sheet").addEventListener("mousedown", (event) => event.target === dialog("sheet") && leave());
  dialog("sheet").addEventListener("click", (event) => around(event.target, ".dismiss") && leave());
}
