// Colour, hide and overlay the points of a cloud. Only a page that uses this module fetches it.
import { AXIS_RANGES, getValue } from "../store.js";
import { drawDensity } from "./density.js";
import { renderLithologyLines } from "./lithology_lines.js";
import { drawPoints } from "./paint.js";
import { decodeBuffer } from "./tree.js";

/** @import { Axis, Points } from "./geometry.js" */
/** @import { Facies } from "./tints.js" */
/** @import { Cloud } from "./tree.js" */

/**
 * @typedef {object} DisplayOptions The result of `encode_display`.
 * @property {string[]} hidden The names of the groups that are not drawn.
 * @property {import("./lithology_lines.js").LithologyLine[]} lines
 * @property {number[]} porosities
 * @property {number | null} minDenseCount The fewest points in view that get contours.
 * @property {boolean} isSequential Whether lightness encodes a value, so must not encode density.
 */

/** @typedef {{palette: Facies[], indices: string}} GroupPayload The result of `encode_groups`. */
/** @typedef {ReturnType<typeof createDisplay>} Display */

// Boxes keep their facies' colours, which must not compete with points in other colours.
const FAINT_TINT_OPACITY = 0.09;
const DENSE_RADIUS_FACTOR = 0.8;

/**
 * @param {DisplayOptions} options
 * @param {GroupPayload | null} [payload] Without it, the groups are the facies.
 */
export function createDisplay({ hidden, lines, porosities, minDenseCount, isSequential }, payload) {
  const decoded = payload && {
    palette: payload.palette,
    groups: new Uint16Array(decodeBuffer(payload.indices)),
  };
  /** @type {(cloud: Cloud, palette: Facies[]) => {palette: Facies[], groups: Uint8Array | Uint16Array}} */
  const getGrouping = (cloud, palette) =>
    decoded?.groups.length === cloud.facies.length ? decoded : { palette, groups: cloud.facies };

  return {
    strength: payload ? FAINT_TINT_OPACITY : undefined,

    /** @type {(points: Points, cloud: Cloud, palette: Facies[]) => Points} */
    filterPoints(points, cloud, faciesPalette) {
      if (!hidden.length) return points;
      const { palette, groups } = getGrouping(cloud, faciesPalette);
      const isShown = palette.map(({ name }) => !hidden.includes(name));
      /** @type {(value: number, point: number) => boolean} */
      const isKept = (_, point) => isShown[groups[points.indices[point]]];
      const { indices, x, y } = points;
      return { indices: indices.filter(isKept), x: x.filter(isKept), y: y.filter(isKept) };
    },

    /** @type {typeof drawPoints} */
    drawPoints(surface, points, cloud, options) {
      // Marked errors already use opacity, and are repainted during a drag.
      const isDense = !options.tree && points.indices.length >= (minDenseCount ?? Infinity);
      const radius = options.radius * (isDense ? DENSE_RADIUS_FACTOR : 1);
      const grouping = getGrouping(cloud, options.palette);
      drawPoints(surface, points, cloud, { ...options, ...grouping, radius });
      // A pan repaints on each frame, so the contours return when it has been confirmed.
      if (isDense && !getValue(AXIS_RANGES)) drawDensity(surface, points, !isSequential);
    },

    /** @param {Axis[]} axes */
    renderLines: (axes) => renderLithologyLines(lines, porosities, axes),
  };
}
