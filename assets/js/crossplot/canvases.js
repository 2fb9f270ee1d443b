// The two canvases of a crossplot, each painted only when what it shows has changed.
import { chooseMarkerRadius, drawBoxes, drawPoints, drawRings, paintCanvas } from "./paint.js";
import { chooseTintOpacities } from "./tints.js";
import { findSmallLeafDepths } from "./tree.js";

/** @import { View } from "./crossplot.js" */
/** @import { Axis, Points } from "./geometry.js" */
/** @import { Facies } from "./tints.js" */
/** @import { Cloud, Tree } from "./tree.js" */

const h = React.createElement;
// With more points, errors are marked again only once the tree has stopped changing.
const MAX_LIVE_ERROR_POINTS = 20_000;
const ERROR_DEBOUNCE_MS = 200;

/**
 * @param {{axes: Axis[], palette: Facies[], points: Points, cloud?: Cloud, tree?: Tree, depth: number, view: View, display?: import("./point_display.js").Display}} props
 */
export function Canvases({ axes, palette, points, cloud, tree, depth, view, display }) {
  const tintsRef = React.useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const pointsRef = React.useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const radius = chooseMarkerRadius(axes, points.indices.length);
  const strength = view.strength ?? display?.strength;
  const opacities = React.useMemo(
    () => (strength ? palette.map(() => strength) : chooseTintOpacities(palette)),
    [palette, strength],
  );
  const marksSmallLeaves = view.mark_small_leaves && view.cloud === "training";
  const smallLeafDepths = React.useMemo(
    () =>
      marksSmallLeaves && cloud && tree?.counts.training ? findSmallLeafDepths(tree, cloud) : null,
    [marksSmallLeaves, tree, cloud],
  );

  const hasLines = !view.editable && view.lines !== false;
  React.useLayoutEffect(() => {
    if (!tintsRef.current) return;
    paintCanvas(tintsRef.current, axes, (surface) => {
      if (tree) drawBoxes(surface, axes, tree, { depth, palette, opacities, hasLines });
      if (!smallLeafDepths) return;
      const maxDepth = Math.min(depth, Number.MAX_VALUE);
      drawRings(surface, points, radius, (index) => smallLeafDepths[index] <= maxDepth);
    });
  }, [axes, tree, depth, opacities, hasLines, smallLeafDepths, points]);

  const markedTree = view.errors ? tree : undefined;
  const paintedPointsRef = React.useRef(/** @type {Points | null} */ (null));
  React.useLayoutEffect(() => {
    function paintPoints() {
      if (!pointsRef.current) return;
      paintedPointsRef.current = points;
      paintCanvas(pointsRef.current, axes, (surface) => {
        const options = { palette, radius, tree: markedTree, depth };
        if (cloud) (display?.drawPoints ?? drawPoints)(surface, points, cloud, options);
      });
    }
    if (paintedPointsRef.current !== points || points.indices.length <= MAX_LIVE_ERROR_POINTS) {
      return paintPoints();
    }
    const timer = setTimeout(paintPoints, ERROR_DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [points, palette, markedTree, markedTree && depth]);

  return h(
    React.Fragment,
    null,
    h("canvas", { ref: tintsRef, className: "tints" }),
    h("canvas", { ref: pointsRef, className: "points" }),
  );
}
