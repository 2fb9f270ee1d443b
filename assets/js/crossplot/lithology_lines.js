// Lithology lines with porosity ticks. core/modeling/lithology_lines.py computes their points.

/** @import { Axis } from "./geometry.js" */

/** @typedef {[name: string, points: number[][]]} LithologyLine A point for each porosity. */

const TICK_LENGTH = 4;

/**
 * Return a line's pixels, its unit direction from left to right, and its upward unit normal.
 * @param {number[][]} points
 * @param {Pick<Axis, "toPixel">[]} axes
 */
export function projectLithologyLine(points, axes) {
  const pixels = points.map((point) => axes.map((axis, feature) => axis.toPixel(point[feature])));
  const [dx, dy] = [0, 1].map((feature) => pixels[1][feature] - pixels[0][feature]);
  const length = Math.hypot(dx, dy) * (dx < 0 ? -1 : 1);
  return { pixels, direction: [dx / length, dy / length], normal: [dy / length, -dx / length] };
}

/**
 * @param {LithologyLine} line
 * @param {number[]} porosities
 * @param {Axis[]} axes
 * @param {number} side 1 puts the labels above the line, and -1 below it.
 */
function renderLine([name, points], porosities, axes, side) {
  const { pixels, direction, normal } = projectLithologyLine(points, axes);
  /** @type {(pixel: number[], distance: number) => number[]} */
  const offsetPixel = (pixel, distance) => pixel.map((value, i) => value + distance * normal[i]);
  const angle = (180 / Math.PI) * Math.atan2(direction[1], direction[0]);
  /** @type {(text: string, pixel: number[], distance: number, className?: string) => React.ReactNode} */
  function renderText(text, pixel, distance, className) {
    const transform = `translate(${offsetPixel(pixel, distance * side)}) rotate(${angle})`;
    return React.createElement("text", { key: text, transform, className }, text);
  }
  const ticks = pixels.map(
    (pixel) => `M${offsetPixel(pixel, -TICK_LENGTH)}L${offsetPixel(pixel, TICK_LENGTH)}`,
  );
  const d = `M${pixels.join("L")}${ticks.join("")}`;
  // Even ticks have a number. The name takes the last odd tick in view, which has most space.
  const nameIndex = pixels.findLastIndex(
    (pixel, index) =>
      index % 2 && pixel.every((value, i) => value > 25 && value < axes[i].length - 25),
  );
  const hasSpace = Math.hypot(pixels[1][0] - pixels[0][0], pixels[1][1] - pixels[0][1]) > 42;
  const numbers = pixels.map((pixel, index) => {
    const isOmitted = index % 2 || (!hasSpace && Math.abs(index - nameIndex) === 1);
    return !isOmitted && renderText(String(Math.round(100 * porosities[index])), pixel, 10);
  });
  return React.createElement(
    "g",
    { key: name, "data-lithology": name },
    React.createElement("path", { d, className: "halo" }),
    React.createElement("path", { d }),
    numbers,
    nameIndex >= 0 && renderText(name, pixels[nameIndex], hasSpace ? 10 : 0, "name"),
  );
}

/**
 * @param {LithologyLine[]} lines
 * @param {number[]} porosities
 * @param {Axis[]} axes
 */
export function renderLithologyLines(lines, porosities, axes) {
  if (!lines.length) return null;
  // Labels face away from the middle line, so that no two share a gap.
  const [first, second] = lines.map(([, points]) => projectLithologyLine(points, axes));
  const [dx, dy] = first.pixels[0].map((value, i) => value - second.pixels[0][i]);
  const side = dx * first.normal[0] + dy * first.normal[1] > 0 ? 1 : -1;
  const label = `Lines of ${lines.map(([name]) => name).join(", ")}, with porosity ticks`;
  return React.createElement(
    "svg",
    { className: "lithology-lines", role: "img", "aria-label": label },
    lines.map((line, index) => renderLine(line, porosities, axes, index ? -side : side)),
  );
}
