// Decide which labels a crossplot has: their text, their size and their priority.
import { formatRoundedCutoff, formatThreshold } from "./format.js";
import { computeOverlap } from "./geometry.js";
import { listBoxCandidates, listLineCandidates } from "./placement.js";

/** @import { Axis, Box, Rectangle } from "./geometry.js" */
/** @import { LabelRequest } from "./placement.js" */

/** @typedef {{canAdd: boolean, canRemove: boolean, maxLevels: number}} EditLimits */

/**
 * @typedef {object} LabelOptions
 * @property {Axis[]} axes
 * @property {Rectangle} limits The area for labels.
 * @property {import("./placement.js").Coverage} coverage
 * @property {number} fontSize
 * @property {(text: string) => number} measureText
 * @property {(node: number) => string} getName
 * @property {EditLimits} [editLimits] Present if the tree is editable.
 * @property {string | null} [selectedPath]
 * @property {string} [draggedPath]
 */

/** @typedef {LabelRequest & {box: Box, text: string, hasButtons: boolean}} Label */

export const BUTTON_SIZE = 24;
// Above this many cutoffs, only the selected node has buttons, and a label may be omitted.
const MAX_UNCROWDED_CUTOFFS = 7;
const MAX_CROWDED_COVERAGE = 5;
const MAX_NAME_COVERAGE = 40;
const BOX_CENTRE_COST = 10;
// On a narrower plot, only the selected cutoff has a button.
const MIN_SPACIOUS_WIDTH = 480;
const MAX_VIEWER_NAMES = 12;
const OVERFLOW_ARROWS = [
  ["← ", "", "→ "],
  ["↑ ", "", "↓ "],
];

/** @param {number} fontSize */
export const getPillHeight = (fontSize) => Math.max(Math.round(1.75 * fontSize), BUTTON_SIZE);

/**
 * @param {string} text
 * @param {string} name
 */
function splitAfterName(text, name) {
  const index = text.indexOf(name) + name.length;
  return [text.slice(0, index), text.slice(index + 1)];
}

/**
 * @param {Box[]} splits
 * @param {LabelOptions} options
 * @returns {Label[]}
 */
function createCutoffLabels(splits, options) {
  const { axes, limits, fontSize, measureText, editLimits, selectedPath, draggedPath } = options;
  const isCrowded = splits.length > MAX_UNCROWDED_CUTOFFS;
  const isSpacious = !isCrowded && axes[0].length >= MIN_SPACIOUS_WIDTH;
  const lines = splits.flatMap(({ line }) => (line && !line.overflow ? line : []));
  return splits.flatMap((box) => {
    const { line, path } = box;
    if (!line || line.rectangle.width + line.rectangle.height === 0) return [];
    if (!editLimits && (line.overflow || (isCrowded && path.length >= 2))) return [];
    const axis = axes[line.feature];
    const arrow = OVERFLOW_ARROWS[line.feature][line.overflow + 1];
    const text = editLimits
      ? `${arrow}${axis.name} ${formatThreshold(line.threshold, axis)}`
      : formatRoundedCutoff(line.threshold, axis);
    const isActive = Boolean(editLimits) && (path === selectedPath || path === draggedPath);
    const hasButtons = Boolean(editLimits?.canRemove) && (isActive || isSpacious);
    // A horizontal cutoff's label has two rows, so that it fits the end of its line.
    const rows = line.feature ? splitAfterName(text, axis.name) : [text];
    const padding = (line.feature ? 0.7 : editLimits ? 2.2 : 1.3) * fontSize;
    const textWidth = Math.max(...rows.map(measureText)) + padding;
    const rowHeight = editLimits ? getPillHeight(fontSize) : Math.round(1.6 * fontSize);
    const size = {
      width: textWidth + (hasButtons ? BUTTON_SIZE + 2 : 0),
      height: line.feature ? Math.round(2.6 * fontSize) : rowHeight,
      anchor: textWidth / 2,
    };
    return {
      key: `cutoff ${path}`,
      box,
      text: rows.join("\n"),
      hasButtons,
      candidates: listLineCandidates(line, size, limits, lines),
      maxCoverage: isCrowded && !isActive ? MAX_CROWDED_COVERAGE : Infinity,
      inertia: isActive && path === draggedPath ? 1000 : isActive && isCrowded ? 10 : 2,
    };
  });
}

/**
 * Return a leaf's label: with buttons if they fit, else the name alone, else the name upright.
 * @param {Box} box
 * @param {boolean} isCrowded
 * @param {LabelOptions} options
 * @returns {Label}
 */
function createLeafLabel(box, isCrowded, options) {
  const { axes, fontSize, measureText, getName, editLimits, selectedPath } = options;
  const text = getName(box.node);
  const [width, height] = [measureText(text) + 2.2 * fontSize, Math.round(1.5 * fontSize)];
  const isSelected = box.path === selectedPath;
  const canSplit = editLimits?.canAdd && box.path.length < editLimits.maxLevels;
  const buttonsWidth = measureText(`+ ${axes[0].name}+ ${axes[1].name}`) + 2.4 * fontSize;
  let candidates =
    canSplit && (isSelected || !isCrowded)
      ? listBoxCandidates(box.rectangle, Math.max(width, buttonsWidth), height + BUTTON_SIZE + 3)
      : [];
  if (!isSelected) {
    candidates = candidates.filter(
      (candidate) => options.coverage(candidate) <= MAX_CROWDED_COVERAGE,
    );
  }
  const hasButtons = candidates.length > 0;
  // A tap in the middle of a box should show its rule, and not press a button.
  const { left, top, width: boxWidth, height: boxHeight } = box.rectangle;
  const centre = { left: left + boxWidth / 2, top: top + boxHeight / 2, width: 0, height: 0 };
  for (const candidate of candidates) {
    if (computeOverlap(centre, candidate, 16)) candidate.cost += BOX_CENTRE_COST;
  }
  if (!candidates.length) candidates = listBoxCandidates(box.rectangle, width, height);
  if (!candidates.length) candidates = listBoxCandidates(box.rectangle, height, width);
  const maxCoverage = isCrowded ? MAX_CROWDED_COVERAGE : MAX_NAME_COVERAGE;
  return {
    key: `leaf ${box.path}`,
    box,
    text,
    hasButtons,
    candidates,
    maxCoverage: isSelected && hasButtons ? Infinity : maxCoverage,
    inertia: 0.8,
  };
}

/**
 * Return the labels of `boxes`, in order of priority.
 * @param {Box[]} boxes
 * @param {LabelOptions} options
 */
export function createLabels(boxes, options) {
  const splits = boxes.filter(({ line }) => line);
  /** @param {Box} box */
  const getArea = ({ rectangle }) => rectangle.width * rectangle.height;
  /** @param {Label} label */
  const getRank = ({ box: { path } }) => {
    if (options.editLimits && path === options.draggedPath) return -2;
    const isCrowded = splits.length > MAX_UNCROWDED_CUTOFFS;
    return isCrowded && path === options.selectedPath ? -1 : path.length;
  };
  const leafLabels = boxes
    .filter(({ line, node }) => !line && options.getName(node))
    .sort((first, second) => getArea(second) - getArea(first))
    .slice(0, options.editLimits ? Infinity : MAX_VIEWER_NAMES)
    .map((box) => createLeafLabel(box, splits.length > MAX_UNCROWDED_CUTOFFS, options));
  const cutoffLabels = createCutoffLabels(splits, options);
  return [...cutoffLabels.sort((first, second) => getRank(first) - getRank(second)), ...leafLabels];
}
