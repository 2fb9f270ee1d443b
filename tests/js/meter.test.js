import assert from "node:assert/strict";
import { test } from "node:test";
import { parseScore } from "../../assets/js/meter.js";

test("the live score is parsed as a fraction, with or without the estimate mark", () => {
  assert.equal(parseScore("62.5%", 0), 0.625);
  assert.equal(parseScore("≈50.0%", 0), 0.5);
});

test("the server's score applies outside a drag", () => {
  assert.equal(parseScore(undefined, 0.4), 0.4);
});
