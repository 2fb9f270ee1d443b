import assert from "node:assert/strict";
import { test } from "node:test";
import { getNumberOptions, isBrowsingKey } from "../../assets/js/controls.js";

test("arrows and letters browse a select, and keys that open it do not", () => {
  const keys = ["ArrowDown", "End", "r", "Enter", " ", "Tab", "F4"];
  const browsingKeys = keys.filter((key) => isBrowsingKey({ key, altKey: false }));
  assert.deepEqual(browsingKeys, ["ArrowDown", "End", "r"]);
  assert.equal(isBrowsingKey({ key: "ArrowDown", altKey: true }), false);
});

test("a decimal gets a keyboard that has a minus sign", () => {
  assert.equal(getNumberOptions("decimal").attributes.inputMode, "text");
  assert.equal(getNumberOptions("integer").attributes.inputMode, "numeric");
});
