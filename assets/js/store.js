// Values that components share without a request to the server.
//
// A draft is an optimistic value: it overrides the server's until every action has been answered.

/** The key whose value is true during a drag, when drafts must outlive a response. */
export const IS_DRAGGING = "is dragging";
/** The key of the axis ranges of a pan or zoom that the server has not confirmed. */
export const AXIS_RANGES = "axis ranges";

/** @typedef {string | undefined} Key A component with nothing to subscribe to passes undefined. */

/** @type {Map<Key, unknown>} */
const values = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Set<Key>} */
const draftKeys = new Set();

/** @param {Key} key */
export const getValue = (key) => values.get(key);

/**
 * Store `value` under `key`, and notify the listeners if it differs from the stored value.
 * @param {Key} key
 * @param {unknown} value
 */
export function setValue(key, value) {
  if (values.get(key) === value) return;
  values.set(key, value);
  for (const listener of listeners) listener();
}

/**
 * Store `value` under `key` until the next call of `clearDrafts`.
 * @param {Key} key
 * @param {unknown} value
 */
export function setDraft(key, value) {
  draftKeys.add(key);
  setValue(key, value);
}

export function clearDrafts() {
  for (const key of draftKeys) setValue(key, undefined);
  draftKeys.clear();
}

/**
 * @param {() => void} listener Called after any value changes.
 * @returns {() => void} The function that removes `listener`.
 */
export function addListener(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * A React hook that renders its component again when the value under `key` changes.
 * @param {Key} key
 */
export const useStoreValue = (key) => React.useSyncExternalStore(addListener, () => getValue(key));
