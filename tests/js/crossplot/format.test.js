import assert from "node:assert/strict";
import { test } from "node:test";
import * as format from "../../../assets/js/crossplot/format.js";
import { SCALES } from "./fixtures.js";

test("a plot label is rounded, and says so only if it is", () => {
  assert.equal(format.formatRoundedCutoff(2.5282, SCALES[1]), "RHOB ≈ 2.53");
  assert.equal(format.formatRoundedCutoff(2.5, SCALES[1]), "RHOB 2.5");
  assert.equal(format.formatRoundedCutoff(99.97, SCALES[0]), "GR ≈ 100");
});

test("a rule has the exact thresholds", () => {
  const conditions = format.formatConditions(
    [
      [65.25, Infinity],
      [2.1, 2.5282],
    ],
    SCALES,
  );
  assert.deepEqual(conditions, ["GR > 65.25 API", "2.1 < RHOB ≤ 2.5282 g/cm³"]);
  assert.equal(format.formatThreshold(66, SCALES[0]), "66.0");
  assert.equal(format.formatThreshold(66.125, SCALES[0]), "66.125");
});

test("counts have separators, and a half is rounded up", () => {
  assert.equal(format.formatSampleCount(1234567), "1,234,567 samples");
  assert.equal(format.formatPercent(0.6535), "65.4%");
});
