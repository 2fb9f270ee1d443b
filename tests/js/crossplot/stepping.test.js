import assert from "node:assert/strict";
import { test } from "node:test";
import * as stepping from "../../../assets/js/crossplot/stepping.js";
import { createAxes } from "./fixtures.js";

for (const [key, expected] of Object.entries({
  ArrowLeft: 49.5,
  PageUp: 55,
  End: 70,
  a: undefined,
})) {
  test(`${key} steps from the value of a cutoff that is out of view`, () => {
    const [axis] = createAxes([80, 90]);
    const range = stepping.getThresholdRange(50, [-Infinity, 70], axis);
    const line = { feature: 0, threshold: 50 };
    assert.equal(stepping.stepThreshold({ key, shiftKey: false }, line, range, axis), expected);
  });
}

test("the range of a threshold that is off the scale contains it", () => {
  assert.deepEqual(stepping.getThresholdRange(500, [20, Infinity], createAxes()[0]), [20, 500]);
});

test("a dragged threshold gains decimals as the view is zoomed", () => {
  assert.equal(stepping.getThresholdAtPixel(33.33, createAxes()[0]), 16.7);
  assert.equal(stepping.getThresholdAtPixel(33.33, createAxes([10, 11])[0]), 10.167);
});
