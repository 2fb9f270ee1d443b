import assert from "node:assert/strict";
import { test } from "node:test";
import { collectNodeDepths, describeHighlight } from "../../assets/js/tracks.js";

const DEPTHS = {
  scale: 100,
  width: 0.6,
  leaves: [
    { path: "y", count: 5, runs: [0, 50] },
    { path: "ny", count: 2, runs: [50, 10, 90, 10] },
    { path: "nn", count: 3, runs: [60, 30] },
  ],
};

test("a leaf lights its own runs, and a split those of the leaves under it", () => {
  assert.deepEqual(collectNodeDepths(DEPTHS, "ny"), {
    shape: "M0 0.5h1v0.1h-1zM0 0.9h1v0.1h-1z",
    count: 2,
  });
  assert.equal(collectNodeDepths(DEPTHS, "n").count, 5);
});

test("the caption names the tree and the number of samples", () => {
  assert.equal(
    describeHighlight("you", 1234),
    "Blue marks the 1,234 samples that fall in your box.",
  );
  assert.equal(describeHighlight("cart", 0), "No sample in this depth range falls in CART's box.");
});
