import assert from "node:assert/strict";
import { test } from "node:test";
import { CELL_SIZE, computeLevels, estimateDensity } from "../../../assets/js/crossplot/density.js";
import { projectPoints } from "../../../assets/js/crossplot/geometry.js";
import { projectLithologyLine } from "../../../assets/js/crossplot/lithology_lines.js";
import { createDisplay } from "../../../assets/js/crossplot/point_display.js";
import { CLOUD, createAxes } from "./fixtures.js";

const OPTIONS = { lines: [], porosities: [], minDenseCount: null, isSequential: false };

/** @param {string[]} names */
const createPalette = (names) => names.map((name) => ({ name, colour: "#000000", symbol: "x" }));

test("a hidden name removes the points of its facies, or of its group if there are groups", () => {
  const points = projectPoints(CLOUD, createAxes([15, 100]));
  const [options, palette] = [{ ...OPTIONS, hidden: ["Shale"] }, createPalette(["Sand", "Shale"])];
  const shown = createDisplay(options).filterPoints(points, CLOUD, palette);
  assert.deepEqual([...shown.indices], [1, 2]);
  assert.deepEqual(shown.x, points.x.slice(0, 2));

  const indices = Buffer.from(Uint16Array.of(1, 0, 1, 0, 1, 1).buffer).toString("base64");
  const display = createDisplay(options, { palette: createPalette(["Shale", "Upper"]), indices });
  assert.deepEqual([...display.filterPoints(points, CLOUD, palette).indices], [2, 4, 5]);
});

test("smoothing keeps the point count, and the peak at the points", () => {
  const [x, y] = [10, 5].map((cell) => new Float32Array(64).fill(cell * CELL_SIZE));
  const grid = estimateDensity({ indices: new Int32Array(64), x, y }, 100, 60);
  const total = grid.values.reduce((a, b) => a + b);
  assert.equal(total, 64);
  assert.equal(grid.peak, 9); // 64 * (6 / 16) ** 2
  assert.equal(grid.values[5 * grid.columns + 10], 9);
});

test("each contour doubles the density, and a sparse cloud has none", () => {
  const grid = { values: Float32Array.of(0, 17.5, 35, 70), columns: 4, rows: 1, peak: 100 };
  assert.deepEqual([...computeLevels(grid).levels], [0, 3, 4, 5]);
  assert.equal(computeLevels({ ...grid, peak: 0.5 }).contourCount, 0);
});

test("a line's labels read from left to right whichever way it runs", () => {
  const axes = [0, 1].map(() => ({ toPixel: (/** @type {number} */ value) => value }));
  const [start, end] = [0, 1].map((step) => [4 * step, 3 * step]);
  for (const points of [Array.of(start, end), Array.of(end, start)]) {
    const { direction, normal } = projectLithologyLine(points, axes);
    assert.deepEqual([...direction, ...normal], [0.8, 0.6, 0.6, -0.8]);
  }
});
