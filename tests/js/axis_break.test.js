import assert from "node:assert/strict";
import { test } from "node:test";
import { compressFigure, compressValue } from "../../assets/js/axis_break.js";

/** @param {number} [axisBreak] */
const createLayout = (axisBreak) => ({
  meta: { axisBreak },
  yaxis: { range: [0, 100], tickvals: [0, 70, 100] },
});

test("the values below the break take a quarter of the axis", () => {
  const { data, layout } = compressFigure({ data: [{ y: [35, 85] }], layout: createLayout(70) });
  assert.deepEqual(layout.yaxis, { range: [60, 100], tickvals: [60, 70, 100] });
  assert.deepEqual(data[0].y, [65, 85]);
});

test("a trace on a second y axis keeps its values", () => {
  const { data } = compressFigure({ data: [{ y: [3], yaxis: "y2" }], layout: createLayout(70) });
  assert.deepEqual(data[0].y, [3]);
});

test("a low break never stretches the values below it", () => {
  assert.equal(compressValue(createLayout(10), 4), 4);
});

test("a figure without a break is returned unchanged", () => {
  const figure = { data: [{ y: [35] }], layout: createLayout() };
  assert.equal(compressFigure(figure), figure);
});
