import assert from "node:assert/strict";
import { test } from "node:test";
import * as trees from "../../../assets/js/crossplot/tree.js";
import { CLOUD, SCALES, TREE } from "./fixtures.js";

test("a split's counts are the sum of its leaves', and a hidden role has none", () => {
  assert.deepEqual(trees.getNodeCounts(TREE, 0, "training"), [3, 3]);
  assert.deepEqual(trees.getNodeCounts(TREE, 1, "training"), [3, 1]);
  assert.equal(trees.getNodeCounts(TREE, 1, "validation"), undefined);
});

test("a value equal to the threshold goes left", () => {
  assert.equal(trees.routeSample(TREE, CLOUD, 2), 3);
  assert.equal(trees.findPointPath(TREE, [50, 2.5]), "yy");
  assert.equal(trees.findPointPath(TREE, [50, 2.6], 1), "y");
});

test("a path ends at a leaf or at the depth limit", () => {
  const { bounds, ...box } = trees.resolvePath(TREE, "ynyy");
  assert.deepEqual(box, { node: 4, path: "yn", isLeaf: true });
  assert.deepEqual(bounds.flat(), [-Infinity, 50, 2.5, Infinity]);
  assert.equal(trees.resolvePath(TREE, "y").isLeaf, false);
  assert.equal(trees.resolvePath(TREE, "yn", 1).isLeaf, true);
});

test("a move recounts, relabels and rescores, and an empty leaf takes its parent's facies", () => {
  const moved = trees.applyMoves(TREE, { "": 25 }, SCALES, { training: CLOUD, validation: CLOUD });
  assert.deepEqual(trees.getNodeCounts(moved, 2, "training"), [1, 3]);
  assert.deepEqual([...moved.facies], [0, 0, 1, 0, 0]);
  assert.equal(moved.score, 5 / 6);
  assert.deepEqual(Object.keys(moved.counts), ["training"]);
  assert.equal(TREE.threshold[0], 50);
});

test("splits are revealed parent first", () => {
  assert.deepEqual(trees.listSplits(TREE, Infinity), [0, 1]);
  assert.deepEqual(trees.listSplits(TREE, 1), [0]);
  assert.deepEqual([...trees.keepSplits(TREE, [0]).left], [1, 0, 0, 0, 0]);
});

test("a sample is in a small leaf from the depth at which its node has at most two", () => {
  const expected = [Infinity, Infinity, Infinity, 2, 1, 1];
  assert.deepEqual([...trees.findSmallLeafDepths(TREE, CLOUD)], expected);
});
