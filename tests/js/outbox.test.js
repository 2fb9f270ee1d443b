import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox, summarizeBacklog } from "../../assets/js/outbox.js";

const PAGE_STATE = { url: "/join/A?reason=why", clientState: {} };

/**
 * @param {string[]} sentTypes
 * @param {string[]} queuedTypes
 */
const createBacklog = (sentTypes, queuedTypes) => ({
  batch: { idempotency_key: "key", actions: sentTypes.map((type) => ({ type })) },
  queuedActions: queuedTypes.map((type) => ({ type })),
});

function createOutbox() {
  const items = new Map();
  return new Outbox(() => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  }));
}

test("a backlog is stored for its path only while it has a submission", () => {
  const outbox = createOutbox();
  const backlog = createBacklog(["set_reasoning"], ["submit_entry"]);
  outbox.saveBacklog("/join/A", backlog, PAGE_STATE);
  assert.deepEqual(outbox.loadBacklog("/join/A"), { backlog, pageState: PAGE_STATE });
  assert.equal(outbox.loadBacklog("/join/B"), null);
  outbox.saveBacklog("/join/A", createBacklog(["move_cutoff"], []), PAGE_STATE);
  assert.equal(outbox.loadBacklog("/join/A"), null);
});

test("disabled storage is not an error", () => {
  const outbox = new Outbox(() => {
    throw new Error("SecurityError");
  });
  outbox.saveBacklog("/", createBacklog(["submit_entry"], []), PAGE_STATE);
  assert.equal(outbox.loadBacklog("/"), null);
});

test("only an edit that no submission follows is a later edit", () => {
  /** @param {string[]} types */
  const hasLaterEdit = (...types) => summarizeBacklog(createBacklog([], types)).hasLaterEdit;
  assert.equal(hasLaterEdit("move_cutoff", "submit_entry", "select_node"), false);
  assert.equal(hasLaterEdit("submit_entry", "set_reasoning"), true);
  assert.equal(hasLaterEdit("undo_edit"), true);
  assert.equal(hasLaterEdit("submit_depth", "set_depth"), true);
  assert.equal(hasLaterEdit("submit_attempt", "choose_answer"), true);
});
