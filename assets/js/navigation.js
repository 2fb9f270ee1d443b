// Where the user is, and what they left on other pages. Both stay in the browser: the current page
// in its history entry, and the others in the tab's sessionStorage, so a new tab starts afresh.

// WebKit throws after 100 history updates in 30 s. These values allow at most 40 + 30.
export const HISTORY_WINDOW_MS = 30_000;
export const MAX_IMMEDIATE_UPDATES = 40;
export const THROTTLED_INTERVAL_MS = 1000;

const DEFAULT_FIELD_VALUES = { field: "teaching", seed: "0" };
const FIELD_QUERY_KEY = "field query";

/** @typedef {{url: string, clientState: object}} PageState */

/**
 * What a link resumes: the last page of its `section` or its own `page`, both on the current
 * field, or its `path` on whichever field.
 * @typedef {"section" | "page" | "path"} ResumeScope
 */

/** Keeps the history entry equal to the page's state, coalescing updates when they are frequent. */
export class HistoryWriter {
  #history;
  /** @type {number[]} */
  #updateTimes = [];
  /** @type {PageState | null} */
  #pendingState = null;
  #writtenJson = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Pick<History, "pushState" | "replaceState">} history */
  constructor(history) {
    this.#history = history;
  }

  /** @param {PageState} state */
  replaceEntry(state) {
    this.#pendingState = state;
    if (this.#timer !== undefined) return;
    this.#updateTimes = this.#updateTimes.filter((time) => Date.now() - time < HISTORY_WINDOW_MS);
    if (this.#updateTimes.length < MAX_IMMEDIATE_UPDATES) this.flushUpdate();
    else this.#timer = setTimeout(() => this.flushUpdate(), THROTTLED_INTERVAL_MS);
  }

  /** @param {PageState} state */
  pushEntry(state) {
    this.flushUpdate();
    this.#writeEntry("pushState", state);
  }

  flushUpdate() {
    const state = this.#pendingState;
    this.#cancelTimer();
    if (state && JSON.stringify(state) !== this.#writtenJson) {
      this.#writeEntry("replaceState", state);
    }
  }

  /** Call when the browser has moved to another entry, which a pending update must not replace. */
  discardUpdate() {
    this.#cancelTimer();
    this.#writtenJson = "";
  }

  #cancelTimer() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#pendingState = null;
  }

  /**
   * @param {"pushState" | "replaceState"} method
   * @param {PageState} state
   */
  #writeEntry(method, state) {
    this.#updateTimes.push(Date.now());
    try {
      this.#history[method](state.clientState, "", state.url);
      this.#writtenJson = JSON.stringify(state);
    } catch (error) {
      console.warn("The history update was refused and will be retried.", error);
      this.#pendingState = state;
      this.#timer = setTimeout(() => this.flushUpdate(), THROTTLED_INTERVAL_MS);
    }
  }
}

/**
 * @param {string} url A path with an optional query.
 * @returns {{path: string, fieldQuery: string}} `fieldQuery` is empty for the default field.
 */
function parseUrl(url) {
  const [path, query] = url.split("?");
  const parameters = new URLSearchParams(query);
  const entries = Object.entries(DEFAULT_FIELD_VALUES).flatMap(([name, defaultValue]) => {
    const value = parameters.get(name) ?? defaultValue;
    return value === defaultValue ? [] : [[name, value]];
  });
  return { path, fieldQuery: String(new URLSearchParams(entries)) };
}

/**
 * Return `url`, a path with an optional query, with each parameter of `query` set.
 * @param {string} url
 * @param {string} query
 */
export function mergeQuery(url, query) {
  const [path, currentQuery] = url.split("?");
  const parameters = new URLSearchParams(currentQuery);
  for (const [name, value] of new URLSearchParams(query)) parameters.set(name, value);
  return `${path}?${parameters}`;
}

/**
 * The rounds share their path with free play, but are a page of their own.
 * @param {string} url
 * @returns {Record<ResumeScope, string>}
 */
function getStorageKeys(url) {
  const { path, fieldQuery } = parseUrl(url);
  const isRound = url === "/" || /[?&]round=/.test(url);
  return {
    section: `section ${path.split("/")[1]}?${fieldQuery}`,
    page: `page ${isRound ? "rounds" : path}?${fieldQuery}`,
    path: `path ${path}`,
  };
}

/** The last state of each section, path and field. */
export class SavedPages {
  #getStorage;

  /** @param {() => Pick<Storage, "getItem" | "setItem">} getStorage May throw if it is disabled. */
  constructor(getStorage) {
    this.#getStorage = getStorage;
  }

  /**
   * @param {PageState} state
   * @param {{hasField: boolean}} options With `hasField`, the page's field becomes the current one.
   */
  savePage(state, { hasField }) {
    for (const key of Object.values(getStorageKeys(state.url))) this.#writeItem(key, state);
    if (hasField) this.#writeItem(FIELD_QUERY_KEY, parseUrl(state.url).fieldQuery);
  }

  /**
   * Return the saved state for the field that `url` names, or else `url` with no state.
   * @param {string} url
   * @param {ResumeScope} scope
   * @returns {PageState}
   */
  findPage(url, scope) {
    return this.#readItem(getStorageKeys(url)[scope]) ?? { url, clientState: {} };
  }

  /**
   * Return `url` on the current field, unless it has a query of its own.
   * @param {string} url
   */
  addCurrentField(url) {
    const fieldQuery = this.#readItem(FIELD_QUERY_KEY);
    return fieldQuery && !url.includes("?") ? `${url}?${fieldQuery}` : url;
  }

  /** @param {string} key */
  #readItem(key) {
    try {
      return JSON.parse(this.#getStorage().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #writeItem(key, value) {
    try {
      this.#getStorage().setItem(key, JSON.stringify(value));
    } catch {
      // Storage is disabled or full. The history entries still hold each page's state.
    }
  }
}

const savedPages = new SavedPages(() => sessionStorage);
const historyWriter = new HistoryWriter(globalThis.history);

/** @type {PageState | undefined} */
let currentState;

/** @returns {PageState} */
export function readHistoryEntry() {
  historyWriter.discardUpdate();
  const url = location.pathname + location.search;
  const saved = savedPages.findPage(url, "page");
  return { url, clientState: history.state ?? (saved.url === url ? saved.clientState : {}) };
}

/** The state that the next request starts from. The address bar may lag behind it. */
export function getPageState() {
  currentState ??= readHistoryEntry();
  return currentState;
}

export const getPageUrl = () => new URL(getPageState().url, location.origin);

/**
 * @param {PageState} state
 * @param {{history: "replace" | "push" | "keep"}} options
 */
export function setPageState(state, options) {
  currentState = state;
  if (options.history === "replace") historyWriter.replaceEntry(state);
  if (options.history === "push") historyWriter.pushEntry(state);
}

/**
 * Call after the current state has been rendered.
 * @param {string} requestedUrl If the response has left its field, as deleting the field does,
 *   that field stops following the user.
 */
export function saveCurrentPage(requestedUrl) {
  const state = getPageState();
  const hasChangedField = parseUrl(requestedUrl).fieldQuery !== parseUrl(state.url).fieldQuery;
  const hasField = hasChangedField || document.querySelector("[data-has-field]") !== null;
  savedPages.savePage(state, { hasField });
}

export const flushHistory = () => historyWriter.flushUpdate();

/**
 * @param {string} href
 * @param {ResumeScope} scope
 */
export function resolveResumeLink(href, scope) {
  return savedPages.findPage(scope === "path" ? href : savedPages.addCurrentField(href), scope).url;
}

/** @param {string} fieldKey */
export function findPageOnField(fieldKey) {
  const query = new URLSearchParams({ field: fieldKey });
  return savedPages.findPage(`${getPageUrl().pathname}?${query}`, "page");
}
