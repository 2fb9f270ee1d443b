// The page's only connection to the Dash callback. Actions are sent in order, one request at a
// time, and a request is retried until it is answered.
import { showNotice } from "./actions.js";
import { guardDoubleClicks } from "./double_click.js";
import { restoreFocus, trackFocus } from "./focus.js";
import * as navigation from "./navigation.js";
import { Outbox, summarizeBacklog } from "./outbox.js";
import { reportPageError } from "./page_errors.js";
import { clearDrafts, getValue, IS_DRAGGING, setValue } from "./store.js";

export const REQUEST_TIMEOUT_MS = 30_000;
export const RETRY_DELAY_MS = 1500;
export const MAX_ACTIONS_PER_REQUEST = 20;
// The server would reject a much larger request on every retry, which would block the queue.
export const MAX_ACTION_BYTES = 40_000;

/** The store key of the server's clock minus this device's, in milliseconds. */
export const CLOCK_OFFSET = "clock offset";

/** @import { Action } from "./actions.js" */
/** @import { Backlog, Batch } from "./outbox.js" */

/**
 * @typedef {object} QueueRequest
 * @property {number} sequence Increases with every attempt, so that a late response is ignored.
 * @property {string} idempotency_key Is the same for every attempt at one batch of actions.
 *   The server derives each action's key from it and the action's index.
 * @property {Action[]} actions
 * @property {Record<string, string>} fragment_keys The cache key of each rendered fragment.
 */

/** @typedef {QueueRequest & {url: string, client_state: object, tab_id: string}} TransportRequest */

/**
 * @typedef {object} TransportResponse
 * @property {number} sequence
 * @property {Record<string, string>} fragment_keys
 * @property {string} title
 * @property {string} url
 * @property {object} client_state
 * @property {number | null} refresh_seconds
 * @property {string | null} redirect_url
 * @property {number} server_time A Unix timestamp.
 */

/**
 * @typedef {object} QueueCallbacks
 * @property {(request: QueueRequest) => void} postRequest
 * @property {(response: TransportResponse) => void} applyResponse
 * @property {(url: string) => void} followRedirect
 * @property {(error: unknown) => void} onPageError
 * @property {(status: "busy" | "idle") => void} onStatusChange
 * @property {(status: "offline" | "online") => void} onConnectionChange
 * @property {(backlog: Backlog) => void} [onBacklogChange]
 */

/**
 * @typedef {object} SendOptions
 * @property {string} [key] The action replaces the last queued one if that has the same key.
 * @property {number} [delay] Milliseconds to wait for such a replacement before sending.
 */

/** @typedef {ReturnType<typeof setTimeout> | undefined} Timer */

// crypto.randomUUID needs a secure context, and a classroom server uses plain HTTP.
const generateId = () => crypto.getRandomValues(new Uint32Array(3)).join("");

/** Batches, debounces and retries actions. It reaches the DOM only through its callbacks. */
export class ActionQueue {
  #callbacks;
  /** @type {{action: Action, key?: string}[]} */
  #pendingEntries = [];
  /** @type {Batch | null} */
  #inFlightBatch = null;
  /** @type {Record<string, string>} */
  #fragmentKeys = {};
  #sequence = 0;
  /** @type {(() => void) | null} */
  #pendingNavigation = null;
  /** @type {Timer} */
  #debounceTimer;
  /** @type {Timer} */
  #retryTimer;
  /** @type {Timer} */
  #refreshTimer;

  /** @param {QueueCallbacks} callbacks */
  constructor(callbacks) {
    this.#callbacks = callbacks;
  }

  /**
   * @param {Action} action
   * @param {SendOptions} [options]
   */
  addAction(action, { key, delay = 0 } = {}) {
    const isTooLarge = new Blob([JSON.stringify(action)]).size > MAX_ACTION_BYTES;
    if (key && this.#pendingEntries.at(-1)?.key === key) this.#pendingEntries.pop();
    this.#pendingEntries.push({
      action: isTooLarge ? showNotice("That is too large to use here.") : action,
      key,
    });
    this.#reportBacklog();
    this.#callbacks.onStatusChange("busy");
    clearTimeout(this.#debounceTimer);
    if (delay) this.#debounceTimer = setTimeout(() => this.flushActions(), delay);
    else this.flushActions();
  }

  /**
   * Call `navigate` once every action has been answered, so that each applies to the page that it
   * was made on. The status stays busy until the response to a later request.
   * @param {() => void} navigate
   */
  scheduleNavigation(navigate) {
    this.#callbacks.onStatusChange("busy");
    this.#pendingNavigation = navigate;
    if (this.#pendingEntries.length) this.flushActions();
    else if (!this.#inFlightBatch) this.#runNavigation();
  }

  #runNavigation() {
    const navigate = this.#pendingNavigation;
    this.#pendingNavigation = null;
    clearTimeout(this.#refreshTimer);
    navigate?.();
  }

  /** Send the pending actions, unless a request is in flight. An empty batch refreshes the page. */
  flushActions() {
    clearTimeout(this.#debounceTimer);
    this.#debounceTimer = undefined;
    if (this.#inFlightBatch) return;
    this.#inFlightBatch = {
      idempotency_key: generateId(),
      actions: this.#pendingEntries.splice(0, MAX_ACTIONS_PER_REQUEST).map(({ action }) => action),
    };
    this.#reportBacklog();
    this.#postBatch();
  }

  /**
   * Send the actions that were unanswered when the page was unloaded.
   * @param {Backlog} backlog
   */
  resumeBacklog({ batch, queuedActions }) {
    this.#inFlightBatch = batch;
    this.#pendingEntries = queuedActions.map((action) => ({ action }));
    this.#callbacks.onStatusChange("busy");
    this.#reportBacklog();
    if (batch) this.#postBatch();
    else this.flushActions();
  }

  #reportBacklog() {
    const queuedActions = this.#pendingEntries.map(({ action }) => action);
    this.#callbacks.onBacklogChange?.({ batch: this.#inFlightBatch, queuedActions });
  }

  /**
   * Send the in-flight batch again after `delayMs`, unless its response arrives first.
   * @param {number} delayMs
   */
  scheduleRetry(delayMs) {
    if (!this.#inFlightBatch) return;
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => {
      this.#callbacks.onConnectionChange("offline");
      this.#postBatch();
    }, delayMs);
  }

  /** @param {TransportResponse} response */
  handleResponse(response) {
    if (response.sequence !== this.#sequence) return;
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#refreshTimer);
    this.#callbacks.onConnectionChange("online");
    this.#inFlightBatch = null;
    if (response.redirect_url) {
      this.#reportBacklog();
      this.#callbacks.followRedirect(response.redirect_url);
      return;
    }
    this.#fragmentKeys = response.fragment_keys;
    try {
      this.#callbacks.applyResponse(response);
    } catch (error) {
      this.#callbacks.onPageError(error);
    }
    this.#reportBacklog(); // only now does the page state include the answered actions
    if (response.refresh_seconds) {
      this.#refreshTimer = setTimeout(() => this.flushActions(), 1000 * response.refresh_seconds);
    }
    if (this.#pendingEntries.length) {
      if (this.#debounceTimer === undefined) this.flushActions();
    } else if (!this.#inFlightBatch) {
      // applyResponse moves focus, and the blur of a text box can start a request.
      if (this.#pendingNavigation) this.#runNavigation();
      else this.#callbacks.onStatusChange("idle");
    }
  }

  #postBatch() {
    if (!this.#inFlightBatch) return;
    this.#sequence += 1;
    this.#callbacks.postRequest({
      ...this.#inFlightBatch,
      sequence: this.#sequence,
      fragment_keys: this.#fragmentKeys,
    });
    this.scheduleRetry(REQUEST_TIMEOUT_MS);
  }
}

/** @typedef {(props: {request: TransportRequest}) => void} SetProps */

/** @type {SetProps | undefined} */
let setTransportProps;

// True from Back or Forward until the responses for the previous history entry have arrived.
let hasLeftHistoryEntry = false;

const tabId = generateId();
const outbox = new Outbox(() => sessionStorage);

const queue = new ActionQueue({
  postRequest(request) {
    const { url, clientState } = navigation.getPageState();
    setTransportProps?.({ request: { ...request, url, client_state: clientState, tab_id: tabId } });
  },
  applyResponse(response) {
    document.title = response.title;
    const requestedUrl = navigation.getPageState().url;
    setValue(CLOCK_OFFSET, 1000 * response.server_time - Date.now());
    navigation.setPageState(
      { url: response.url, clientState: response.client_state },
      { history: hasLeftHistoryEntry ? "keep" : "replace" },
    );
    navigation.saveCurrentPage(requestedUrl);
    restoreFocus();
  },
  onBacklogChange(backlog) {
    outbox.saveBacklog(navigation.getPageUrl().pathname, backlog, navigation.getPageState());
    const { hasSubmission, hasLaterEdit } = summarizeBacklog(backlog);
    document.body.toggleAttribute("data-pending-submission", hasSubmission);
    document.body.toggleAttribute("data-pending-edit", hasLaterEdit);
  },
  followRedirect: loadDocument,
  onPageError: reportPageError,
  onStatusChange(status) {
    if (status === "idle" && !getValue(IS_DRAGGING)) clearDrafts();
    document.body.dataset.transport = status;
  },
  onConnectionChange: (status) =>
    document.body.toggleAttribute("data-offline", status === "offline"),
});

/**
 * @param {Action} action
 * @param {SendOptions} [options]
 */
export const sendAction = (action, options) => queue.addAction(action, options);

export const refreshPage = () => queue.flushActions();

/** Resolve once the server has answered every action. */
export async function waitUntilIdle() {
  while (document.body.dataset.transport !== "idle") await new Promise(requestAnimationFrame);
}

/** @param {string} url */
function loadDocument(url) {
  navigation.flushHistory();
  location.assign(url);
}

/**
 * Render `state` in this document. The empty notice dismisses those of the previous page.
 * @param {navigation.PageState} state
 * @param {"push" | "keep"} history
 */
function showPage(state, history) {
  hasLeftHistoryEntry = false;
  navigation.setPageState(state, { history });
  sendAction(showNotice(""));
}

/**
 * Open the current page on another field, in a new history entry.
 * @param {string} fieldKey
 */
export function openField(fieldKey) {
  queue.scheduleNavigation(() => showPage(navigation.findPageOnField(fieldKey), "push"));
}

function showHistoryEntry() {
  const state = navigation.readHistoryEntry();
  hasLeftHistoryEntry = true;
  queue.scheduleNavigation(() => showPage(state, "keep"));
}

/**
 * @param {MouseEvent} event
 * @param {string} selector
 * @returns {Element | null} The clicked link, unless the browser is to open it elsewhere.
 */
function interceptLink(event, selector) {
  const link = /** @type {Element} */ (event.target).closest(selector);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return null;
  event.preventDefault();
  return link;
}

/**
 * Open the current page with the parameters in a link's `data-query`, in a new history entry.
 * @param {MouseEvent} event
 */
function followQueryLink(event) {
  const query = interceptLink(event, "a[data-query]")?.getAttribute("data-query");
  if (!query) return;
  queue.scheduleNavigation(() => {
    const { url, clientState } = navigation.getPageState();
    showPage({ url: navigation.mergeQuery(url, query), clientState }, "push");
    scrollTo(0, 0);
  });
}

/** @param {MouseEvent} event */
function followResumeLink(event) {
  const link = interceptLink(event, "a[data-resume]");
  if (!link) return;
  const scope = /** @type {navigation.ResumeScope} */ (link.getAttribute("data-resume"));
  const href = link.getAttribute("href") ?? "/";
  queue.scheduleNavigation(() => loadDocument(navigation.resolveResumeLink(href, scope)));
}

/** @param {MouseEvent} event */
function sendClickedAction({ target }) {
  const element = /** @type {Element} */ (target).closest("[data-action]");
  const json = element?.getAttribute("data-action");
  if (json) sendAction(JSON.parse(json));
}

function sendFirstRequest() {
  const saved = outbox.loadBacklog(navigation.getPageUrl().pathname);
  if (!saved) return refreshPage();
  navigation.setPageState(saved.pageState, { history: "replace" });
  queue.resumeBacklog(saved.backlog);
}

/** @returns {() => void} The function that removes the event listeners. */
function startTransport() {
  const controller = new AbortController();
  const { signal } = controller;
  trackFocus(signal);
  guardDoubleClicks(signal);
  document.addEventListener("click", sendClickedAction, { signal });
  document.addEventListener("click", followResumeLink, { signal });
  document.addEventListener("click", followQueryLink, { signal });
  addEventListener("popstate", showHistoryEntry, { signal });
  addEventListener("beforeunload", navigation.flushHistory, { signal });
  // A page restored from the back-forward cache may be out of date.
  addEventListener("pageshow", ({ persisted }) => persisted && refreshPage(), { signal });
  setTimeout(sendFirstRequest);
  return () => {
    controller.abort();
    reportPageError(new Error("Transport was unmounted, so no further action can be sent."));
  };
}

/**
 * The Dash component whose `request` prop is the callback's input, and `response` its output.
 * @param {{response?: TransportResponse, setProps: SetProps}} props
 */
export function Transport({ response, setProps }) {
  const isLoading = dash_component_api.useDashContext().useLoading();
  setTransportProps = setProps;
  React.useEffect(startTransport, []);
  React.useEffect(() => {
    if (response) queue.handleResponse(response);
  }, [response]);
  // Dash reports no error: a request has failed if loading ends while it is still in flight.
  React.useEffect(() => {
    queue.scheduleRetry(isLoading ? REQUEST_TIMEOUT_MS : RETRY_DELAY_MS);
  }, [isLoading]);
  return null;
}
