// The outline of the highlighted box, and the card beside it with its rule and its counts.
import { getValue, setValue } from "../store.js";
import { renderFaciesLabel, renderProportionBar } from "./facies.js";
import { formatConditions, formatCount, formatPercent, formatSampleCount } from "./format.js";
import { projectBounds } from "./geometry.js";
import { HIGHLIGHTED_BOX, useHighlightedPath } from "./highlight.js";
import { placeCard } from "./placement.js";
import { getNodeCounts, resolvePath, sumValues } from "./tree.js";

/** @import { Scene } from "./overlay.js" */
/** @import { Rectangle } from "./geometry.js" */

const h = React.createElement;

/**
 * @param {Scene} scene
 * @param {ReturnType<typeof resolvePath>} box
 */
function renderRule({ tree, axes, palette }, { node, bounds, isLeaf }) {
  const conditions = formatConditions(bounds, axes);
  const lines = (conditions.length ? conditions : ["anything"]).map((condition, index) => {
    const keyword = index ? "AND" : isLeaf ? "IF" : "WHERE";
    return h("span", { key: index }, h("b", null, keyword), " ", h("span", null, condition), " ");
  });
  if (!isLeaf && !conditions.length) return h("p", null, "All the samples");
  const conclusion =
    isLeaf &&
    h("span", null, h("b", null, "THEN"), " ", renderFaciesLabel(palette[tree.facies[node]]));
  return h("p", { className: "clauses" }, lines, conclusion);
}

/**
 * @param {Scene} scene
 * @param {ReturnType<typeof resolvePath>} box
 * @param {string} role
 */
function renderCounts({ tree, palette }, { node, isLeaf }, role) {
  const counts = getNodeCounts(tree, node, role);
  const [total, correct] = [sumValues(counts), counts[tree.facies[node]]];
  let summary = total ? formatSampleCount(total) : "no samples";
  if (tree.isEstimate) summary = "";
  else if (isLeaf && total) summary = `${formatCount(correct)} of ${formatCount(total)}`;
  const hitRate =
    isLeaf && total > 0 && `${tree.isEstimate ? "≈" : ""}${formatPercent(correct / total)} right`;
  return h(
    "div",
    { key: role, className: "role-counts" },
    h("span", null, role[0].toUpperCase() + role.slice(1), " "),
    h("span", null, summary, " "),
    hitRate && h("b", null, hitRate, " "),
    total > 0 && renderProportionBar(palette, counts),
  );
}

/** @param {{scene: Scene, labels: Rectangle[]}} props */
export function RuleCard({ scene, labels }) {
  const { side, tree, axes, depth, cardLimits, coverage } = scene;
  const path = useHighlightedPath(side);
  const cardRef = React.useRef(/** @type {HTMLDivElement | null} */ (null));
  const box = React.useMemo(
    () => (path === undefined ? undefined : resolvePath(tree, path, depth)),
    [tree, path, depth],
  );
  const rectangle = box && projectBounds(box.bounds, axes);

  React.useLayoutEffect(() => {
    const card = cardRef.current;
    if (!card || !rectangle) return;
    const size = { width: card.offsetWidth, height: card.offsetHeight };
    const { left, top } = placeCard(rectangle, size, cardLimits, coverage, labels);
    card.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  });
  React.useLayoutEffect(() => {
    if (!box) return;
    const validationCounts = getNodeCounts(tree, box.node, "validation");
    const highlight = {
      side,
      path: box.path,
      logs: axes.map(({ name }) => name),
      bounds: box.bounds,
      validationCount: validationCounts && sumValues(validationCounts),
    };
    setValue(HIGHLIGHTED_BOX, highlight);
    return () => {
      if (getValue(HIGHLIGHTED_BOX) === highlight) setValue(HIGHLIGHTED_BOX, undefined);
    };
  }, [box]);

  if (!box) return null;
  return h(
    React.Fragment,
    null,
    h("div", { className: "highlighted-box", style: rectangle }),
    h(
      "div",
      { ref: cardRef, id: `${side}-rule`, className: "box-rule", "data-testid": "box-rule" },
      renderRule(scene, box),
      Object.keys(tree.counts).map((role) => renderCounts(scene, box, role)),
    ),
  );
}
