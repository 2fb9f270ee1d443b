// Where boxes, cutoffs and samples are, in pixels from the top left corner of the axes.
import { clamp } from "../plot.js";

/** @import { Cloud, Interval, Tree } from "./tree.js" */

/**
 * @typedef {object} Scale A log's axis, from `encode_frame`.
 * @property {string} name
 * @property {string} title
 * @property {string} unit
 * @property {number} low
 * @property {number} high
 * @property {number} decimals The most that a threshold can have.
 * @property {number} dragDecimals
 * @property {number} keyboardStep
 */

/** @typedef {Scale & import("../plot.js").PixelAxis} Axis */
/** @typedef {{left: number, top: number, width: number, height: number}} Rectangle */

/**
 * @typedef {object} Box A node's part of the view.
 * @property {number} node
 * @property {string} path
 * @property {Interval[]} bounds
 * @property {Rectangle} rectangle
 * @property {Line} [line] Absent for a leaf.
 */

/**
 * @typedef {object} Line A split's line, as a rectangle with no width (x) or no height (y).
 * @property {number} feature
 * @property {number} threshold
 * @property {Rectangle} rectangle Clamped to the box.
 * @property {-1 | 0 | 1} overflow Negative if the line is left of or above the visible box, and
 *   positive if it is right of or below it.
 */

/**
 * Return the visible part of `bounds`, which has no area if they are empty or out of view.
 * @param {Interval[]} bounds
 * @param {Axis[]} axes
 * @returns {Rectangle}
 */
export function projectBounds(bounds, axes) {
  const [[left, right], [top, bottom]] = axes.map((axis, feature) => {
    const [low, high] = bounds[feature];
    const pixels = [low, Math.max(low, high)].map((value) =>
      clamp(axis.toPixel(value), 0, axis.length),
    );
    return axis.isReversed ? pixels.reverse() : pixels;
  });
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * @param {Rectangle} box
 * @param {number} feature
 * @param {number} threshold
 * @param {Axis[]} axes
 * @returns {Line}
 */
export function projectLine(box, feature, threshold, axes) {
  const pixel = axes[feature].toPixel(threshold);
  const [start, size] = feature ? [box.top, box.height] : [box.left, box.width];
  const position = clamp(pixel, start, start + size);
  const overflow = Math.abs(pixel - position) < 0.5 ? 0 : pixel < position ? -1 : 1;
  const extent = feature ? { top: position, height: 0 } : { left: position, width: 0 };
  return { feature, threshold, overflow, rectangle: { ...box, ...extent } };
}

/**
 * Return the boxes of `tree` truncated to `depth`, in preorder.
 * @param {Tree} tree
 * @param {Axis[]} axes
 * @param {number} depth
 * @param {number} minSize Omit each box that is narrower or shorter, with its descendants.
 */
export function listBoxes(tree, axes, depth, minSize = 0) {
  /** @type {Box[]} */
  const boxes = [];
  /** @type {{node: number, path: string, bounds: Interval[]}[]} */
  const stack = [{ node: 0, path: "", bounds: [0, 1].map(() => [-Infinity, Infinity]) }];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const { node, path, bounds } = entry;
    const rectangle = projectBounds(bounds, axes);
    if (Math.min(rectangle.width, rectangle.height) < minSize) continue;
    if (!tree.left[node] || path.length >= depth) {
      boxes.push({ ...entry, rectangle });
      continue;
    }
    const [child, feature, threshold] = [tree.left[node], tree.feature[node], tree.threshold[node]];
    boxes.push({ ...entry, rectangle, line: projectLine(rectangle, feature, threshold, axes) });
    const [low, high] = bounds[feature];
    const leftBounds = bounds.with(feature, [low, Math.min(high, threshold)]);
    const rightBounds = bounds.with(feature, [Math.max(low, threshold), high]);
    stack.push({ node: child + 1, path: `${path}n`, bounds: rightBounds });
    stack.push({ node: child, path: `${path}y`, bounds: leftBounds });
  }
  return boxes;
}

/** @typedef {{indices: Int32Array, x: Float32Array, y: Float32Array}} Points */

/**
 * Return the samples of `cloud` that are in view: their indices, and their pixels in that order.
 * @param {Cloud | undefined} cloud
 * @param {Axis[]} axes
 * @returns {Points}
 */
export function projectPoints(cloud, [xAxis, yAxis]) {
  const [xTicks, yTicks] = cloud?.ticks ?? [[], []];
  const [xFactor, yFactor] = [10 ** xAxis.decimals, 10 ** yAxis.decimals];
  const indices = new Int32Array(xTicks.length);
  const [x, y] = [new Float32Array(xTicks.length), new Float32Array(xTicks.length)];
  let count = 0;
  for (let index = 0; index < xTicks.length; index++) {
    indices[count] = index;
    x[count] = xAxis.toPixel(xTicks[index] / xFactor);
    y[count] = yAxis.toPixel(yTicks[index] / yFactor);
    const isInView =
      x[count] >= 0 && x[count] <= xAxis.length && y[count] >= 0 && y[count] <= yAxis.length;
    if (isInView) count++;
  }
  return { indices: indices.subarray(0, count), x: x.subarray(0, count), y: y.subarray(0, count) };
}

/**
 * Return the area that two rectangles share, after `first` has grown by `margin` on each side.
 * @param {Rectangle} first
 * @param {Rectangle} second
 */
export function computeOverlap(first, second, margin = 0) {
  const width =
    Math.min(first.left + first.width + margin, second.left + second.width) -
    Math.max(first.left - margin, second.left);
  const height =
    Math.min(first.top + first.height + margin, second.top + second.height) -
    Math.max(first.top - margin, second.top);
  return Math.max(width, 0) * Math.max(height, 0);
}
