// This module loads screens, which fill the window, and sheets, which are dialogs over them.
// The server renders both as whole pages, so each has an address that works by itself.
import { copyOf, keepCopy } from "./copies.js";
import { localizeDates } from "./dates.js";
import { activeContent, byId, cancelDebounced, closest, dialog, findAll, findFirst, formValues } from "./dom.js";
import { askToConfirm, placeToast, showError } from "./feedback.js";
import { recordScreen, recordSheet, watchHistory } from "./history.js";
import { isDirty, morph, morphChildren } from "./morph.js";
import { ignoreOffline, isOffline, send } from "./requests.js";
import { updateSteadily } from "./steadiness.js";

let sheetAddress = "";
/** Each navigation increments its counter, so that a late response for an earlier screen or sheet is dropped. */
const generations = { screen: 0, sheet: 0 };
let loadingCount = 0;
let refreshQueue = Promise.resolve();

/**
 * @param {string} address
 * @param {Response} [copy] A stored response to use instead of the server's.
 * @returns {Promise<{page: Document, ok: boolean}>}
 */
async function fetchPage(address, copy) {
  const response = copy || (await send(address));
  if (response.status >= 502) throw new Error("a proxy cannot reach the server");
  if (!copy) keepCopy(address, response).catch(ignoreOffline);
  // The next poll asks for the PIN.
  if (response.status === 423) throw new Error("locked");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("app")) {
    location.reload();
    throw new Error("signed out");
  }
  localizeDates(page);
  return { page, ok: response.ok };
}

/** @param {string} address */
async function fetchPageOrCopy(address) {
  const fetched = isOffline() ? null : await fetchPage(address).catch(ignoreOffline);
  const copy = fetched ? undefined : await copyOf(address);
  if (!fetched && !copy && isOffline()) {
    showError("That needs the server.", "Today, the week, the Backlog and habits work without it.");
    throw new Error("offline");
  }
  return fetched || fetchPage(address, copy);
}

/**
 * Loads a page, and marks the body meanwhile so that the style sheet can show progress.
 * @param {string} address
 */
function fetchWithProgress(address) {
  document.body.dataset.loading = String(++loadingCount);
  return fetchPageOrCopy(address).finally(() => {
    if (--loadingCount === 0) delete document.body.dataset.loading;
  });
}

/**
 * @param {Document} page
 * @param {string} id
 */
function elementIn(page, id) {
  return /** @type {HTMLElement} */ (page.getElementById(id));
}

/** Runs after each update. It sets colours and positions, as the content policy forbids style attributes in HTML. */
export function afterRender() {
  for (const element of findAll(document, "[data-tint], .avatar, .tag")) {
    element.style.setProperty("--tint", element.dataset.tint || "");
    element.style.setProperty("--ink", element.dataset.ink || "");
  }
  for (const element of findAll(document, "[data-vars]")) {
    for (const [name, value] of (element.dataset.vars || "").split(" ").map((pair) => pair.split(":"))) {
      element.style.setProperty(`--${name}`, value);
    }
  }
  localizeDates(document);
  const title = findFirst(byId("sheet-body"), "h1");
  dialog("sheet").setAttribute("aria-label", (title && title.textContent) || "Details");
  document.dispatchEvent(new Event("rendered"));
}

/** @param {Element} root */
function hasUnsavedEdits(root) {
  return findAll(root, ".editor [data-field]").some(isDirty);
}

/**
 * Returns whether a task or a subtask has been typed but not added.
 * @param {Element} root
 */
export function hasQuickAddText(root) {
  return findAll(root, "form.quick[data-do]").some(isDirty);
}

/** Asks before typed text would be lost. With `keepsQuickAdd`, the quick-add input survives the navigation. */
export async function confirmLeaving(keepsQuickAdd = false) {
  const wouldLose = hasUnsavedEdits(activeContent()) || (!keepsQuickAdd && hasQuickAddText(activeContent()));
  return !wouldLose || askToConfirm("Discard what you have typed?", "Discard");
}

/** @param {Element} root */
function focusFirstElement(root) {
  const target = findFirst(root, "[data-autofocus], .editor [required][value='']") || findFirst(root, "h1");
  if (target) target.focus({ preventScroll: true });
}

/**
 * Shows another screen. With `inPlace`, it is the same screen with other parameters, and keeps its scroll and focus.
 * @param {string} address
 * @param {{inPlace?: boolean, replacesHistory?: boolean}} options
 */
export async function openScreen(address, { inPlace = false, replacesHistory = inPlace } = {}) {
  const generation = ++generations.screen;
  const { page } = await fetchWithProgress(address);
  if (generation !== generations.screen) return;
  generations.screen++;
  document.body.dataset.loading = String(++loadingCount);
  await recordScreen(address, replacesHistory);
  if (--loadingCount === 0) delete document.body.dataset.loading;
  if (!inPlace) {
    closeSheet();
    byId("screen").replaceChildren();
  }
  showPage(page, {});
  if (inPlace) return;
  scrollTo(0, 0);
  focusFirstElement(byId("screen"));
}

/**
 * @param {Document} page
 * @param {import("./morph.js").FormState} formState
 */
function showPage(page, formState) {
  document.documentElement.dataset.theme = page.documentElement.dataset.theme;
  updateSteadily(formState.pressed, page, () => {
    morph(byId("app"), elementIn(page, "app"), formState);
    afterRender();
  });
}

/** @param {string} address */
export async function openSheet(address) {
  const generation = ++generations.sheet;
  const { page } = await fetchWithProgress(address);
  if (generation !== generations.sheet) return;
  generations.sheet++;
  sheetAddress = address;
  byId("sheet-body").replaceChildren(...Array.from(elementIn(page, "screen").childNodes));
  if (!dialog("sheet").open) dialog("sheet").showModal();
  recordSheet(true);
  dialog("sheet").scrollTop = 0;
  placeToast();
  afterRender();
  focusFirstElement(byId("sheet-body"));
}

export function closeSheet() {
  generations.sheet += dialog("sheet").open ? 1 : 0;
  sheetAddress = "";
  dialog("sheet").close();
  recordSheet(false);
  byId("sheet-body").replaceChildren();
  placeToast();
}

/**
 * Reloads the screen and the sheet. An editor keeps its unsaved text, even if its item has been deleted.
 * @param {import("./morph.js").FormState} [requestedState]
 */
export function refresh(requestedState = {}) {
  const run = async () => {
    const before = { ...generations };
    const focused = document.activeElement;
    const [screen, sheet] = await Promise.all([
      fetchPage(location.href),
      sheetAddress ? fetchPage(sheetAddress) : null,
    ]);
    // A form that the user has edited again since it was sent must keep that text.
    const { savedForm, sentValues } = requestedState;
    const isEditedAgain = savedForm && String(formValues(savedForm)) !== sentValues;
    const formState = isEditedAgain ? { staleForm: savedForm } : requestedState;
    if (before.screen === generations.screen && (screen.ok || !hasUnsavedEdits(byId("screen")))) {
      showPage(screen.page, formState);
    }
    if (sheet && before.sheet === generations.sheet && (sheet.ok || !hasUnsavedEdits(byId("sheet-body")))) {
      morphChildren(byId("sheet-body"), elementIn(sheet.page, "screen"), formState);
      afterRender();
    }
    if (focused && !focused.isConnected && document.activeElement === document.body) focusFirstElement(activeContent());
  };
  refreshQueue = refreshQueue.then(run, run);
  return refreshQueue;
}

/**
 * Shows the results for a form that searches or filters, in the screen or the sheet that has it.
 * @param {HTMLFormElement} form
 */
export async function showLiveResults(form) {
  const values = new URLSearchParams(Array.from(formValues(form)).filter(([, value]) => value));
  const address = `${form.getAttribute("action")}?${values}`;
  if (!form.isConnected) return;
  cancelDebounced();
  if (!dialog("sheet").contains(form)) return openScreen(address, { inPlace: true });
  const generation = ++generations.sheet;
  const { page } = await fetchWithProgress(address);
  if (generation !== generations.sheet) return;
  sheetAddress = address;
  morphChildren(byId("sheet-body"), elementIn(page, "screen"), {});
  afterRender();
}

/**
 * @param {MouseEvent} event
 * @returns {Promise<void>}
 */
async function followLink(event) {
  const link = closest(event.target, "a[href]:not([target], [download], .skip)");
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  cancelDebounced();
  const isInSheet = dialog("sheet").contains(link);
  const address = new URL(link.getAttribute("href") || "", new URL(isInSheet ? sheetAddress : "", location.href)).href;
  const inPlace = Boolean(link.closest("[data-stay]"));
  const opensSheet = link.hasAttribute("data-sheet") || (inPlace && isInSheet);
  const keepsScreen = !isInSheet && (inPlace || opensSheet);
  if (!(await confirmLeaving(keepsScreen))) return;
  await (opensSheet ? openSheet(address) : openScreen(address, { inPlace }));
}

export function watchNavigation() {
  const sheet = dialog("sheet");
  const leave = async () => {
    const mayLeave = await confirmLeaving();
    if (mayLeave) closeSheet();
    return mayLeave;
  };
  const leaveScreen = async () => {
    const mayLeave = await confirmLeaving();
    if (mayLeave) await openScreen(location.href, { replacesHistory: true }).catch(ignoreOffline);
    return mayLeave;
  };
  document.addEventListener("click", (event) => followLink(event).catch(ignoreOffline));
  watchHistory({ leaveSheet: leave, leaveScreen });
  addEventListener("beforeunload", (event) => hasUnsavedEdits(document.body) && event.preventDefault());
  sheet.addEventListener("cancel", (event) => {
    // The "cancel" event of a file chooser bubbles up to here too.
    if (event.target !== sheet) return;
    event.preventDefault();
    leave();
  });
  sheet.addEventListener("close", () => sheet.open || closeSheet());
  sheet.addEventListener("mousedown", (event) => event.target === sheet && leave());
  sheet.addEventListener("click", (event) => closest(event.target, ".dismiss") && leave());
}
