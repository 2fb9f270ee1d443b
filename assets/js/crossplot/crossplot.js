// The crossplot. Plotly draws the axes and does the zooming; boxes, points and cutoffs lie on top.
import { redoEdit, selectPoint, showNotice, undoEdit } from "../actions.js";
import { getPointerOffset, useSize } from "../plot.js";
import { getValue, IS_DRAGGING, setDraft, setValue, useStoreValue } from "../store.js";
import { sendAction } from "../transport.js";
import { useSplitAnimation } from "./animation.js";
import { Canvases } from "./canvases.js";
import { formatPercent } from "./format.js";
import { useFrame } from "./frame.js";
import { listBoxes, projectPoints } from "./geometry.js";
import { MOVES } from "./handle.js";
import {
  setDraftSelection,
  setHoveredNode,
  togglePinnedNode,
  useSelectedPath,
} from "./highlight.js";
import { EDITOR } from "./node_tools.js";
import { Overlay, renderGuide } from "./overlay.js";
import { createCoverage } from "./placement.js";
import { applyMoves, decodeCloud, decodeTree, findPointPath } from "./tree.js";

/** @import { Frame } from "./frame.js" */
/** @import { Axis } from "./geometry.js" */
/** @import { Display, DisplayOptions, GroupPayload } from "./point_display.js" */
/** @import { Cloud as CloudData, Tree } from "./tree.js" */

/**
 * @typedef {object} View
 * @property {string} cloud The name of the `Cloud` to draw.
 * @property {import("./labels.js").EditLimits} [editable]
 * @property {string | null} [selected] A path.
 * @property {number} [depth]
 * @property {string} [signal] The store key of a depth that overrides `depth`.
 * @property {number} [unlimited] The depth that means no limit.
 * @property {boolean} [errors] Whether misclassified samples stand out.
 * @property {boolean} [lines] False hides the cutoffs.
 * @property {number} [strength] The opacity of every tint.
 * @property {import("./overlay.js").GuideLine[]} [guides]
 * @property {number[]} [ring] A point to circle.
 * @property {unknown} [animate] Each new truthy value draws the cutoffs one at a time.
 * @property {boolean} [mark_small_leaves]
 */

/** @typedef {{id: string, side?: string, label: string, frame: Frame, tree?: object, view: View}} CrossplotProps */

const h = React.createElement;
const MAX_CLICK_DISTANCE = 6;
const CREATE_DISPLAY = "create display";

/**
 * Samples that any crossplot on the page can draw, so that they are sent once.
 * @param {{name: string, samples?: object, display?: DisplayOptions, groups?: GroupPayload}} props
 */
export function Cloud({ name, samples, display, groups }) {
  React.useLayoutEffect(() => {
    setValue(`cloud ${name}`, samples ? decodeCloud(samples) : undefined);
  }, [name, samples]);
  const createDisplay = /** @type {Function | undefined} */ (useStoreValue(CREATE_DISPLAY));
  React.useLayoutEffect(() => {
    setValue(`display ${name}`, display && createDisplay?.(display, groups));
    if (!display || createDisplay) return;
    import("./point_display.js").then(
      (module) => setValue(CREATE_DISPLAY, module.createDisplay),
      () => sendAction(showNotice("The points' colours did not load. Reload the page.")),
    );
  }, [name, display, groups, createDisplay]);
  return null;
}

/**
 * A React hook that returns the samples of a `Cloud`.
 * @param {string} name
 * @param {Frame} frame For a moment, a new field's samples may meet the old one's palette.
 */
function useCloud(name, { palette }) {
  const cloud = /** @type {CloudData | undefined} */ (useStoreValue(`cloud ${name}`));
  return cloud && cloud.faciesCount <= palette.length ? cloud : undefined;
}

/**
 * A React hook that returns the decoded tree, with any moves that the server has not confirmed.
 * @param {CrossplotProps} props
 */
function useTree({ frame, tree: payload, view }) {
  const [training, validation] = [useCloud("training", frame), useCloud("validation", frame)];
  const moves = /** @type {Record<string, number> | undefined} */ (
    useStoreValue(view.editable && MOVES)
  );
  const confirmedTree = React.useMemo(() => (payload ? decodeTree(payload) : undefined), [payload]);
  const tree = React.useMemo(() => {
    if (confirmedTree?.facies.some((facies) => facies >= frame.palette.length)) return undefined;
    if (!confirmedTree || !moves || !training) return confirmedTree;
    return applyMoves(confirmedTree, moves, frame.scales, { training, validation });
  }, [confirmedTree, frame, moves, training, validation]);
  React.useLayoutEffect(() => {
    if (tree?.score === undefined) return;
    setDraft("live score", `${training?.isComplete ? "" : "≈"}${formatPercent(tree.score)}`);
  }, [tree]);
  return tree;
}

/**
 * Send an undo for Ctrl+Z, and a redo for Ctrl+Shift+Z or Ctrl+Y. A text box keeps its own.
 * @param {KeyboardEvent} event
 */
function handleHistoryKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  const target = /** @type {Element} */ (event.target);
  if (target.matches("textarea, input[type=text]:not([data-key='cutoff value'])")) return;
  if (getValue(IS_DRAGGING)) return;
  event.preventDefault();
  sendAction(key === "y" || event.shiftKey ? redoEdit() : undoEdit());
}

/**
 * @param {Tree} tree The tree that has been drawn so far, in which `node` is a leaf.
 * @param {Tree} fullTree
 * @param {number} node
 * @param {Axis[]} axes
 * @param {number | undefined} durationMs
 */
function renderGrowingCutoff(tree, fullTree, node, axes, durationMs) {
  const nextTree = { ...tree, left: tree.left.with(node, fullTree.left[node]) };
  const line = listBoxes(nextTree, axes, Infinity).find((box) => box.node === node)?.line;
  if (!line || line.overflow) return null;
  const style = { ...line.rectangle, animationDuration: `${durationMs}ms` };
  return h("div", { key: node, className: `growing-cutoff growing-${"xy"[line.feature]}`, style });
}

/**
 * @param {Axis[]} axes
 * @param {number[]} point
 */
function renderRing(axes, point) {
  const [left, top] = axes.map((axis, feature) => axis.toPixel(point[feature]));
  const isInView = left >= 0 && left <= axes[0].length && top >= 0 && top <= axes[1].length;
  return isInView && h("div", { className: "ring", style: { left, top } });
}

/** @param {CrossplotProps} props */
function FilledCrossplot(props) {
  const { id, side, label, frame, view } = props;
  const { palette, scales, isZoomed } = frame;
  const treeName = side ?? id;
  const boardRef = React.useRef(/** @type {HTMLDivElement | null} */ (null));
  const plotRef = React.useRef(null);
  const geometry = useFrame(plotRef, frame, useSize(boardRef));
  const axes = geometry?.axes;
  const cloud = useCloud(view.cloud, frame);
  const display = /** @type {Display | undefined} */ (useStoreValue(`display ${view.cloud}`));
  const lines = React.useMemo(() => axes && display?.renderLines(axes), [axes, display]);
  const depthOption = /** @type {number | undefined} */ (useStoreValue(view.signal)) ?? view.depth;
  const depth = depthOption == null || depthOption === view.unlimited ? Infinity : depthOption;
  const fullTree = useTree(props);
  const { drawnTree: tree, nextSplit, stepMs } = useSplitAnimation(fullTree, depth, view.animate);
  const selectedPath = useSelectedPath(side ? treeName : "", view.selected);
  const samples = React.useMemo(() => {
    if (!axes) return undefined;
    let points = projectPoints(cloud, axes);
    if (cloud && display) points = display.filterPoints(points, cloud, palette);
    return { points, coverage: createCoverage(points, axes[0].length, axes[1].length) };
  }, [axes, cloud, display]);

  const editLimits = view.editable;
  React.useLayoutEffect(() => {
    if (editLimits && tree) setValue(EDITOR, { tree, scales, editLimits, selectedPath });
  }, [tree, scales, editLimits, selectedPath]);
  React.useEffect(() => {
    if (!editLimits) return;
    document.addEventListener("keydown", handleHistoryKey);
    return () => document.removeEventListener("keydown", handleHistoryKey);
  }, [Boolean(editLimits)]);

  /**
   * Return the values at the pointer and the leaf that contains them, if it is inside the axes.
   * @param {{clientX: number, clientY: number}} event
   */
  function locatePointer(event) {
    const board = boardRef.current;
    if (!axes || !board) return undefined;
    const pixels = axes.map((axis, feature) =>
      getPointerOffset(event, board, feature ? "y" : "x", axis),
    );
    if (pixels.some((pixel, feature) => pixel < 0 || pixel > axes[feature].length))
      return undefined;
    const point = axes.map((axis, feature) => axis.toValue(pixels[feature]));
    return { point, node: tree && { side: treeName, path: findPointPath(tree, point, depth) } };
  }

  /** @param {React.PointerEvent} event */
  function updateHover(event) {
    if (event.pointerType === "touch" || event.buttons) return;
    const isOnControl = /** @type {Element} */ (event.target).closest(".pill, .remove-cutoff");
    setHoveredNode(isOnControl ? undefined : locatePointer(event)?.node);
  }

  /** @param {React.PointerEvent} press */
  function startClick(press) {
    if (press.button || /** @type {Element} */ (press.target).closest("button")) return;
    // Plotly cancels the press, which would leave a typed value uncommitted.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    // Plotly also covers the page until the release, so the board gets no click event.
    const controller = new AbortController();
    /** @param {PointerEvent} release */
    function endClick(release) {
      controller.abort();
      const distance = Math.hypot(release.clientX - press.clientX, release.clientY - press.clientY);
      const target = locatePointer(release);
      if (release.type === "pointercancel" || distance > MAX_CLICK_DISTANCE || !target) return;
      if (target.node && release.pointerType !== "mouse") togglePinnedNode(target.node);
      else setHoveredNode(target.node);
      if (target.node && editLimits) setDraftSelection(target.node);
      if (side) sendAction(selectPoint(side, target.point[0], target.point[1]));
    }
    addEventListener("pointerup", endClick, { signal: controller.signal });
    addEventListener("pointercancel", endClick, { signal: controller.signal });
  }

  function renderArea() {
    if (!geometry || !axes || !samples) return null;
    const [x, y] = axes;
    const style = { left: x.start, top: y.start, width: x.length, height: y.length };
    const { points, coverage } = samples;
    const scene = { ...geometry, depth, palette, coverage, selectedPath, editLimits, isZoomed };
    return h(
      "div",
      {
        className: "area",
        style: { ...style, fontSize: geometry.font.size },
        "data-testid": `crossplot-${treeName}`,
      },
      h(Canvases, { axes, palette, points, cloud, tree, depth, view, display }),
      lines,
      view.guides?.map((guide, index) => renderGuide(guide, index, axes)),
      tree &&
        h(Overlay, { scene: { ...scene, tree, side: treeName, isSelectable: Boolean(side) } }),
      tree &&
        fullTree &&
        nextSplit !== undefined &&
        renderGrowingCutoff(tree, fullTree, nextSplit, axes, stepMs),
      view.ring && renderRing(axes, view.ring),
    );
  }

  return h(
    "div",
    {
      ref: boardRef,
      id,
      className: "board",
      role: "group",
      "aria-label": label,
      "data-side": side,
      "data-panel": "",
      "data-drawing": nextSplit === undefined ? undefined : "",
      onPointerDown: startClick,
      onPointerMove: updateHover,
      onPointerLeave: () => setHoveredNode(undefined),
    },
    h("div", { ref: plotRef, className: "plot", "aria-hidden": true }),
    renderArea(),
  );
}

/**
 * A page may place a board before it has anything to put on it.
 * @param {CrossplotProps} props
 */
export const Crossplot = (props) =>
  props.frame && props.view ? h(FilledCrossplot, props) : h("div", { className: "board" });
