import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { moveCutoff, removeCutoff, showNotice } from "../../assets/js/actions.js";
import {
  ActionQueue,
  MAX_ACTION_BYTES,
  MAX_ACTIONS_PER_REQUEST,
  REQUEST_TIMEOUT_MS,
  RETRY_DELAY_MS,
} from "../../assets/js/transport.js";

/** @import { QueueRequest, TransportResponse } from "../../assets/js/transport.js" */

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

function createQueue() {
  /** @type {QueueRequest[]} */
  const requests = [];
  const page = { status: "", connection: "", title: "", redirectUrl: "", onApply() {} };
  /** @type {unknown[]} */
  const errors = [];
  const queue = new ActionQueue({
    postRequest: (request) => requests.push(request),
    applyResponse({ title }) {
      page.title = title;
      page.onApply();
    },
    followRedirect: (redirectUrl) => Object.assign(page, { redirectUrl }),
    onPageError: (error) => errors.push(error),
    onStatusChange: (status) => Object.assign(page, { status }),
    onConnectionChange: (connection) => Object.assign(page, { connection }),
  });
  /** @param {Partial<TransportResponse>} [overrides] */
  const sendResponse = (overrides) =>
    queue.handleResponse({
      sequence: requests[requests.length - 1].sequence,
      fragment_keys: {},
      title: "Play",
      url: "/",
      client_state: {},
      refresh_seconds: null,
      redirect_url: null,
      server_time: 0,
      ...overrides,
    });
  const getBatches = () => requests.map(({ actions }) => actions);
  return { queue, requests, page, errors, sendResponse, getBatches };
}

test("the status is busy from an action until its response", () => {
  const { queue, page, sendResponse, getBatches } = createQueue();
  queue.addAction(removeCutoff("y"));
  assert.deepEqual(getBatches(), [[removeCutoff("y")]]);
  assert.equal(page.status, "busy");
  sendResponse();
  assert.deepEqual([page.status, page.title], ["idle", "Play"]);
});

test("actions wait in order for the request in flight", () => {
  const { queue, requests, page, sendResponse, getBatches } = createQueue();
  for (const path of ["", "y", "n"]) queue.addAction(removeCutoff(path));
  assert.equal(requests.length, 1);
  sendResponse({ fragment_keys: { page: "abc" } });
  assert.deepEqual(getBatches()[1], [removeCutoff("y"), removeCutoff("n")]);
  assert.deepEqual(requests[1].fragment_keys, { page: "abc" });
  assert.notEqual(requests[1].idempotency_key, requests[0].idempotency_key);
  assert.equal(page.status, "busy");
});

test("a long queue is split into batches, and no action is lost", () => {
  const { queue, sendResponse, getBatches } = createQueue();
  const actions = Array.from({ length: MAX_ACTIONS_PER_REQUEST + 3 }, (_, index) =>
    moveCutoff("", index),
  );
  for (const action of actions) queue.addAction(action);
  sendResponse();
  sendResponse();
  assert.deepEqual(
    getBatches().map((batch) => batch.length),
    [1, MAX_ACTIONS_PER_REQUEST, 2],
  );
  assert.deepEqual(getBatches().flat(), actions);
});

test("an action with the same key replaces the last one and restarts the delay", () => {
  const { queue, getBatches } = createQueue();
  queue.addAction(moveCutoff("", 60), { key: "root", delay: 100 });
  mock.timers.tick(99);
  queue.addAction(moveCutoff("", 61), { key: "root", delay: 100 });
  mock.timers.tick(99);
  assert.deepEqual(getBatches(), []);
  mock.timers.tick(1);
  assert.deepEqual(getBatches(), [[moveCutoff("", 61)]]);
});

test("an action is not replaced across an intervening action", () => {
  const { queue, getBatches } = createQueue();
  queue.addAction(moveCutoff("", 60), { key: "root", delay: 100 });
  queue.addAction(removeCutoff("y"), { delay: 100 });
  queue.addAction(moveCutoff("", 61), { key: "root" });
  assert.deepEqual(getBatches(), [[moveCutoff("", 60), removeCutoff("y"), moveCutoff("", 61)]]);
});

test("a response does not shorten a pending delay", () => {
  const { queue, requests, page, sendResponse } = createQueue();
  queue.flushActions();
  queue.addAction(moveCutoff("", 60), { delay: 100 });
  sendResponse();
  assert.deepEqual([requests.length, page.status], [1, "busy"]);
  mock.timers.tick(100);
  assert.equal(requests.length, 2);
});

test("an action whose delay ends during a request is sent after the response", () => {
  const { queue, sendResponse, getBatches } = createQueue();
  queue.flushActions();
  queue.addAction(moveCutoff("", 60), { delay: 100 });
  mock.timers.tick(100);
  sendResponse();
  assert.deepEqual(getBatches(), [[], [moveCutoff("", 60)]]);
});

test("an action that is sent while a response is applied keeps the status busy", () => {
  const { queue, requests, page, sendResponse } = createQueue();
  queue.flushActions();
  page.onApply = () => queue.addAction(removeCutoff("y"));
  sendResponse();
  assert.deepEqual([requests.length, page.status], [2, "busy"]);
});

test("an oversized action is replaced by a notice", () => {
  const { queue, getBatches } = createQueue();
  queue.addAction(removeCutoff("y".repeat(MAX_ACTION_BYTES)));
  assert.deepEqual(getBatches(), [[showNotice("That is too large to use here.")]]);
});

test("the size of an action is measured in bytes, as the server measures it", () => {
  const { queue, getBatches } = createQueue();
  queue.addAction(removeCutoff("岩".repeat(MAX_ACTION_BYTES / 2)));
  assert.deepEqual(getBatches(), [[showNotice("That is too large to use here.")]]);
});

test("a timeout repeats the batch with the same idempotency key and a new sequence", () => {
  const { queue, requests, page, sendResponse } = createQueue();
  queue.addAction(removeCutoff("y"));
  queue.addAction(removeCutoff("n"));
  mock.timers.tick(REQUEST_TIMEOUT_MS);
  assert.deepEqual(requests[1], { ...requests[0], sequence: requests[0].sequence + 1 });
  assert.equal(page.connection, "offline");
  sendResponse();
  assert.equal(page.connection, "online");
});

test("the response to an earlier attempt is ignored", () => {
  const { queue, requests, page, sendResponse } = createQueue();
  queue.addAction(removeCutoff("y"));
  queue.scheduleRetry(RETRY_DELAY_MS);
  mock.timers.tick(RETRY_DELAY_MS);
  sendResponse({ sequence: requests[0].sequence });
  assert.deepEqual([page.status, page.title], ["busy", ""]);
});

test("an answered request is not retried", () => {
  const { queue, requests, sendResponse } = createQueue();
  queue.flushActions();
  sendResponse();
  queue.scheduleRetry(RETRY_DELAY_MS);
  mock.timers.tick(REQUEST_TIMEOUT_MS);
  assert.equal(requests.length, 1);
});

test("refresh_seconds schedules an empty request", () => {
  const { queue, sendResponse, getBatches } = createQueue();
  queue.flushActions();
  sendResponse({ refresh_seconds: 0.5 });
  mock.timers.tick(499);
  assert.deepEqual(getBatches(), [[]]);
  mock.timers.tick(1);
  assert.deepEqual(getBatches(), [[], []]);
});

test("a later response cancels the scheduled refresh", () => {
  const { queue, requests, sendResponse } = createQueue();
  queue.flushActions();
  sendResponse({ refresh_seconds: 0.5 });
  queue.addAction(removeCutoff("y"));
  sendResponse();
  mock.timers.tick(500);
  assert.equal(requests.length, 2);
});

test("a redirect is followed, and the page stays busy", () => {
  const { queue, page, sendResponse } = createQueue();
  queue.addAction(removeCutoff("y"));
  sendResponse({ redirect_url: "/class" });
  assert.deepEqual([page.redirectUrl, page.status, page.title], ["/class", "busy", ""]);
});

test("an exception while applying a response is a page error, and the queue continues", () => {
  const { queue, requests, page, errors, sendResponse } = createQueue();
  const error = new Error("rendering failed");
  page.onApply = () => assert.fail(error);
  queue.addAction(removeCutoff("y"));
  sendResponse();
  mock.timers.tick(REQUEST_TIMEOUT_MS);
  assert.deepEqual([errors, requests.length], [[error], 1]);
  assert.deepEqual([page.status, page.connection], ["idle", "online"]);
});

test("navigation waits for the response to a debounced action", () => {
  const { queue, page, sendResponse, getBatches } = createQueue();
  const navigate = mock.fn();
  queue.addAction(moveCutoff("", 60), { delay: 100 });
  queue.scheduleNavigation(navigate);
  assert.deepEqual([getBatches(), navigate.mock.callCount()], [[[moveCutoff("", 60)]], 0]);
  sendResponse();
  assert.deepEqual([navigate.mock.callCount(), page.status], [1, "busy"]);
});

test("a resumed backlog keeps the key of the batch that was sent", () => {
  const { queue, requests, page, sendResponse, getBatches } = createQueue();
  const batch = { idempotency_key: "before the reload", actions: [removeCutoff("y")] };
  queue.resumeBacklog({ batch, queuedActions: [removeCutoff("n")] });
  sendResponse();
  assert.deepEqual(getBatches(), [[removeCutoff("y")], [removeCutoff("n")]]);
  assert.equal(requests[0].idempotency_key, batch.idempotency_key);
  assert.notEqual(requests[1].idempotency_key, batch.idempotency_key);
  assert.equal(page.status, "busy");
});
