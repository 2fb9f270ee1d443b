import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { requestFocus, restoreFocus, trackFocus } from "../../assets/js/focus.js";

/** A focused element that a response has since removed, and its panel's new controls. */
function createPage() {
  const replacement = { focus: mock.fn() };
  const firstControl = { focus: mock.fn() };
  const panel = {
    id: "editor",
    /** @param {string} selector */
    querySelector(selector) {
      if (selector === "main") return null;
      if (!selector.startsWith("[data-key")) return firstControl;
      return selector.includes('"undo"') ? replacement : null;
    },
  };
  const body = {};
  const document = Object.assign(new EventTarget(), {
    body,
    activeElement: body,
    querySelector: panel.querySelector,
    getElementById: () => panel,
  });
  /** @param {{key: string, isConnected?: boolean}} options */
  function dispatchFocus({ key, isConnected = false }) {
    const element = { dataset: { key }, isConnected, closest: () => panel };
    const event = Object.defineProperty(new Event("focusin"), "target", { value: element });
    document.dispatchEvent(event);
  }
  const getFocusCounts = () => ({
    replacement: replacement.focus.mock.callCount(),
    firstControl: firstControl.focus.mock.callCount(),
  });
  return { document, dispatchFocus, getFocusCounts };
}

/** @type {ReturnType<typeof createPage>} */
let page;

beforeEach(() => {
  page = createPage();
  Object.assign(globalThis, { document: page.document, CSS: { escape: String } });
  trackFocus(new AbortController().signal);
});
afterEach(() => page.document.dispatchEvent(new Event("pointerdown")));

test("focus moves to the replacement with the same key", () => {
  page.dispatchFocus({ key: "undo" });
  restoreFocus();
  assert.deepEqual(page.getFocusCounts(), { replacement: 1, firstControl: 0 });
});

test("without a replacement, focus moves to the panel's first control", () => {
  page.dispatchFocus({ key: "remove" });
  restoreFocus();
  assert.deepEqual(page.getFocusCounts(), { replacement: 0, firstControl: 1 });
});

test("focus is not moved while its element is connected", () => {
  page.dispatchFocus({ key: "undo", isConnected: true });
  restoreFocus();
  assert.deepEqual(page.getFocusCounts(), { replacement: 0, firstControl: 0 });
});

test("focus is not taken from another element", () => {
  page.dispatchFocus({ key: "undo" });
  page.document.activeElement = {};
  restoreFocus();
  assert.deepEqual(page.getFocusCounts(), { replacement: 0, firstControl: 0 });
});

test("focus is not restored after a pointer press", () => {
  page.dispatchFocus({ key: "undo" });
  page.document.dispatchEvent(new Event("pointerdown"));
  restoreFocus();
  assert.deepEqual(page.getFocusCounts(), { replacement: 0, firstControl: 0 });
});

test("requestFocus applies to the next response only", () => {
  requestFocus("undo");
  restoreFocus();
  restoreFocus();
  assert.deepEqual(page.getFocusCounts(), { replacement: 1, firstControl: 0 });
});
