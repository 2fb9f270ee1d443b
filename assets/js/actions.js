// The server actions that JavaScript creates. Only this file and action_kinds.js name action types,
// so that a Python test can check each one against the action registry.

/** @typedef {{type: string, [argument: string]: unknown}} Action */

/**
 * @param {string} path The split's path from the root: "y" for each left branch, "n" for each right.
 * @param {number} value The new threshold.
 * @param {string} [cutoffs] The layout on screen. If `path` is stale, the server refuses the edit.
 * @returns {Action}
 */
export const moveCutoff = (path, value, cutoffs) => ({ type: "move_cutoff", path, value, cutoffs });

/**
 * @param {string | null} path A leaf, or null for the one with most errors.
 * @param {number | null} feature 0 for x, 1 for y, or null for the one that its parent lacks.
 * @param {string} [cutoffs]
 * @returns {Action}
 */
export function addCutoff(path, feature, cutoffs) {
  return { type: "add_cutoff", path, feature, cutoffs };
}

/**
 * @param {string} path
 * @param {string} [cutoffs]
 * @returns {Action}
 */
export const removeCutoff = (path, cutoffs) => ({ type: "remove_cutoff", path, cutoffs });

/**
 * @param {string} path
 * @param {string} [cutoffs]
 * @returns {Action}
 */
export const switchCutoffLog = (path, cutoffs) => ({ type: "switch_cutoff_log", path, cutoffs });

/** @returns {Action} */
export const undoEdit = () => ({ type: "undo_edit" });

/** @returns {Action} */
export const redoEdit = () => ({ type: "redo_edit" });

/**
 * @param {string} side The crossplot whose tree contains the node.
 * @param {string} path
 * @returns {Action}
 */
export const selectNode = (side, path) => ({ type: "select_node", side, path });

/**
 * @param {string} side The crossplot that was clicked.
 * @param {number} x In the unit of the x log.
 * @param {number} y In the unit of the y log.
 * @returns {Action}
 */
export const selectPoint = (side, x, y) => ({ type: "select_point", side, x, y });

/**
 * @param {number[]} window The minimum and maximum of x, then of y.
 * @returns {Action}
 */
export const setZoom = (window) => ({ type: "set_zoom", window });

/**
 * @param {string} message
 * @returns {Action}
 */
export const showNotice = (message) => ({ type: "show_notice", message });
