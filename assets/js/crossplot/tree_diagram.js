// The compact tree. Python chooses its nodes; here they follow the highlight and a drag.
import { selectNode } from "../actions.js";
import { useStoreValue } from "../store.js";
import { renderProportionBar } from "./facies.js";
import { formatCount, formatSampleCount } from "./format.js";
import { useHighlightedPath } from "./highlight.js";
import { EDITOR } from "./node_tools.js";
import { getNodeCounts, resolvePath, sumValues } from "./tree.js";

/**
 * @typedef {object} DiagramNode From components/crossplot/tree_diagram.py.
 * @property {string} path
 * @property {"split" | "leaf" | "folded"} kind
 * @property {string} text
 * @property {number[]} counts
 * @property {number} x The centre, as a fraction of the diagram's width.
 * @property {number} width The most that it may take, in the same unit.
 * @property {number} row
 */

/** @import { Editor } from "./node_tools.js" */
/** @import { Facies } from "./tints.js" */

const h = React.createElement;
const MAX_LARGE_NODES = 3;

/**
 * Return `node` as it is in the tree that is being dragged.
 * @param {DiagramNode} node
 * @param {Editor} editor
 * @param {Facies[]} palette
 */
function updateNode(node, { tree, scales }, palette) {
  const { node: index } = resolvePath(tree, node.path);
  const text = {
    split: `${scales[tree.feature[index]]?.name} ≤ ${tree.threshold[index]}`,
    leaf: palette[tree.facies[index]].name,
    folded: node.text,
  }[node.kind];
  return { ...node, text, counts: getNodeCounts(tree, index, "training") };
}

/**
 * The diagram is one tab stop, and the arrow keys move through its nodes in preorder.
 * @param {React.KeyboardEvent<HTMLElement>} event
 */
function moveFocus(event) {
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  const { nextElementSibling, previousElementSibling } = event.currentTarget;
  const isForward = event.key === "ArrowRight" || event.key === "ArrowDown";
  const sibling = isForward ? nextElementSibling : previousElementSibling;
  if (sibling instanceof HTMLButtonElement) sibling.focus();
}

/** @param {{side: string, nodes: DiagramNode[], palette: Facies[], selected: string}} props */
export function TreeDiagram({ side, nodes, palette, selected }) {
  const editor = /** @type {Editor | undefined} */ (
    useStoreValue(side === "you" ? EDITOR : undefined)
  );
  const highlightedPath = useHighlightedPath(side);
  const activePath = highlightedPath ?? selected;
  const rowCount = Math.max(...nodes.map(({ row }) => row)) + 1;
  /** @type {(x: number, row: number) => React.CSSProperties} */
  const getPosition = (x, row) => ({ left: `${100 * x}%`, top: `${(100 * row) / rowCount}%` });

  /** @param {DiagramNode} node */
  function renderEdge({ path, x, row }) {
    const parent = row > 0 && nodes.find((node) => node.path === path.slice(0, -1));
    if (!parent) return null;
    const answer = path.endsWith("y") ? "yes" : "no";
    const style = {
      ...getPosition(Math.min(x, parent.x), row),
      width: `${100 * Math.abs(x - parent.x)}%`,
    };
    const className = `edge edge-${answer}${activePath.startsWith(path) ? " on-path" : ""}`;
    return h(
      "span",
      { key: path, className, style, "aria-hidden": true },
      h(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
        h("path", { d: x < parent.x ? "M1 0C1 .8 0 .2 0 1" : "M0 0C0 .8 1 .2 1 1" }),
      ),
      row === 1 && h("span", null, answer),
    );
  }

  /** @param {DiagramNode} node */
  function renderNode(node) {
    const { path, kind, text, counts, x, width, row } =
      editor?.tree.score === undefined ? node : updateNode(node, editor, palette);
    const isHighlighted =
      kind === "folded" ? highlightedPath?.startsWith(path) : highlightedPath === path;
    const answers = [...path].map((step) => (step === "y" ? "yes" : "no")).join(", ");
    const description = `${text}, ${formatSampleCount(sumValues(counts))}`;
    return h(
      "button",
      {
        key: path,
        type: "button",
        className: `node ${kind === "folded" ? "is-folded" : kind}`,
        style: {
          ...getPosition(x, row),
          maxWidth: `calc(${100 * width}% - 3px)`,
          "--width": width,
        },
        tabIndex: path === selected ? 0 : -1,
        onKeyDown: moveFocus,
        title: description,
        "aria-label": answers ? `${description}, after ${answers}` : description,
        "aria-pressed": path === selected,
        "data-node": `${side}:${path}`,
        "data-highlighted": isHighlighted ? "" : undefined,
        "data-action": JSON.stringify(selectNode(side, path)),
      },
      h("span", { className: "node-text" }, text),
      " ", // separates the words of the visible label, which the accessible name must contain
      renderProportionBar(palette, counts),
      kind !== "split" && h("small", null, formatCount(sumValues(counts))),
    );
  }
  const style = /** @type {React.CSSProperties} */ ({ "--row-count": rowCount });
  return h(
    "div",
    { className: nodes.length > MAX_LARGE_NODES ? "diagram" : "diagram is-large", style },
    nodes.map(renderEdge),
    nodes.map(renderNode),
  );
}
