import assert from "node:assert/strict";
import { test } from "node:test";
import { addListener, clearDrafts, getValue, setDraft, setValue } from "../../assets/js/store.js";

test("a listener is called only when a value changes", (context) => {
  const listener = context.mock.fn();
  context.after(addListener(listener));
  setValue("depth", 3);
  setValue("depth", 3);
  setValue("depth", 4);
  assert.equal(listener.mock.callCount(), 2);
  assert.equal(getValue("depth"), 4);
});

test("a removed listener is not called", (context) => {
  const listener = context.mock.fn();
  const removeListener = addListener(listener);
  removeListener();
  setValue("score", 0.5);
  assert.equal(listener.mock.callCount(), 0);
});

test("clearDrafts removes drafts, notifies listeners and keeps other values", (context) => {
  setValue("samples", "training");
  setDraft("threshold", 61);
  assert.equal(getValue("threshold"), 61);
  const listener = context.mock.fn();
  context.after(addListener(listener));
  clearDrafts();
  assert.equal(getValue("threshold"), undefined);
  assert.equal(getValue("samples"), "training");
  assert.equal(listener.mock.callCount(), 1);
});

test("a key that was cleared is no longer a draft", () => {
  setDraft("zoom", 1);
  clearDrafts();
  setValue("zoom", 2);
  clearDrafts();
  assert.equal(getValue("zoom"), 2);
});
