import assert from "node:assert/strict";
import { test } from "node:test";
import { renderContent } from "../../assets/js/static_elements.js";

test("components become elements, and markup in a text stays text", () => {
  Object.assign(globalThis, { React: { createElement: Array.of.bind(Array) } });
  const cell = { type: "Td", props: { className: "hit", children: ["<b>", 0, null] } };
  const row = { type: "Tr", props: { children: cell } };
  assert.deepEqual(renderContent([row]), [["tr", {}, ["td", { className: "hit" }, "<b>", 0]]]);
});
