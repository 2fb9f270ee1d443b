// A y axis that is compressed below a break, so that it shows every value and magnifies the top.

/** @import { Figure } from "./plot.js" */

// The most of the axis' length that the values below the break take.
const COMPRESSED_FRACTION = 0.25;

/**
 * Return the coordinate of `value` on the y axis of `layout`, whose break is `meta.axisBreak`.
 * @param {Figure["layout"]} layout
 * @param {number} value
 */
export function compressValue({ meta, yaxis }, value) {
  const axisBreak = meta?.axisBreak;
  if (!axisBreak || value >= axisBreak) return value;
  const [low, high] = yaxis.range;
  const length = ((high - axisBreak) * COMPRESSED_FRACTION) / (1 - COMPRESSED_FRACTION);
  return axisBreak - (axisBreak - value) * Math.min(length / (axisBreak - low), 1);
}

/**
 * Return `figure` with its traces, range and ticks in the coordinates of `compressValue`.
 * @param {Figure} figure
 * @returns {Figure}
 */
export function compressFigure(figure) {
  const { data, layout } = figure;
  const axisBreak = layout.meta?.axisBreak;
  if (!axisBreak) return figure;
  /** @param {number[]} values */
  const compressValues = (values) => values.map((value) => compressValue(layout, value));
  const [range, tickvals] = [layout.yaxis.range, layout.yaxis.tickvals].map(compressValues);
  const extent = { xref: "paper", x0: 0, x1: 1, y0: range[0], y1: axisBreak };
  const band = {
    ...extent,
    type: "rect",
    layer: "below",
    fillcolor: "#16202c0d",
    line: { width: 0 },
  };
  const caption = {
    text: "compressed scale",
    xref: "paper",
    x: 0.5,
    y: range[0],
    yanchor: "bottom",
    showarrow: false,
  };
  return {
    data: data.map((trace) => (trace.yaxis ? trace : { ...trace, y: compressValues(trace.y) })),
    layout: {
      ...layout,
      yaxis: { ...layout.yaxis, range, tickvals },
      shapes: [band, ...(layout.shapes ?? [])],
      annotations: [caption, ...(layout.annotations ?? [])],
    },
  };
}
