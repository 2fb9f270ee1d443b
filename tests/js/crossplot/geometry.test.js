import assert from "node:assert/strict";
import { test } from "node:test";
import { listBoxes, projectPoints } from "../../../assets/js/crossplot/geometry.js";
import { CLOUD, createAxes, TREE } from "./fixtures.js";

test("boxes tile the axes, with density increasing downwards", () => {
  const leaves = listBoxes(TREE, createAxes(), Infinity).filter(({ line }) => !line);
  assert.deepEqual(Object.fromEntries(leaves.map(({ path, rectangle }) => [path, rectangle])), {
    yy: { left: 0, top: 0, width: 100, height: 50 },
    yn: { left: 0, top: 50, width: 100, height: 50 },
    n: { left: 100, top: 0, width: 100, height: 100 },
  });
});

test("a line outside the view is marked, and keeps its threshold", () => {
  const [{ line }] = listBoxes(TREE, createAxes([60, 100]), Infinity);
  assert.deepEqual([line?.overflow, line?.threshold], [-1, 50]);
});

test("only the samples in view are projected", () => {
  const { indices, x } = projectPoints(CLOUD, createAxes([60, 100]));
  assert.deepEqual([...indices, ...x], [4, 5, 50, 150]);
});
