import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as actions from "../../assets/js/actions.js";

const SOURCE_DIRECTORY = join(import.meta.dirname, "../../assets/js");

const CASES = [
  [actions.moveCutoff("", 2, "o"), { type: "move_cutoff", path: "", value: 2, cutoffs: "o" }],
  [actions.addCutoff("", 1, "o"), { type: "add_cutoff", path: "", feature: 1, cutoffs: "o" }],
  [actions.removeCutoff("", "o"), { type: "remove_cutoff", path: "", cutoffs: "o" }],
  [actions.switchCutoffLog("", "o"), { type: "switch_cutoff_log", path: "", cutoffs: "o" }],
  [actions.undoEdit(), { type: "undo_edit" }],
  [actions.redoEdit(), { type: "redo_edit" }],
  [actions.selectNode("you", "n"), { type: "select_node", side: "you", path: "n" }],
  [actions.selectPoint("cart", 60, 2.3), { type: "select_point", side: "cart", x: 60, y: 2.3 }],
  [actions.setZoom([0, 90, 2, 3]), { type: "set_zoom", window: [0, 90, 2, 3] }],
  [actions.showNotice("Too large."), { type: "show_notice", message: "Too large." }],
];

for (const [actual, expected] of CASES) {
  test(`${expected.type} has the server's argument names`, () => {
    assert.deepEqual(actual, expected);
  });
}

test("no other module sends an action literal", () => {
  const paths = readdirSync(SOURCE_DIRECTORY, { recursive: true, encoding: "utf8" }).filter(
    (path) => path.endsWith(".js"),
  );
  assert.ok(paths.includes("transport.js"));
  for (const path of paths) {
    const source = readFileSync(join(SOURCE_DIRECTORY, path), "utf8");
    assert.doesNotMatch(source, /sendAction\(\s*\{\s*type:/, path);
  }
});
