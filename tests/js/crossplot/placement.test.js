import assert from "node:assert/strict";
import { test } from "node:test";
import { computeOverlap, listBoxes, projectPoints } from "../../../assets/js/crossplot/geometry.js";
import { createLabels } from "../../../assets/js/crossplot/labels.js";
import {
  createCoverage,
  listLineCandidates,
  placeCard,
  placeLabels,
} from "../../../assets/js/crossplot/placement.js";
import { CLOUD, createAxes, TREE } from "./fixtures.js";

const AXES = createAxes([0, 100], [600, 300]);
const LIMITS = { left: 0, top: -30, width: 600, height: 330 };
const COVERAGE = createCoverage(projectPoints(CLOUD, AXES), 600, 300);

test("coverage is the share of the samples under a rectangle", () => {
  assert.equal(COVERAGE({ left: 0, top: 0, width: 200, height: 300 }), 500);
  assert.equal(COVERAGE({ left: 0, top: -30, width: 600, height: 30 }), 0);
});

test("labels take the top margin and empty space", () => {
  const labels = createLabels(listBoxes(TREE, AXES, Infinity), {
    axes: AXES,
    limits: LIMITS,
    coverage: COVERAGE,
    fontSize: 12,
    measureText: (text) => 7 * text.length,
    getName: () => "Sand",
    editLimits: { canAdd: true, canRemove: true, maxLevels: 3 },
  });
  const placements = placeLabels(labels, COVERAGE);
  assert.equal(placements.size, 5);
  assert.equal(placements.get("cutoff ")?.rectangle.top, -24);
  for (const { rectangle } of placements.values()) assert.equal(COVERAGE(rectangle), 0);
});

test("a horizontal cutoff's label stays out of the y axis' margin", () => {
  const rectangle = { left: 0, top: 100, width: 20, height: 0 };
  const line = { feature: 1, threshold: 2, overflow: /** @type {const} */ (0), rectangle };
  const size = { width: 50, height: 30, anchor: 25 };
  const candidates = listLineCandidates(line, size, { ...LIMITS, left: -40 }, []);
  assert.equal(Math.min(...candidates.map(({ left }) => left)), 0);
});

test("a label whose only position is taken is omitted", () => {
  const candidates = [{ left: 0, top: 0, width: 20, height: 20, cost: 0 }];
  const requests = ["a", "b"].map((key) => ({ key, candidates, maxCoverage: 5, inertia: 0 }));
  assert.deepEqual([...placeLabels(requests, COVERAGE).keys()], ["a"]);
});

test("the card of a small box is next to it, and inside the plot", () => {
  const [box, size] = [
    { left: 560, top: 140, width: 30, height: 20 },
    { width: 200, height: 90 },
  ];
  const card = { ...size, ...placeCard(box, size, LIMITS, COVERAGE, []) };
  assert.equal(computeOverlap(box, card), 0);
  assert.ok(computeOverlap(box, card, 12) > 0);
  assert.equal(computeOverlap(LIMITS, card), 200 * 90);
});
