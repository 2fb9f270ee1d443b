// Choose positions for labels that hide few samples and never overlap each other.
import { clamp } from "../plot.js";
import { computeOverlap } from "./geometry.js";

/** @import { Line, Points, Rectangle } from "./geometry.js" */

/** @typedef {(rectangle: Rectangle) => number} Coverage Samples under it, per thousand in view. */
/** @typedef {Rectangle & {cost: number}} Candidate Costs are in the unit of a `Coverage`. */

/**
 * @typedef {object} LabelRequest
 * @property {string} key
 * @property {Candidate[]} candidates
 * @property {number} maxCoverage The label is omitted rather than hide more samples.
 * @property {number} inertia The cost of leaving the candidate that it had before.
 */

/** @typedef {Map<string, {rectangle: Rectangle, index: number}>} Placements By request key. */

const CELL_SIZE = 4;
const LABEL_GAP = 2;
const LINE_CROSSING_COST = 8;
const OFFSET_COST = 3;
const LINE_FRACTIONS = Array.from({ length: 17 }, (_, index) => index / 16);
const BOX_FRACTIONS = [0.5, 0.3, 0.7, 0.12, 0.88, 0, 1];

/**
 * Return the coverage function of `points`, which reads a summed-area table.
 * @param {Points} points
 * @param {number} width
 * @param {number} height
 * @returns {Coverage}
 */
export function createCoverage({ x, y }, width, height) {
  const [columns, rows] = [width, height].map((size) => Math.floor(size / CELL_SIZE) + 2);
  const sums = new Int32Array(columns * rows);
  for (let index = 0; index < x.length; index++) {
    sums[(((y[index] / CELL_SIZE) | 0) + 1) * columns + ((x[index] / CELL_SIZE) | 0) + 1]++;
  }
  for (let row = 1; row < rows; row++) {
    for (let cell = row * columns + 1; cell < (row + 1) * columns; cell++) {
      sums[cell] += sums[cell - 1] + sums[cell - columns] - sums[cell - columns - 1];
    }
  }
  return (rectangle) => {
    const left = clamp(Math.floor(rectangle.left / CELL_SIZE), 0, columns - 1);
    const right = clamp(Math.ceil((rectangle.left + rectangle.width) / CELL_SIZE), 0, columns - 1);
    const top = clamp(Math.floor(rectangle.top / CELL_SIZE), 0, rows - 1) * columns;
    const bottom =
      clamp(Math.ceil((rectangle.top + rectangle.height) / CELL_SIZE), 0, rows - 1) * columns;
    const count = sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
    return (1000 * count) / Math.max(x.length, 1);
  };
}

/**
 * Return positions on `line`, or touching it. The top margin is best, if the line reaches it.
 * The left margin belongs to the y axis' tick labels and title.
 * @param {Line} line
 * @param {{width: number, height: number, anchor: number}} size `anchor` is the distance from the
 *   label's left edge to the point that lies on a vertical line.
 * @param {Rectangle} limits The area for labels. It extends into the margins.
 * @param {Line[]} lines A position that covers another of these costs more.
 * @returns {Candidate[]}
 */
export function listLineCandidates(line, { width, height, anchor }, limits, lines) {
  const { left, top, width: lineWidth, height: lineHeight } = line.rectangle;
  const positions = LINE_FRACTIONS.map((fraction) => {
    /** @type {(length: number, size: number) => number} */
    const getOffset = (length, size) =>
      length < size + 16 ? (length - size) / 2 : 8 + fraction * (length - size - 16);
    return line.feature
      ? { left: left + getOffset(lineWidth, width), top: top - height / 2, cost: 1.5 - fraction }
      : { left: left - anchor, top: top + getOffset(lineHeight, height), cost: 0.5 + fraction };
  });
  if (!line.feature && top < 1 && limits.top <= -height) {
    positions.push({ left: left - anchor, top: -height, cost: -3 });
  }
  if (line.feature && left + lineWidth > limits.left + limits.width - 30) {
    positions.push({ left: Infinity, top: top - height / 2, cost: 0.4 });
  }
  if (line.feature) {
    positions.push({ left, top: top - height / 2, cost: 0.4 });
    const offsetPositions = positions.flatMap((position) =>
      [top - height, top].map((edge) => ({
        ...position,
        top: edge,
        cost: position.cost + OFFSET_COST,
      })),
    );
    positions.push(...offsetPositions);
  }
  return positions.map((position) => {
    const minLeft = position.top === -height && !line.feature ? limits.left : 0;
    const candidate = {
      left: clamp(position.left, minLeft, limits.left + limits.width - width),
      top: clamp(position.top, limits.top, limits.top + limits.height - height),
      width,
      height,
      cost: position.cost,
    };
    for (const other of lines) {
      if (other !== line && computeOverlap(other.rectangle, candidate, 3)) {
        candidate.cost += LINE_CROSSING_COST;
      }
    }
    return candidate;
  });
}

/**
 * Return positions inside `box`, of which the centre is best, or none if the label does not fit.
 * @param {Rectangle} box
 * @param {number} width
 * @param {number} height
 * @returns {Candidate[]}
 */
export function listBoxCandidates(box, width, height) {
  if (box.width < width + 4 || box.height < height + 4) return [];
  /** @type {(slack: number, fraction: number) => number} */
  const getOffset = (slack, fraction) => {
    const padding = Math.min(slack / 2, 12);
    return padding + fraction * (slack - 2 * padding);
  };
  return BOX_FRACTIONS.flatMap((xFraction) =>
    BOX_FRACTIONS.map((yFraction) => ({
      left: box.left + getOffset(box.width - width, xFraction),
      top: box.top + getOffset(box.height - height, yFraction),
      width,
      height,
      cost: 2.5 * Math.hypot(xFraction - 0.5, yFraction - 0.5),
    })),
  );
}

/**
 * Give each request in turn its cheapest candidate that overlaps no earlier label.
 * @param {LabelRequest[]} requests In order of priority.
 * @param {Coverage} coverage
 * @param {Placements} previous
 * @returns {Placements}
 */
export function placeLabels(requests, coverage, previous = new Map()) {
  /** @type {Placements} */
  const placements = new Map();
  /** @type {Rectangle[]} */
  const occupied = [];
  for (const { key, candidates, maxCoverage, inertia } of requests) {
    const previousIndex = previous.get(key)?.index;
    let [bestIndex, bestCost] = [-1, Infinity];
    candidates.forEach((candidate, index) => {
      const covered = coverage(candidate);
      const cost = covered + candidate.cost - (index === previousIndex ? inertia : 0);
      if (covered > maxCoverage || cost >= bestCost) return;
      if (occupied.some((other) => computeOverlap(other, candidate, LABEL_GAP))) return;
      [bestIndex, bestCost] = [index, cost];
    });
    if (bestIndex < 0) continue;
    const { cost: _, ...rectangle } = candidates[bestIndex];
    placements.set(key, { rectangle, index: bestIndex });
    occupied.push(rectangle);
  }
  return placements;
}

/**
 * Return the position of a card next to `box`, or in an empty part of it.
 * @param {Rectangle} box
 * @param {{width: number, height: number}} size
 * @param {Rectangle} limits
 * @param {Coverage} coverage
 * @param {Rectangle[]} labels
 */
export function placeCard(box, { width, height }, limits, coverage, labels) {
  /** @type {(start: number, length: number, size: number) => number[]} */
  const listOffsets = (start, length, size) => [
    start + length + 10,
    start - size - 10,
    ...[0.5, 0, 1, 0.25, 0.75].map((fraction) => start + 10 + fraction * (length - size - 20)),
  ];
  let best = { left: 0, top: 0, cost: Infinity };
  for (const x of listOffsets(box.left, box.width, width)) {
    for (const y of listOffsets(box.top, box.height, height)) {
      const left = Math.max(Math.min(x, limits.left + limits.width - width), limits.left);
      const top = Math.max(Math.min(y, limits.top + limits.height - height), limits.top);
      const card = { left, top, width, height };
      const coveredLabels = labels.filter((label) => computeOverlap(label, card));
      const boxOverlap = computeOverlap(box, card);
      const cost =
        coverage(card) / 4 +
        (200 * boxOverlap ** 2) / Math.max(box.width * box.height, 1) ** 2 +
        15 * (1 - boxOverlap / (width * height)) +
        30 * coveredLabels.length +
        90 * coveredLabels.filter((label) => computeOverlap(label, box)).length;
      if (cost < best.cost) best = { left, top, cost };
    }
  }
  return { left: best.left, top: best.top };
}
