// The tools for the selected cutoff or box. They are rendered here and not by the server, so that
// they follow the selection at once and never act on the one before.
import { addCutoff, moveCutoff, removeCutoff, switchCutoffLog } from "../actions.js";
import { Control } from "../controls.js";
import { useStoreValue } from "../store.js";
import { formatThreshold } from "./format.js";
import { resolvePath } from "./tree.js";

/**
 * @typedef {object} Editor
 * @property {import("./tree.js").Tree} tree
 * @property {import("./geometry.js").Scale[]} scales
 * @property {import("./labels.js").EditLimits} editLimits
 * @property {string | null} selectedPath
 */

/** The store key of the `Editor`, which follows a drag. */
export const EDITOR = "editor";

const h = React.createElement;

/**
 * @param {string} text
 * @param {import("../actions.js").Action | false} action False disables the button.
 * @param {string} [label] The accessible name, if it is more than `text`.
 */
function renderButton(text, action, label) {
  const attributes = {
    type: "button",
    className: "button",
    disabled: !action,
    "data-key": text,
    "aria-label": label,
    title: label,
  };
  return h(
    "button",
    { ...attributes, "data-action": action ? JSON.stringify(action) : undefined },
    text,
  );
}

/** @param {string} text */
const renderNote = (text) => h("span", { className: "aside" }, text);

/**
 * @param {Editor} editor
 * @param {string} path
 */
function renderLeafTools({ tree, scales, editLimits: { canAdd, maxLevels } }, path) {
  let reason = canAdd ? "" : "All your cutoffs are in use.";
  if (canAdd && path.length >= maxLevels) reason = `Cutoffs may be ${maxLevels} deep at most.`;
  const buttons = scales.map(({ name }, feature) =>
    renderButton(`Split on ${name}`, !reason && addCutoff(path, feature, tree.layout)),
  );
  return [renderNote("This box"), ...buttons, reason && renderNote(reason)];
}

/**
 * @param {Editor} editor
 * @param {string} path
 * @param {number} node
 */
function renderSplitTools({ tree, scales, editLimits: { canAdd, canRemove } }, path, node) {
  const [scale, otherScale] = tree.feature[node] ? scales.toReversed() : scales;
  const value = formatThreshold(tree.threshold[node], scale);
  const input = h(Control, {
    signal: `threshold of ${path} on ${scale.name}`,
    kind: "number",
    action: moveCutoff(path, tree.threshold[node], tree.layout),
    value,
    attributes: {
      className: "number",
      "aria-label": `Value of the selected ${scale.name} cutoff`,
      "data-key": "cutoff value",
    },
  });
  return [
    h("label", { className: "labelled" }, `${scale.name} ≤`, input, renderNote(scale.unit)),
    renderButton(`Switch to ${otherScale.name}`, switchCutoffLog(path, tree.layout)),
    canRemove &&
      renderButton(
        "Remove",
        removeCutoff(path, tree.layout),
        `Remove this cutoff, ${scale.name} ${value}`,
      ),
    canRemove && renderButton("Split a box", canAdd && addCutoff(null, null, tree.layout)),
  ];
}

export function NodeTools() {
  const editor = /** @type {Editor | undefined} */ (useStoreValue(EDITOR));
  if (!editor) return null;
  // A single cutoff that cannot be removed is the only thing to edit.
  const selectedPath = editor.editLimits.canRemove ? editor.selectedPath : "";
  if (selectedPath === null) return renderNote("Select one of your cutoffs or boxes to edit it.");
  const { node, path, isLeaf } = resolvePath(editor.tree, selectedPath);
  const tools = isLeaf ? renderLeafTools(editor, path) : renderSplitTools(editor, path, node);
  return h(React.Fragment, { key: String(isLeaf) }, ...tools);
}
