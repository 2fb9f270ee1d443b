// A response replaces a fragment's elements, so keyboard focus is moved to the replacement: the
// element with the same `data-key`, or else the first control of the same `data-panel`.

const FOCUSABLE_SELECTOR = "button:not(:disabled), input, select, a";

/** @type {{element: HTMLElement, key?: string, panelId?: string} | null} */
let lastFocus = null;
/** @type {string | null} */
let requestedKey = null;

/**
 * Record which element has focus. A pointer press discards the record, because focus that the user
 * moved away must not be restored.
 * @param {AbortSignal} signal Stops the tracking.
 */
export function trackFocus(signal) {
  /** @param {FocusEvent} event */
  function recordFocus(event) {
    const element = /** @type {HTMLElement} */ (event.target);
    const panelId = element.closest("[data-panel]")?.id;
    lastFocus = { element, key: element.dataset.key, panelId };
  }
  function discardFocus() {
    lastFocus = null;
  }
  document.addEventListener("focusin", recordFocus, { signal });
  document.addEventListener("pointerdown", discardFocus, { signal, capture: true });
}

/**
 * Focus the element whose `data-key` is `key` after the next response.
 * @param {string} key
 */
export function requestFocus(key) {
  requestedKey = key;
}

/**
 * @param {ParentNode} parent
 * @param {string} key
 * @returns {HTMLElement | null}
 */
const findByKey = (parent, key) =>
  parent.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);

/** Call after a response has been rendered. */
export function restoreFocus() {
  if (requestedKey) findByKey(document, requestedKey)?.focus();
  requestedKey = null;
  if (!lastFocus) return;
  const { element, key, panelId } = lastFocus;
  const panel = document.getElementById(panelId ?? "") ?? document;
  // React may have reused the focused element for another control.
  if (document.activeElement === element && key && element.dataset.key !== key) {
    findByKey(panel, key)?.focus({ preventScroll: true });
  }
  if (element.isConnected || document.activeElement !== document.body) return;
  const content = panel.querySelector("main") ?? panel; // not the header, which may have Sign out
  /** @type {HTMLElement | null} */
  const replacement = findByKey(panel, key ?? "") ?? content.querySelector(FOCUSABLE_SELECTOR);
  replacement?.focus({ preventScroll: true });
}
