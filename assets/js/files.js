// Upload files with progress, and download the files that the server exports.
import { showNotice } from "./actions.js";
import { getPageUrl } from "./navigation.js";
import { sendAction, waitUntilIdle } from "./transport.js";

const OBJECT_URL_LIFETIME_MS = 60_000;

/** @import { Action } from "./actions.js" */
/** @typedef {Record<string, string>} UploadResult */
/** @typedef {{fileName: string, fraction: number}} UploadProgress */

/**
 * @typedef {object} UploadOptions
 * @property {string} [url] Where each file is posted. Without it, the result is the file's text.
 * @property {Record<string, string>} [query] Query parameters for `url`.
 * @property {number} limit The maximum size of a file, in bytes.
 * @property {string} tooLarge The message for a file that exceeds `limit`.
 */

/**
 * Post one file. This uses XMLHttpRequest because `fetch` does not report upload progress.
 * @param {string} url
 * @param {File} file
 * @param {(sentBytes: number) => void} onProgress
 * @returns {Promise<UploadResult>}
 */
function postFile(url, file, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onload = () => {
      if (request.status === 200) resolve(JSON.parse(request.response));
      else reject(new Error(request.response));
    };
    request.onerror = () => reject(new Error(`${file.name}: the upload was cut off.`));
    request.send(file);
  });
}

/**
 * Upload `files` in order of name, continuing after a failure. Each result is added to the next
 * file's query, so that all files join the upload that the first one created.
 * @param {File[]} files
 * @param {UploadOptions} options
 * @param {(progress: UploadProgress) => void} onProgress
 * @returns {Promise<{result: UploadResult | null, errors: string[]}>} The last successful result.
 */
export async function uploadFiles(files, { url, query, limit, tooLarge }, onProgress) {
  const totalBytes = files.reduce((sum, file) => sum + file.size, 0);
  let completedBytes = 0;
  /** @type {UploadResult | null} */
  let result = null;
  const errors = [];
  for (const file of files.toSorted((first, second) => (first.name < second.name ? -1 : 1))) {
    /** @param {number} sentBytes */
    const reportProgress = (sentBytes) =>
      onProgress({ fileName: file.name, fraction: (completedBytes + sentBytes) / totalBytes || 0 });
    try {
      if (file.size > limit) throw new Error(`${file.name}: ${tooLarge}`);
      reportProgress(0);
      if (url) {
        const parameters = new URLSearchParams({ ...query, ...result, name: file.name });
        result = await postFile(`${url}?${parameters}`, file, reportProgress);
      } else {
        result = { name: file.name, text: await file.text() };
      }
    } catch (error) {
      errors.push(/** @type {Error} */ (error).message);
    }
    completedBytes += file.size;
  }
  return { result, errors };
}

/**
 * Send `action` with the result of `uploadFiles` as its `value`, and show any errors.
 * @param {Action} action
 * @param {{result: UploadResult | null, errors: string[]}} outcome
 */
function reportUpload(action, { result, errors }) {
  // The delay puts both actions in one request; a later request would clear the first's notices.
  if (result) sendAction({ ...action, value: result }, { delay: 1 });
  if (errors.length) sendAction(showNotice(errors.join(" ")));
}

/**
 * A text area whose button uploads its text. The text stays for correction if it is refused.
 * @param {UploadOptions & {
 *   label: string, placeholder: string, buttonText: string, action: Action,
 * }} props
 */
export function TextUpload({ label, placeholder, buttonText, action, ...options }) {
  const { createElement, useState } = React;
  const [text, setText] = useState("");

  async function onClick() {
    const outcome = await uploadFiles([new File([text], "The pasted text")], options, () => {});
    if (outcome.result) setText("");
    reportUpload(action, outcome);
  }

  const textArea = createElement("textarea", {
    className: "text-upload",
    "aria-label": label,
    placeholder,
    value: text,
    /** @param {React.ChangeEvent<HTMLTextAreaElement>} event */
    onChange: ({ target }) => setText(target.value),
  });
  const buttonProps = { type: "button", className: "button", disabled: !text.trim(), onClick };
  const button = createElement("button", buttonProps, buttonText);
  return createElement("div", { className: "stack" }, textArea, button);
}

/**
 * A file input and drop zone. It sends `action` with the result of `uploadFiles` as its `value`.
 * @param {UploadOptions & {
 *   label: string, hint?: string, action: Action, multiple?: boolean, className: string,
 * }} props
 */
export function Upload({ label, hint, action, multiple, className, ...options }) {
  const { createElement, useState } = React;
  const [progress, setProgress] = useState(/** @type {UploadProgress | null} */ (null));
  const [isDragOver, setDragOver] = useState(false);

  /** @param {File[]} files */
  async function submitFiles(files) {
    const outcome = await uploadFiles(files, options, setProgress);
    setProgress(null);
    reportUpload(action, outcome);
  }

  /** @param {React.DragEvent} event */
  function onDrop(event) {
    event.preventDefault();
    setDragOver(false);
    const files = [...event.dataTransfer.files];
    submitFiles(multiple ? files : files.slice(0, 1));
  }

  /** @param {React.DragEvent} event */
  function onDragOver(event) {
    event.preventDefault();
    setDragOver(true);
  }

  /** @param {React.ChangeEvent<HTMLInputElement>} event */
  function onChange({ target }) {
    submitFiles([...(target.files ?? [])]);
    target.value = ""; // or choosing the same file again fires no event
  }

  return createElement(
    "label",
    {
      className: `upload ${className} ${isDragOver ? "is-over" : ""}`,
      onDrop,
      onDragOver,
      onDragLeave: () => setDragOver(false),
    },
    createElement("input", { type: "file", multiple, onChange, disabled: Boolean(progress) }),
    createElement("span", null, progress ? `Sending ${progress.fileName}…` : label),
    progress && multiple
      ? createElement("progress", { value: progress.fraction })
      : hint && createElement("small", null, hint),
  );
}

/**
 * Return the file name in a Content-Disposition header. `filename*` has any non-ASCII name.
 * @param {string} header
 */
export function parseFileName(header) {
  const encodedName = header.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  if (encodedName) return decodeURIComponent(encodedName);
  return header.match(/filename="?([^";]+)/)?.[1] ?? "";
}

/**
 * Append `search`, which is empty or starts with "?", to any query that `path` has.
 * @param {string} path
 * @param {string} search
 */
export function appendQuery(path, search) {
  return path + (path.includes("?") ? search.replace("?", "&") : search);
}

/** @param {Response} response A response whose Content-Disposition header names the file. */
async function saveAttachment(response) {
  const link = document.createElement("a");
  link.download = parseFileName(response.headers.get("Content-Disposition") ?? "");
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), OBJECT_URL_LIFETIME_MS);
}

/**
 * A button that saves the response of `path` for the page's query string, or shows its error.
 * @param {{label: string, name: string, path: string}} props
 */
export function Download({ label, name, path }) {
  const [isBusy, setBusy] = React.useState(false);

  async function onClick() {
    if (isBusy) return;
    setBusy(true);
    try {
      await waitUntilIdle(); // pending actions may change the query string
      const response = await fetch(appendQuery(path, getPageUrl().search));
      if (response.ok) await saveAttachment(response);
      else sendAction(showNotice(await response.text()));
    } catch {
      sendAction(showNotice("The download was cut off. Try again."));
    } finally {
      setBusy(false);
    }
  }

  return React.createElement(
    "button",
    { type: "button", className: "button", "aria-label": name, "aria-busy": isBusy, onClick },
    label,
  );
}
