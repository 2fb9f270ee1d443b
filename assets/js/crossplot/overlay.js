// The elements on top of a crossplot's canvases: cutoffs, labels, buttons and outlines.
import { addCutoff, selectNode } from "../actions.js";
import { clamp } from "../plot.js";
import { useStoreValue } from "../store.js";
import { sendAction } from "../transport.js";
import { renderFaciesLabel } from "./facies.js";
import { formatConditions } from "./format.js";
import { listBoxes, projectBounds } from "./geometry.js";
import { DRAGGED_PATH, Handle } from "./handle.js";
import { setDraftSelection, setHoveredNode } from "./highlight.js";
import { createLabels } from "./labels.js";
import { placeLabels } from "./placement.js";
import { RuleCard } from "./rule_card.js";
import { resolvePath } from "./tree.js";

/** @import { Axis, Rectangle } from "./geometry.js" */
/** @import { EditLimits, Label } from "./labels.js" */
/** @import { Coverage, Placements } from "./placement.js" */
/** @import { Facies } from "./tints.js" */
/** @import { Tree } from "./tree.js" */

/**
 * @typedef {object} Scene
 * @property {string} side Identifies the tree among those on the page.
 * @property {boolean} isSelectable
 * @property {Tree} tree
 * @property {number} depth
 * @property {Axis[]} axes
 * @property {Facies[]} palette
 * @property {Rectangle} limits The area for labels.
 * @property {Rectangle} cardLimits The area for the rule card.
 * @property {Coverage} coverage
 * @property {{family: string, size: number}} font
 * @property {string | null} selectedPath
 * @property {EditLimits} [editLimits]
 * @property {boolean} isZoomed
 */

const h = React.createElement;
// A smaller box has no space for a label. An editable tree is small, and is listed whole.
const MIN_LABELLED_BOX_SIZE = 14;
const textContext = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d")
);

/**
 * Return the path of the leaf after (`direction` 1) or before (-1) the one at `path`, cyclically.
 * @param {Scene} scene
 * @param {string} path
 * @param {number} direction
 */
function findAdjacentLeaf({ tree, depth }, path, direction) {
  const [near, far] = direction > 0 ? "yn" : "ny";
  const index = path.lastIndexOf(near);
  const sibling = index < 0 ? "" : path.slice(0, index) + far;
  return resolvePath(tree, sibling + near.repeat(tree.left.length), depth).path;
}

/**
 * The one tab stop for all the boxes of a tree. The arrow keys move it from leaf to leaf.
 * @param {{scene: Scene, path: string, setPath: (path: string) => void, cursorRef: React.Ref<HTMLButtonElement>}} props
 */
function BoxCursor({ scene, path, setPath, cursorRef }) {
  const { side, tree, depth, axes, palette, isSelectable } = scene;
  const leaf = resolvePath(tree, path + "y".repeat(64), depth);
  const [hasFocus, setHasFocus] = React.useState(false);
  React.useLayoutEffect(() => {
    if (!hasFocus) return;
    setHoveredNode({ side, path: leaf.path });
    return () => setHoveredNode(undefined);
  }, [hasFocus, side, leaf.path]);

  /** @param {React.KeyboardEvent} event */
  function handleKey(event) {
    const direction = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    setPath(findAdjacentLeaf(scene, leaf.path, direction));
  }
  function selectLeaf() {
    if (!isSelectable) return;
    setDraftSelection({ side, path: leaf.path });
    sendAction(selectNode(side, leaf.path));
  }
  const premise = formatConditions(leaf.bounds, axes).join(" and ") || "anything";
  const { name } = palette[tree.facies[leaf.node]];
  return h("button", {
    ref: cursorRef,
    type: "button",
    className: "box-cursor",
    style: projectBounds(leaf.bounds, axes),
    "aria-label": `${name} box: ${premise}. The arrow keys go to the other boxes.`,
    "aria-describedby": hasFocus ? `${side}-rule` : undefined,
    onFocus: () => setHasFocus(true),
    onBlur: () => setHasFocus(false),
    onKeyDown: handleKey,
    onClick: selectLeaf,
  });
}

/**
 * @param {Scene} scene
 * @param {Label} label
 * @param {Rectangle} rectangle
 */
function renderLeafLabel({ tree, axes, palette }, { key, box, text, hasButtons }, rectangle) {
  const buttons = axes.map(({ name }, feature) => {
    const description = `Add a ${name} cutoff in this ${text} box`;
    const attributes = {
      key: feature,
      type: "button",
      tabIndex: -1, // the keyboard has the same buttons under the plot
      title: description,
      "aria-label": description,
      "data-action": JSON.stringify(addCutoff(box.path, feature, tree.layout)),
    };
    return h("button", attributes, `+ ${name}`);
  });
  const isUpright = !hasButtons && rectangle.height > rectangle.width;
  return h(
    "div",
    { key, className: "leaf-label", style: rectangle },
    h(
      "span",
      { className: isUpright ? "box-name upright" : "box-name" },
      renderFaciesLabel(palette[tree.facies[box.node]]),
    ),
    hasButtons && h("span", { className: "add-cutoff" }, buttons),
  );
}

/** @param {{scene: Scene}} props */
export function Overlay({ scene }) {
  const { tree, depth, axes, palette, font, editLimits, selectedPath } = scene;
  const draggedPath = /** @type {string | undefined} */ (useStoreValue(editLimits && DRAGGED_PATH));
  const placementsRef = React.useRef(/** @type {Placements} */ (new Map()));
  const cursorRef = React.useRef(/** @type {HTMLButtonElement | null} */ (null));
  const [cursorPath, setCursorPath] = React.useState("");

  const boxes = listBoxes(tree, axes, depth, editLimits ? 0 : MIN_LABELLED_BOX_SIZE);
  textContext.font = `600 ${font.size}px ${font.family}`;
  const labels = createLabels(boxes, {
    ...scene,
    draggedPath,
    fontSize: font.size,
    // Labels have tabular figures, so a value that changes keeps its width.
    measureText: (text) => Math.ceil(textContext.measureText(text.replace(/\d/g, "0")).width),
    getName: (node) => palette[tree.facies[node]].name,
  });
  const placements = placeLabels(labels, scene.coverage, placementsRef.current);
  placementsRef.current = placements;

  /** @param {string} path */
  function focusBox(path) {
    setCursorPath(path);
    cursorRef.current?.focus({ preventScroll: true });
  }
  const splitNodes = boxes.flatMap(({ line, node }) => (line ? node : [])).sort((a, b) => a - b);
  /** @param {Label} label */
  function renderLabel(label) {
    const { key, box, text } = label;
    const rectangle = placements.get(key)?.rectangle;
    if (!box.line) return rectangle && renderLeafLabel(scene, label, rectangle);
    if (!editLimits)
      return rectangle && h("span", { key, className: "note", style: rectangle }, text);
    return h(Handle, {
      key,
      box,
      label,
      line: box.line,
      axis: axes[box.line.feature],
      number: splitNodes.indexOf(box.node) + 1,
      layout: tree.layout,
      labelRectangle: rectangle,
      isSelected: box.path === selectedPath,
      isZoomed: scene.isZoomed,
      onRemove: focusBox,
    });
  }

  const selected = resolvePath(tree, selectedPath ?? "", depth);
  const hasOutline = selected.node > 0 && (selected.isLeaf || !editLimits);
  const hasRules = "training" in tree.counts;
  return h(
    React.Fragment,
    null,
    hasRules && h(BoxCursor, { scene, path: cursorPath, setPath: setCursorPath, cursorRef }),
    hasOutline &&
      h("div", { className: "selected-box", style: projectBounds(selected.bounds, axes) }),
    labels.toSorted((a, b) => boxes.indexOf(a.box) - boxes.indexOf(b.box)).map(renderLabel),
    hasRules &&
      h(RuleCard, { scene, labels: [...placements.values()].map(({ rectangle }) => rectangle) }),
  );
}

/** @typedef {[feature: number, threshold: number, low: number, high: number, className: string]} GuideLine */

/**
 * @param {GuideLine} guide
 * @param {number} key
 * @param {Axis[]} axes
 */
export function renderGuide([feature, threshold, low, high, className], key, axes) {
  const [axis, otherAxis] = [axes[feature], axes[1 - feature]];
  const pixel = axis.toPixel(threshold);
  if (pixel < 0 || pixel > axis.length) return null;
  const ends = [low, high].map((end) => clamp(otherAxis.toPixel(end), 0, otherAxis.length));
  const [start, length] = [Math.min(...ends), Math.abs(ends[1] - ends[0])];
  const style = feature
    ? { top: pixel, left: start, width: length }
    : { left: pixel, top: start, height: length };
  return h("div", { key, className: `guide guide-${"xy"[feature]} ${className}`, style });
}
