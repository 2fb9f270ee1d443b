// The node that is hovered, focused or tapped, which every view of its tree highlights.
import { addListener, getValue, setDraft, setValue, useStoreValue } from "../store.js";

/** @typedef {{side: string, path: string}} NodeReference */

/** The highlighted node, for the tracks: `{side, path, logs, bounds, validationCount}`. */
export const HIGHLIGHTED_BOX = "highlighted box";

const HOVERED_NODE = "hovered node";
const PINNED_NODE = "pinned node";
const SELECTED_NODE = "selected node";

/** @param {string} key */
const getNode = (key) => /** @type {NodeReference | undefined} */ (getValue(key));

const getHighlightedNode = () => getNode(HOVERED_NODE) ?? getNode(PINNED_NODE);

/**
 * @param {NodeReference | undefined} first
 * @param {NodeReference | undefined} second
 */
const isSameNode = (first, second) => first?.side === second?.side && first?.path === second?.path;

/** @param {NodeReference} [node] */
export function setHoveredNode(node) {
  if (!isSameNode(node, getNode(HOVERED_NODE))) setValue(HOVERED_NODE, node);
}

/**
 * Keep `node` highlighted without a pointer on it. A second call with the same node ends that.
 * @param {NodeReference} node
 */
export function togglePinnedNode(node) {
  setValue(PINNED_NODE, isSameNode(node, getNode(PINNED_NODE)) ? undefined : node);
}

export function clearHighlight() {
  setValue(HOVERED_NODE, undefined);
  setValue(PINNED_NODE, undefined);
}

/**
 * A React hook that returns the highlighted path, if it is in the tree of `side`.
 * @param {string} side
 */
export const useHighlightedPath = (side) =>
  React.useSyncExternalStore(addListener, () => {
    const node = getHighlightedNode();
    return node?.side === side ? node.path : undefined;
  });

/**
 * Show `node` as selected until the server has answered, so that the next action has its target.
 * @param {NodeReference} node
 */
export const setDraftSelection = (node) => setDraft(SELECTED_NODE, node);

/**
 * A React hook that returns the selected path in the tree of `side`, or null.
 * @param {string} side
 * @param {string | null | undefined} confirmedPath The selection that the server last sent.
 */
export function useSelectedPath(side, confirmedPath) {
  const draft = /** @type {NodeReference | undefined} */ (useStoreValue(SELECTED_NODE));
  if (!draft) return confirmedPath ?? null;
  return draft.side === side ? draft.path : null;
}

/**
 * Return the node of the closest element that has `data-node="side:path"`.
 * @param {EventTarget | null} target
 */
function findNodeReference(target) {
  const element = target instanceof Element ? target.closest("[data-node]") : null;
  const [side, path] = element?.getAttribute("data-node")?.split(":") ?? [];
  return side ? { side, path } : undefined;
}

/**
 * Whether the nodes are in one tree, and either contains the other.
 * @param {NodeReference | undefined} first
 * @param {NodeReference | undefined} second
 */
function sharesSamples(first, second) {
  if (!first || first.side !== second?.side) return false;
  return first.path.startsWith(second.path) || second.path.startsWith(first.path);
}

/** Link every element that has `data-node` to the highlight. Call once. */
export function trackHighlight() {
  /** @type {NodeReference | undefined} */
  let markedNode;
  addListener(() => {
    if (markedNode === getHighlightedNode()) return;
    markedNode = getHighlightedNode();
    for (const element of document.querySelectorAll(".rule-row[data-node]")) {
      const isMarked = sharesSamples(findNodeReference(element), markedNode);
      element.toggleAttribute("data-highlighted", isMarked);
    }
  });
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const node = findNodeReference(target);
      if (node || !(/** @type {Element} */ (target).closest(".board"))) setHoveredNode(node);
    });
  }
  document.addEventListener("pointerdown", ({ target }) => {
    const element = /** @type {Element} */ (target);
    if (element.closest("[data-action]") || !element.closest(".board")) {
      setValue(PINNED_NODE, undefined);
    }
  });
  document.addEventListener("click", ({ target }) => {
    const node = findNodeReference(target);
    if (node) setDraftSelection(node);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && clearHighlight());
}
