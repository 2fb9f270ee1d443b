import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import {
  HISTORY_WINDOW_MS,
  HistoryWriter,
  MAX_IMMEDIATE_UPDATES,
  mergeQuery,
  SavedPages,
  THROTTLED_INTERVAL_MS,
} from "../../assets/js/navigation.js";

const WEBKIT_LIMIT = 100;

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

/** @param {string} url */
const createState = (url) => ({ url, clientState: { undo_stack: [url] } });

function createWriter() {
  /** @type {{method: string, url: unknown, time: number}[]} */
  const calls = [];
  const writer = new HistoryWriter({
    pushState: (_, __, url) => calls.push({ method: "push", url, time: Date.now() }),
    replaceState: (_, __, url) => calls.push({ method: "replace", url, time: Date.now() }),
  });
  return { writer, calls };
}

function createSavedPages() {
  const items = new Map();
  return new SavedPages(() => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
  }));
}

for (const intervalMs of [10, 100, 290, 700]) {
  test(`an update every ${intervalMs} ms stays under WebKit's limit, and the last is kept`, () => {
    const { writer, calls } = createWriter();
    const updateCount = Math.ceil((3 * HISTORY_WINDOW_MS) / intervalMs);
    for (let index = 1; index <= updateCount; index++) {
      writer.replaceEntry(createState(`/?step=${index}`));
      mock.timers.tick(intervalMs);
    }
    mock.timers.tick(THROTTLED_INTERVAL_MS);
    for (const { time: start } of calls) {
      const inWindow = calls.filter(({ time }) => time >= start && time <= start + 30_000);
      assert.ok(inWindow.length < WEBKIT_LIMIT, `${inWindow.length} calls from ${start} ms`);
    }
    assert.equal(calls.at(-1)?.url, `/?step=${updateCount}`);
  });
}

test("an unchanged state is not written again", () => {
  const { writer, calls } = createWriter();
  for (const url of ["/", "/", "/?v=1"]) writer.replaceEntry(createState(url));
  assert.equal(calls.length, 2);
});

test("a pending update is written before a new entry is pushed", () => {
  const { writer, calls } = createWriter();
  for (let index = 0; index <= MAX_IMMEDIATE_UPDATES; index++) {
    writer.replaceEntry(createState(`/?step=${index}`));
  }
  writer.pushEntry(createState("/?field=a"));
  assert.deepEqual(
    calls.slice(-2).map(({ method, url }) => `${method} ${url}`),
    [`replace /?step=${MAX_IMMEDIATE_UPDATES}`, "push /?field=a"],
  );
});

test("a page is found by its field, however the URL spells the default", () => {
  const pages = createSavedPages();
  const [teaching, other] = ["/?v=1&depth=3", "/?v=1&field=a&depth=4"].map(createState);
  for (const state of [teaching, other]) pages.savePage(state, { hasField: true });
  assert.deepEqual(pages.findPage("/?field=teaching&seed=0", "page"), teaching);
  assert.deepEqual(pages.findPage("/?field=a", "page"), other);
  assert.deepEqual(pages.findPage("/?seed=2", "page"), { url: "/?seed=2", clientState: {} });
});

test("a section resumes its last page, and each lesson its own", () => {
  const pages = createSavedPages();
  const [first, second] = ["/learn/1?v=1&mix=1", "/learn/2?v=1&step=3"].map(createState);
  for (const state of [first, second]) pages.savePage(state, { hasField: true });
  assert.deepEqual(pages.findPage("/learn/1", "section"), second);
  assert.deepEqual(pages.findPage("/learn/1", "page"), first);
});

test("the field outlasts a page that has none", () => {
  const pages = createSavedPages();
  pages.savePage(createState("/?v=1&field=a"), { hasField: true });
  pages.savePage(createState("/class?v=1&field=b"), { hasField: false });
  assert.equal(pages.addCurrentField("/learn/1"), "/learn/1?field=a");
});

test("without storage, a link opens its own URL", () => {
  const pages = new SavedPages(() => assert.fail("storage is disabled"));
  pages.savePage(createState("/?v=1&depth=3"), { hasField: true });
  assert.deepEqual(pages.findPage("/", "page"), { url: "/", clientState: {} });
});

test("the rounds and free play each resume their own state", () => {
  const pages = createSavedPages();
  const [freePlay, round] = ["/?v=1&depth=3", "/?v=1&round=2&passed=1"].map(createState);
  for (const state of [freePlay, round]) pages.savePage(state, { hasField: true });
  assert.deepEqual(pages.findPage("/?v=1", "page"), freePlay);
  assert.deepEqual(pages.findPage("/?v=1&round=1", "page"), round);
});

test("mergeQuery replaces the given parameters and keeps the others", () => {
  assert.equal(mergeQuery("/wells?step=files&x=GR", "step=model"), "/wells?step=model&x=GR");
  assert.equal(mergeQuery("/wells", "file=a%26b.las"), "/wells?file=a%26b.las");
});
