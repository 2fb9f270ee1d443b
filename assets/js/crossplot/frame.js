// The axes of a crossplot: Plotly draws them at a type size that suits the plot, and zooms them.
import { setZoom } from "../actions.js";
import { clamp, createPixelAxis, usePlotly } from "../plot.js";
import { AXIS_RANGES, setDraft, useStoreValue } from "../store.js";
import { sendAction } from "../transport.js";
import { getPillHeight } from "./labels.js";

/** @import { Figure } from "../plot.js" */
/** @import { Scale } from "./geometry.js" */

/**
 * @typedef {object} Frame The result of `encode_frame`.
 * @property {Figure} figure
 * @property {Scale[]} scales
 * @property {import("./tints.js").Facies[]} palette
 * @property {boolean} isZoomed
 */

const AXIS_NAMES = ["xaxis", "yaxis"];
const PLOTLY_CONFIG = { doubleClick: false, showAxisDragHandles: false };

/**
 * Return `layout` with type and margins in proportion to `size`, and a top margin for labels.
 * @param {Figure["layout"]} layout
 * @param {number[]} size
 */
export function scaleLayout(layout, [width, height]) {
  const proportionalSize = Math.round(clamp(Math.min(width / 52, height / 38), 11, 19));
  const size = Math.max(layout.font.size, proportionalSize);
  const [l, r, b] = [..."lrb"].map((side) =>
    Math.round((layout.margin[side] * size) / layout.font.size),
  );
  const margin = { ...layout.margin, l, r, b, t: getPillHeight(size + 1) + 3 };
  // Plotly stops the title at the figure's edge, clear of the tick labels.
  const title = { ...layout.yaxis.title, standoff: l };
  const yaxis = { nticks: Math.max(Math.round(height / (3 * size)), 6), ...layout.yaxis, title };
  return { ...layout, yaxis, margin, font: { ...layout.font, size } };
}

/**
 * A React hook that draws `frame` in the element of `plotRef`, and returns its geometry.
 * @param {React.RefObject<any>} plotRef
 * @param {Frame} frame
 * @param {number[] | null} size
 */
export function useFrame(plotRef, { figure, scales, isZoomed }, size) {
  const draftRanges = /** @type {number[][] | undefined} */ (useStoreValue(AXIS_RANGES));
  const scaledFigure = React.useMemo(() => {
    if (!size) return undefined;
    const unzoomedMode = matchMedia("(pointer: coarse)").matches ? false : "zoom";
    const dragmode = figure.layout.dragmode ?? (isZoomed ? "pan" : unzoomedMode);
    return { ...figure, layout: { ...scaleLayout(figure.layout, size), dragmode } };
  }, [figure, isZoomed, size]);

  const isListeningRef = React.useRef(false);
  function listenForZoom() {
    const plot = plotRef.current;
    if (!plot || isListeningRef.current) return;
    isListeningRef.current = true;
    /** @type {(change: Record<string, number>) => number[][]} */
    const readRanges = (change) =>
      AXIS_NAMES.map((name) =>
        [0, 1].map((end) => change[`${name}.range[${end}]`] ?? plot.layout[name].range[end]),
      );
    plot.on("plotly_relayouting", (/** @type {Record<string, number>} */ change) => {
      if (plot.layout.dragmode === "pan") setDraft(AXIS_RANGES, readRanges(change));
    });
    plot.on("plotly_relayout", (/** @type {Record<string, number>} */ change) => {
      if (!Object.keys(change).some((key) => key.includes(".range["))) return;
      setDraft(AXIS_RANGES, readRanges(change));
      const bounds = readRanges(change).flatMap((range, feature) =>
        range
          .map((end) => (plot.layout[AXIS_NAMES[feature]].type === "log" ? 10 ** end : end))
          .sort((a, b) => a - b),
      );
      sendAction(setZoom(bounds));
    });
  }
  usePlotly(plotRef, scaledFigure, size, PLOTLY_CONFIG, listenForZoom);

  const ranges = figure.layout.dragmode === false ? undefined : draftRanges;
  return React.useMemo(() => {
    if (!scaledFigure || !size) return undefined;
    const { layout } = scaledFigure;
    const axes = scales.map((scale, feature) => ({
      ...scale,
      ...createPixelAxis(layout, feature ? "y" : "x", size, ranges?.[feature]),
    }));
    // Where the y axis has a domain, another subplot is above it in place of a margin.
    const top = figure.layout.yaxis.domain ? 0 : -layout.margin.t;
    const left = Math.round(1.6 * layout.font.size) - layout.margin.l; // beside the axis title
    const right = axes[0].length + layout.margin.r - 2;
    const limits = { left, top, width: right - left, height: axes[1].length - top };
    const cardLimits = {
      left: 8 - axes[0].start,
      top: -axes[1].start,
      width: size[0] - 14,
      height: size[1],
    };
    const font = { family: layout.font.family, size: layout.font.size + 1 };
    return { axes, limits, cardLimits, font };
  }, [scaledFigure, scales, ranges]);
}
