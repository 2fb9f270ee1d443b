// Depth tracks that light the depths of the hovered box, or else of the selected one.
import { HIGHLIGHTED_BOX } from "./crossplot/highlight.js";
import { useStoreValue } from "./store.js";

const HIGHLIGHT_COLOUR = "rgba(29,78,216,0.28)";

/** @typedef {{side: string, path: string}} Box */

/**
 * @typedef {object} Leaf
 * @property {string} path
 * @property {number} count Of its samples in the visible depth range.
 * @property {number[]} runs The top and the height of each run of those samples, in turn.
 */

/**
 * @typedef {object} LeafDepths See `encode_leaf_depths` in components/crossplot/tracks.py.
 * @property {Leaf[]} leaves
 * @property {number} scale The height of the depth range, in the unit of the runs.
 * @property {number} width The fraction of the figure that the logs take up.
 */

/**
 * Return the SVG path of the samples that pass through the node at `path`, and their number.
 * @param {LeafDepths} depths
 * @param {string} path
 */
export function collectNodeDepths({ leaves, scale }, path) {
  let [shape, count] = ["", 0];
  for (const leaf of leaves.filter((candidate) => candidate.path.startsWith(path))) {
    count += leaf.count;
    for (let index = 0; index < leaf.runs.length; index += 2) {
      shape += `M0 ${leaf.runs[index] / scale}h1v${leaf.runs[index + 1] / scale}h-1z`;
    }
  }
  return { shape, count };
}

/**
 * @param {string | undefined} side Undefined if nothing is highlighted.
 * @param {number} count
 */
export function describeHighlight(side, count) {
  if (!side) return "Point at a box to light its depths. A pale curve has wrapped round its scale.";
  const box = side === "you" ? "your box" : "CART's box";
  if (!count) return `No sample in this depth range falls in ${box}.`;
  const samples = count === 1 ? "sample that falls" : "samples that fall";
  return `Blue marks the ${count.toLocaleString("en")} ${samples} in ${box}.`;
}

/**
 * @typedef {object} TracksProps Any others are passed to the chart.
 * @property {object[]} [bands]
 * @property {LeafDepths} [playerDepths]
 * @property {LeafDepths} [cartDepths]
 * @property {Box | null} [selected]
 */

/** @param {React.FunctionComponent<any>} chart The component that draws a figure and its bands. */
export function createTracks(chart) {
  /** @param {TracksProps} props */
  return function Tracks({ bands = [], playerDepths, cartDepths, selected, ...chartProps }) {
    /** @type {Record<string, LeafDepths | undefined>} */
    const depthsBySide = { you: playerDepths, cart: cartDepths };
    const hovered = /** @type {Box | undefined} */ (useStoreValue(HIGHLIGHTED_BOX));
    const box = hovered && depthsBySide[hovered.side] ? hovered : selected;
    const [depths, path] = [box ? depthsBySide[box.side] : undefined, box?.path ?? ""];
    const node = React.useMemo(() => depths && collectNodeDepths(depths, path), [depths, path]);
    const highlight = {
      colour: HIGHLIGHT_COLOUR,
      left: 0,
      width: depths?.width,
      path: node?.shape,
    };
    return React.createElement(
      React.Fragment,
      null,
      React.createElement(chart, { ...chartProps, bands: node ? [...bands, highlight] : bands }),
      React.createElement(
        "p",
        { className: "aside tracks-caption" },
        describeHighlight(node && box?.side, node?.count ?? 0),
      ),
    );
  };
}
