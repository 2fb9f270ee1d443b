import assert from "node:assert/strict";
import { test } from "node:test";
import { formatTimeLeft } from "../../assets/js/watch.js";

test("the time left follows the server's clock, not the device's", (context) => {
  context.mock.timers.enable({ apis: ["Date"], now: 5_000_000 });
  const clockOffsetMs = -4_000_000; // the server's clock reads 1,000 s
  assert.equal(formatTimeLeft(1065, clockOffsetMs), "1:05 left");
  assert.equal(formatTimeLeft(1000.2, clockOffsetMs), "0:01 left");
  assert.equal(formatTimeLeft(1000, clockOffsetMs), "Time is up");
});
