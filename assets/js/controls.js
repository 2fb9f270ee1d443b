// Native form controls that send an action with their value, and text that follows a signal.
import { setDraft, useStoreValue } from "./store.js";
import { openField, sendAction } from "./transport.js";

/** @import { Action } from "./actions.js" */
/** @typedef {string | number | boolean} Value */
/** @typedef {Record<string, any>} Attributes */
/** @typedef {[Value, string][]} Options */

// Where the page previews a signal without the server, the request waits until the control rests.
export const SIGNAL_DEBOUNCE_MS = 300;
const DEBOUNCE_MS = 15;
// A change this soon after a key press was caused by it. The keyup may go to an opened list.
const KEY_CHANGE_MS = 250;
const REMOUNT_TIMEOUT_MS = 1000;

/**
 * `text`, or else the value of `signal`, or the item of `texts` that the value indexes.
 * @param {{signal?: string, text?: string, texts?: string[], first?: number,
 *   attributes?: Attributes}} props
 */
export function Live({ signal, text, texts, first = 0, attributes }) {
  const value = /** @type {string | number | undefined} */ (useStoreValue(signal));
  const content = value === undefined ? text : (texts?.[Number(value) - first] ?? value);
  return React.createElement("span", attributes, content);
}

/**
 * Whether the key moves a closed select to another option, by arrow or by initial letter.
 * @param {{key: string, altKey: boolean}} event
 */
export const isBrowsingKey = ({ key, altKey }) =>
  !altKey && /^(Arrow\w+|Page(Up|Down)|Home|End|\S)$/.test(key);

/**
 * Call `commit` when the user presses outside `element`. Blur is not enough: a plot that handles
 * the press, or a tap on iOS, leaves the focus where it is.
 * @param {React.RefObject<HTMLElement | null>} element
 * @param {(() => void) | null} commit Null while there is nothing to commit.
 */
function useCommitOnOutsidePress(element, commit) {
  React.useEffect(() => {
    if (!commit) return;
    /** @param {PointerEvent} event */
    const handlePress = (event) => event.target !== element.current && commit();
    addEventListener("pointerdown", handlePress, true);
    return () => removeEventListener("pointerdown", handlePress, true);
  });
}

/**
 * A select that applies an option reached by keyboard only on Enter or when it loses focus.
 * @param {{value: Value, options: Options, attributes: Attributes,
 *   onCommit: (value: Value) => void}} props
 */
function Select({ value, options, attributes, onCommit }) {
  const element = React.useRef(null);
  const keyPressTime = React.useRef(Number.NEGATIVE_INFINITY);
  const [browsed, setBrowsed] = React.useState(/** @type {Value | null} */ (null));

  /** @param {Value | null} choice */
  function commitChoice(choice) {
    setBrowsed(null);
    if (choice !== null && choice !== value) onCommit(choice);
  }
  useCommitOnOutsidePress(element, browsed === null ? null : () => commitChoice(browsed));

  const props = {
    ...attributes,
    ref: element,
    value: browsed ?? value,
    "data-unapplied": browsed === null ? undefined : "",
    "aria-description": browsed === null ? undefined : "Press Enter to apply",
    /** @param {React.ChangeEvent<HTMLSelectElement>} event */
    onChange({ target }) {
      const [choice] = options[target.selectedIndex];
      if (performance.now() - keyPressTime.current > KEY_CHANGE_MS) commitChoice(choice);
      else setBrowsed(choice === value ? null : choice);
    },
    /** @param {React.KeyboardEvent} event */
    onKeyDown(event) {
      keyPressTime.current = isBrowsingKey(event) ? performance.now() : Number.NEGATIVE_INFINITY;
      if (event.key === "Escape") setBrowsed(null);
      if (event.key === "Enter" && browsed !== null) {
        event.preventDefault();
        commitChoice(browsed);
      }
    },
    onKeyUp() {
      keyPressTime.current = Number.NEGATIVE_INFINITY;
    },
    onBlur: () => commitChoice(browsed),
  };
  const items = options.map(([key, label]) =>
    React.createElement("option", { key: String(key), value: key }, label),
  );
  return React.createElement("select", props, items);
}

/**
 * The uncommitted text of a box that a response has just replaced, for its replacement.
 * @type {{actionKey: string, text: string, time: number} | null}
 */
let unmountedText = null;

/**
 * A text box that commits on Enter or when the user moves on. Escape restores its value.
 * @param {{actionKey: string, value?: Value, selectsOnFocus: boolean, attributes: Attributes,
 *   onCommit: (text: string) => void, onSubmit: () => void}} props
 */
function TextBox({ actionKey, value, selectsOnFocus, attributes, onCommit, onSubmit }) {
  const element = React.useRef(null);
  const [typed, setTyped] = React.useState(/** @type {string | null} */ (null));
  // A press and the blur that it causes can both come before the next render.
  const uncommitted = React.useRef(typed);

  /** @param {string | null} text */
  function updateText(text) {
    uncommitted.current = text;
    setTyped(text);
  }
  function commitText() {
    const text = uncommitted.current;
    updateText(null);
    if (text !== null && text !== String(value ?? "")) onCommit(text);
  }
  useCommitOnOutsidePress(element, typed === null ? null : commitText);
  React.useLayoutEffect(() => {
    if (unmountedText?.actionKey === actionKey) {
      if (Date.now() - unmountedText.time < REMOUNT_TIMEOUT_MS) updateText(unmountedText.text);
      unmountedText = null;
    }
    return () => {
      const text = uncommitted.current;
      if (text !== null) unmountedText = { actionKey, text, time: Date.now() };
    };
  }, [actionKey]);

  return React.createElement("input", {
    ...attributes,
    ref: element,
    type: "text",
    autoComplete: "off",
    "data-unapplied": typed === null || typed === String(value ?? "") ? undefined : "",
    value: typed ?? String(value ?? ""),
    onChange: ({ target }) => updateText(target.value),
    onFocus: ({ target }) => selectsOnFocus && uncommitted.current === null && target.select(),
    onBlur: commitText,
    onKeyDown({ key }) {
      if (key === "Escape") updateText(null);
      if (key !== "Enter") return;
      commitText();
      onSubmit();
    },
  });
}

/**
 * Return what a number box adds to its action and its element. Python parses the text.
 * @param {"integer" | "decimal"} format
 */
export const getNumberOptions = (format) => ({
  action: { number_format: format },
  // The decimal keypad of iOS has no minus sign, so only counts get a keypad.
  attributes: { inputMode: format === "integer" ? "numeric" : "text", spellCheck: false },
});

/**
 * @typedef {object} ControlProps
 * @property {"select" | "checkbox" | "range" | "color" | "text" | "number"} kind
 * @property {Action} action
 * @property {Value} value
 * @property {Options} [options]
 * @property {string} [signal]
 * @property {string[]} [texts]
 * @property {Action} [submit]
 * @property {boolean} [isInteger]
 * @property {boolean} [isPreviewed]
 * @property {Attributes} [attributes]
 */

/** @param {ControlProps} props */
export function Control({ kind, action, signal, submit, texts, options = [], ...props }) {
  const key = signal ?? JSON.stringify(action);
  const value = /** @type {Value} */ (useStoreValue(key) ?? props.value);
  const number =
    kind === "number" ? getNumberOptions(props.isInteger ? "integer" : "decimal") : null;
  /** @type {Attributes} */
  const attributes = { "data-key": key, ...number?.attributes, ...props.attributes };

  /**
   * @param {Value} nextValue
   * @param {number} [delay]
   */
  function onCommit(nextValue, delay) {
    setDraft(key, nextValue);
    sendAction({ ...action, ...number?.action, value: nextValue }, { key, delay });
  }

  if (kind === "select") {
    return React.createElement(Select, { value, options, attributes, onCommit });
  }
  if (kind === "checkbox") {
    return React.createElement("input", {
      ...attributes,
      type: kind,
      checked: Boolean(value),
      onChange: ({ target }) => onCommit(target.checked),
    });
  }
  if (kind === "range" || kind === "color") {
    const delay = props.isPreviewed ? SIGNAL_DEBOUNCE_MS : DEBOUNCE_MS;
    return React.createElement("input", {
      ...attributes,
      type: kind,
      value: String(value),
      "aria-valuetext": texts?.[Number(value) - attributes.min],
      onChange: ({ target }) =>
        onCommit(kind === "range" ? Number(target.value) : target.value, delay),
    });
  }
  return React.createElement(TextBox, {
    key, // text that was typed for one action is never sent with another
    actionKey: key,
    value,
    attributes,
    selectsOnFocus: kind === "number",
    onCommit,
    onSubmit: () => submit && sendAction(submit),
  });
}

/** @param {{value: string, options: Options}} props */
export function FieldPicker({ value, options }) {
  const key = "field";
  return React.createElement(Select, {
    value: /** @type {Value} */ (useStoreValue(key) ?? value),
    options,
    attributes: { className: "select", "aria-label": "Field", "data-key": key },
    onCommit(fieldKey) {
      setDraft(key, fieldKey);
      openField(String(fieldKey));
    },
  });
}
