import assert from "node:assert/strict";
import { test } from "node:test";
import { moveCutoff, removeCutoff } from "../../assets/js/actions.js";
import {
  DOUBLE_CLICK_MS,
  isRepeatableAction,
  shouldIgnoreClick,
} from "../../assets/js/double_click.js";

const FIRST = {
  time: 0,
  x: 100,
  y: 100,
  count: 1,
  isTouch: false,
  controlName: "Score",
  isRepeatable: true,
};
const SECOND = { ...FIRST, time: 150, count: 2, controlName: "Cover again" };

test("a control that replaced the first one ignores the second click", () => {
  assert.equal(shouldIgnoreClick(SECOND, FIRST, "Cover again"), true);
});

test("a double tap is recognised by time and distance", () => {
  const first = { ...FIRST, isTouch: true };
  const tap = { ...SECOND, count: 1, isTouch: true, x: 112 };
  assert.equal(shouldIgnoreClick(tap, first, "Cover again"), true);
  assert.equal(shouldIgnoreClick({ ...tap, time: DOUBLE_CLICK_MS }, first, "Cover again"), false);
  assert.equal(shouldIgnoreClick({ ...tap, x: 200 }, first, "Cover again"), false);
});

test("a neighbour of a control that has stayed takes the click", () => {
  assert.equal(shouldIgnoreClick(SECOND, FIRST, "Score"), false);
});

test("the same control takes both clicks unless its action is destructive", () => {
  const repeat = { ...SECOND, controlName: "Score" };
  assert.equal(shouldIgnoreClick(repeat, FIRST, "Score"), false);
  assert.equal(shouldIgnoreClick({ ...repeat, isRepeatable: false }, FIRST, "Score"), true);
  assert.equal(isRepeatableAction(JSON.stringify(removeCutoff("y"))), false);
  assert.equal(isRepeatableAction(JSON.stringify(moveCutoff("y", 1))), true);
  assert.equal(isRepeatableAction(JSON.stringify({ type: "create_assignment" })), false);
});

test("a document that the first click loaded ignores the second", () => {
  assert.equal(shouldIgnoreClick(SECOND, null, null), true);
  assert.equal(shouldIgnoreClick(FIRST, null, null), false);
});
