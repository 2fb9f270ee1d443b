import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { appendQuery, parseFileName, uploadFiles } from "../../assets/js/files.js";

const LOCAL_OPTIONS = { limit: 10, tooLarge: "it is too large." };
const SERVER_OPTIONS = { ...LOCAL_OPTIONS, url: "/upload/wells" };

/** @type {string[]} */
let postedUrls;

/** Accepts every file but "rejected.las" and "interrupted.las". */
class MockXMLHttpRequest {
  status = 200;
  response = '{"field": "key1"}';
  upload = { onprogress(/** @type {{loaded: number}} */ _event) {} };
  onload() {}
  onerror() {}

  /**
   * @param {string} _method
   * @param {string} url
   */
  open(_method, url) {
    postedUrls.push(url);
  }

  /** @param {File} file */
  send(file) {
    this.upload.onprogress({ loaded: file.size });
    if (file.name === "rejected.las") Object.assign(this, { status: 422, response: "Not LAS." });
    if (file.name === "interrupted.las") this.onerror();
    else this.onload();
  }
}

beforeEach(() => {
  postedUrls = [];
  Object.assign(globalThis, { XMLHttpRequest: MockXMLHttpRequest });
});

/**
 * @param {string} name
 * @param {number} size
 */
const createFile = (name, size = 1) => new File(["x".repeat(size)], name);

function ignoreProgress() {}

test("files are posted in order of name, each with the previous result", async () => {
  const files = [createFile("b.las"), createFile("a&.las")];
  const outcome = await uploadFiles(files, SERVER_OPTIONS, ignoreProgress);
  assert.deepEqual(outcome, { result: { field: "key1" }, errors: [] });
  assert.deepEqual(postedUrls, [
    "/upload/wells?name=a%26.las",
    "/upload/wells?field=key1&name=b.las",
  ]);
});

test("progress is the fraction of all bytes", async () => {
  /** @type {number[]} */
  const fractions = [];
  const files = [createFile("a.las", 1), createFile("b.las", 3)];
  await uploadFiles(files, SERVER_OPTIONS, ({ fraction }) => fractions.push(fraction));
  assert.deepEqual(fractions, [0, 0.25, 0.25, 1]);
});

test("the progress of an empty file is 0", async () => {
  /** @type {number[]} */
  const fractions = [];
  const files = [createFile("a.las", 0)];
  await uploadFiles(files, SERVER_OPTIONS, ({ fraction }) => fractions.push(fraction));
  assert.deepEqual(fractions, [0, 0]);
});

test("each failure is reported, and later files are still posted", async () => {
  const files = [
    createFile("big.las", 11),
    createFile("interrupted.las"),
    createFile("rejected.las"),
    createFile("valid.las", 10),
  ];
  assert.deepEqual(await uploadFiles(files, SERVER_OPTIONS, ignoreProgress), {
    result: { field: "key1" },
    errors: ["big.las: it is too large.", "interrupted.las: the upload was cut off.", "Not LAS."],
  });
  assert.equal(postedUrls.length, 3);
});

test("without a url, the result is the file's name and text", async () => {
  const { result } = await uploadFiles([createFile("tree.json", 2)], LOCAL_OPTIONS, ignoreProgress);
  assert.deepEqual(result, { name: "tree.json", text: "xx" });
  assert.deepEqual(postedUrls, []);
});

test("a download takes the UTF-8 file name if there is one", () => {
  assert.equal(parseFileName("attachment; filename=a_b.las"), "a_b.las");
  assert.equal(parseFileName('attachment; filename="a b.las"'), "a b.las");
  const header = "attachment; filename=Brnn.las; filename*=UTF-8''Br%C3%B8nn.las";
  assert.equal(parseFileName(header), "Brønn.las");
});

test("a download keeps its own query beside the page's", () => {
  assert.equal(appendQuery("/export/csv", "?depth=3"), "/export/csv?depth=3");
  assert.equal(appendQuery("/export/csv?all=1", "?depth=3"), "/export/csv?all=1&depth=3");
  assert.equal(appendQuery("/export/csv?all=1", ""), "/export/csv?all=1");
});
