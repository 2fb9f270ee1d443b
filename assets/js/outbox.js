// Unanswered submissions are kept in the tab's sessionStorage, so that a reload sends them again.
import { EDIT_TYPES, SUBMISSION_TYPES } from "./action_kinds.js";

/** @import { Action } from "./actions.js" */
/** @import { PageState } from "./navigation.js" */

/** @typedef {{idempotency_key: string, actions: Action[]}} Batch */

/**
 * @typedef {object} Backlog The actions that the server has not answered.
 * @property {Batch | null} batch Has been sent, so it may have taken effect. It keeps its key.
 * @property {Action[]} queuedActions
 */

/** @param {Action} action */
const isSubmission = ({ type }) => SUBMISSION_TYPES.has(type);

/** @param {Action} action */
const isEdit = ({ type }) => EDIT_TYPES.has(type);

/**
 * @param {Backlog} backlog
 * @returns {{hasSubmission: boolean, hasLaterEdit: boolean}} A later edit is one that no
 *   submission follows.
 */
export function summarizeBacklog({ batch, queuedActions }) {
  const actions = [...(batch?.actions ?? []), ...queuedActions];
  const submissionIndex = actions.findLastIndex(isSubmission);
  return {
    hasSubmission: submissionIndex >= 0,
    hasLaterEdit: actions.findLastIndex(isEdit) > submissionIndex,
  };
}

/** The backlog of each path, with the page state that its actions apply to. */
export class Outbox {
  #getStorage;

  /** @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} getStorage May throw. */
  constructor(getStorage) {
    this.#getStorage = getStorage;
  }

  /**
   * Store `backlog` if it has a submission. Otherwise delete what is stored for `path`.
   * @param {string} path
   * @param {Backlog} backlog
   * @param {PageState} pageState
   */
  saveBacklog(path, backlog, pageState) {
    try {
      const storage = this.#getStorage();
      if (summarizeBacklog(backlog).hasSubmission) {
        storage.setItem(`outbox ${path}`, JSON.stringify({ backlog, pageState }));
      } else storage.removeItem(`outbox ${path}`);
    } catch {
      // Storage is disabled or full. The queue still retries until the page is unloaded.
    }
  }

  /**
   * @param {string} path
   * @returns {{backlog: Backlog, pageState: PageState} | null}
   */
  loadBacklog(path) {
    try {
      return JSON.parse(this.#getStorage().getItem(`outbox ${path}`) ?? "null");
    } catch {
      return null;
    }
  }
}
