// Show the structure of a dense cloud: estimate its point density, and draw that as contours.

/** @import { Points } from "./geometry.js" */
/** @import { Surface } from "./paint.js" */

/** @typedef {{values: Float32Array, columns: number, rows: number, peak: number}} DensityGrid */

/** The side of a grid cell, in CSS pixels. */
export const CELL_SIZE = 4;
const MAX_CONTOUR_COUNT = 5;
// Points per cell. Below this, single markers can be told apart and a contour is noise.
const MIN_CONTOUR_DENSITY = 0.5;
const MIN_OPACITY = 0.65;
const CONTOUR_RGB = [22, 32, 44];
const CONTOUR_OPACITY = 0.75;

/**
 * Return the points per cell, smoothed with a binomial kernel.
 * @param {Points} points
 * @param {number} width
 * @param {number} height
 * @returns {DensityGrid}
 */
export function estimateDensity({ x, y }, width, height) {
  const [columns, rows] = [width, height].map((size) => Math.ceil(size / CELL_SIZE) + 2);
  let values = new Float32Array(columns * rows);
  let buffer = new Float32Array(columns * rows);
  for (let point = 0; point < x.length; point++) {
    values[Math.round(y[point] / CELL_SIZE) * columns + Math.round(x[point] / CELL_SIZE)]++;
  }
  // The kernel's standard deviation is about 1% of the plot, and at least one cell.
  const passCount = Math.max(Math.round((columns * rows) / 4000), 2);
  for (let pass = 0; pass < 2 * passCount; pass++) {
    const [stride, length] = pass % 2 ? [columns, rows] : [1, columns];
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, cell++) {
        const position = pass % 2 ? row : column;
        const before = values[position ? cell - stride : cell];
        const after = values[position < length - 1 ? cell + stride : cell];
        buffer[cell] = (before + 2 * values[cell] + after) / 4;
      }
    }
    [values, buffer] = [buffer, values];
  }
  return { values, columns, rows, peak: values.reduce((a, b) => Math.max(a, b), 0) };
}

/**
 * Return each cell's level. A contour lies at each positive integer, and a step of 1 doubles the
 * density. The innermost contour is at 70% of the peak.
 * @param {DensityGrid} grid
 */
export function computeLevels({ values, peak }) {
  const innermost = 0.7 * peak;
  const doublings = Math.floor(Math.log2(innermost / MIN_CONTOUR_DENSITY));
  const contourCount = Math.max(Math.min(doublings + 1, MAX_CONTOUR_COUNT), 0);
  const levels = values.map((value) =>
    contourCount ? Math.max(contourCount + Math.log2(value / innermost), 0) : 0,
  );
  return { levels, contourCount };
}

/**
 * Draw contours over the points on `surface`. With `hasFading`, sparse points become paler.
 * @param {Surface} surface
 * @param {Points} points
 * @param {boolean} hasFading
 */
export function drawDensity({ image: { width, height, data }, pixelRatio }, points, hasFading) {
  const grid = estimateDensity(points, width / pixelRatio, height / pixelRatio);
  const { levels, contourCount } = computeLevels(grid);
  if (!contourCount) return;
  const cellPixels = CELL_SIZE * pixelRatio;
  for (let row = 0; row < height; row++) {
    const gridRow = (row / cellPixels) | 0;
    const v = row / cellPixels - gridRow;
    for (let column = 0; column < width; column++) {
      const gridColumn = (column / cellPixels) | 0;
      const u = column / cellPixels - gridColumn;
      const cell = gridRow * grid.columns + gridColumn;
      const topSlope = levels[cell + 1] - levels[cell];
      const bottomSlope = levels[cell + grid.columns + 1] - levels[cell + grid.columns];
      const top = levels[cell] + u * topSlope;
      const slopeY = levels[cell + grid.columns] + u * bottomSlope - top;
      const level = top + v * slopeY;
      const offset = 4 * (row * width + column);
      if (hasFading && data[offset + 3]) {
        data[offset + 3] *= MIN_OPACITY + ((1 - MIN_OPACITY) * level) / contourCount;
      }
      if (level < 0.5) continue;
      // The distance to the nearest contour, in CSS pixels, gives an antialiased line.
      const slopeX = topSlope + v * (bottomSlope - topSlope);
      const gradient = Math.sqrt(slopeX * slopeX + slopeY * slopeY) / CELL_SIZE;
      const distance = Math.abs(level - Math.min(Math.round(level), contourCount)) / gradient;
      if (!(distance < 0.9)) continue;
      const lineAlpha = CONTOUR_OPACITY * (1 - distance / 0.9);
      const alpha = lineAlpha + (data[offset + 3] / 255) * (1 - lineAlpha);
      for (let channel = 0; channel < 3; channel++) {
        const difference = CONTOUR_RGB[channel] - data[offset + channel];
        data[offset + channel] += (difference * lineAlpha) / alpha;
      }
      data[offset + 3] = 255 * alpha;
    }
  }
}
