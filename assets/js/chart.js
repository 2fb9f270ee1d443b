// A static Plotly figure with a cursor line, which a click or a drag can move.
import { compressFigure, compressValue } from "./axis_break.js";
import { SIGNAL_DEBOUNCE_MS } from "./controls.js";
import { clamp, createPixelAxis, getPointerOffset, usePlotly, useSize } from "./plot.js";
import { setDraft, useStoreValue } from "./store.js";
import { sendAction } from "./transport.js";

/** @import { Action } from "./actions.js" */
/** @import { Figure, PixelAxis } from "./plot.js" */

/** @typedef {{colour: string, left: number, width: number, path: string}} Band In fractions of the axes. */
/** @typedef {{name: string, value: number}} Level A percentage to mark with a horizontal line. */

/**
 * @typedef {object} Pick What a pointer on the chart chooses.
 * @property {"x" | "y"} axis
 * @property {Action} action
 * @property {string} signal The store key of the chosen value.
 * @property {[number, number]} [whole] The bounds of the value, if it is an integer.
 */

/**
 * @typedef {object} ChartProps
 * @property {Figure} [figure]
 * @property {Band[]} [bands]
 * @property {Level} [level]
 * @property {string} label
 * @property {number} [cursor]
 * @property {Pick} [pick]
 * @property {string} [testId]
 * @property {string} [className]
 */

const h = React.createElement;

/** @type {Record<string, string>} */
const BORDER_STYLES = { dot: "dotted", dash: "dashed" };
const PICK_DEBOUNCE_MS = 40;

/**
 * Return a trace's entry in the legend. Plotly's own legend is cut off when it has to wrap.
 * @param {Figure["data"][number]} trace
 */
function renderLegendEntry({ meta, type, marker, line, fillcolor }) {
  let symbol;
  if (fillcolor) {
    symbol = h("i", { style: { height: "1em", background: fillcolor } });
  } else if (marker) {
    const pointGlyph = marker.symbol === "star" ? "★" : "●";
    symbol = h("b", { style: { color: marker.color } }, type === "bar" ? "■" : pointGlyph);
  } else {
    const borderTop = `2px ${BORDER_STYLES[line.dash] ?? "solid"} ${line.color}`;
    symbol = h("i", { style: { borderTop } });
  }
  return h("span", { key: meta }, symbol, meta);
}

/**
 * @param {Band[]} bands
 * @param {Figure["layout"]} layout
 * @param {number[]} size
 */
function renderBands(bands, { margin: { l, r, t, b } }, size) {
  const [width, height] = [size[0] - l - r, size[1] - t - b].map((length) => Math.max(length, 0));
  const style = { left: l, top: t, width, height };
  return h(
    "svg",
    { className: "bands", style, viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    bands.map(({ colour, left, width, path }, key) =>
      h("path", { key, d: path, fill: colour, transform: `translate(${left}) scale(${width} 1)` }),
    ),
  );
}

/**
 * A level above the axis' range is drawn at its top, with an arrow.
 * @param {Level} level
 * @param {Figure["layout"]} layout Before compression.
 * @param {PixelAxis} yAxis
 */
function renderLevel({ name, value }, layout, yAxis) {
  const pixel = yAxis.toPixel(compressValue(layout, value));
  const top = yAxis.start + clamp(pixel, 0, yAxis.length);
  return h(
    "div",
    { className: "cursor level", style: { top, left: layout.margin.l, right: layout.margin.r } },
    h("span", { className: "level-name" }, `${name} ${value.toFixed(1)}%${pixel < 0 ? " ↑" : ""}`),
  );
}

/**
 * Return a dot where the cursor, at `x` and `left` pixels, crosses each thick line.
 * @param {Figure["data"]} traces
 * @param {PixelAxis} yAxis
 * @param {number} x
 * @param {number} left
 */
function renderReadouts(traces, yAxis, x, left) {
  return traces.map((trace, key) => {
    if (trace.marker || !(trace.line.width > 2) || !trace.x.includes(x)) return null;
    const pixel = clamp(yAxis.toPixel(trace.y[trace.x.indexOf(x)]), 0, yAxis.length);
    return h("div", { key, className: "readout", style: { left, top: yAxis.start + pixel } });
  });
}

/** @param {ChartProps} props */
export function Chart({ figure, bands, level, label, cursor, pick, testId, className = "" }) {
  const frameRef = React.useRef(/** @type {HTMLDivElement | null} */ (null));
  const plotRef = React.useRef(null);
  const size = useSize(frameRef);
  const drawnFigure = React.useMemo(() => figure && compressFigure(figure), [figure]);
  usePlotly(plotRef, drawnFigure, size, { staticPlot: true });
  const cursorValue = /** @type {number | undefined} */ (useStoreValue(pick?.signal)) ?? cursor;

  /** @param {"x" | "y"} name */
  const getAxis = (name) =>
    size && drawnFigure?.layout[`${name}axis`]?.range
      ? createPixelAxis(drawnFigure.layout, name, size)
      : undefined;
  const [pickAxis, yAxis] = [pick && getAxis(pick.axis), getAxis("y")];

  /** @param {React.MouseEvent} event */
  function pickValue(event) {
    if (!pick || !pickAxis) return;
    const offset = getPointerOffset(event, event.currentTarget, pick.axis, pickAxis);
    let value = pickAxis.toValue(clamp(offset, 0, pickAxis.length));
    if (pick.whole) value = clamp(Math.round(value), ...pick.whole);
    setDraft(pick.signal, value);
    const delay = pick.whole && event.type !== "click" ? SIGNAL_DEBOUNCE_MS : PICK_DEBOUNCE_MS;
    sendAction({ ...pick.action, value }, { key: pick.signal, delay });
  }

  function renderCursor() {
    if (!pick || !pickAxis || !drawnFigure || cursorValue == null) return null;
    const pixel = pickAxis.toPixel(cursorValue);
    if (pixel < 0 || pixel > pickAxis.length) return null;
    const { l, r, t, b } = drawnFigure.layout.margin;
    const offset = pickAxis.start + pixel;
    const style =
      pick.axis === "x" ? { left: offset, top: t, bottom: b } : { top: offset, left: l, right: r };
    return h(
      React.Fragment,
      null,
      h("div", { className: `cursor cursor-${pick.axis}`, style }),
      pick.whole && yAxis && renderReadouts(drawnFigure.data, yAxis, cursorValue, offset),
    );
  }

  /** @type {React.DOMAttributes<HTMLDivElement> | undefined} */
  const pointerHandlers = pick && {
    onClick: pickValue,
    onPointerDown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
    onPointerMove(event) {
      // A vertical drag with a finger scrolls the page.
      if (event.buttons && (pick.axis === "x" || event.pointerType === "mouse")) pickValue(event);
    },
  };
  const legend = figure?.data.filter((trace) => trace.showlegend).map(renderLegendEntry) ?? [];
  return h(
    "div",
    { className: `chart ${className}` },
    legend.length > 0 && h("div", { className: "keys" }, legend),
    h(
      "div",
      {
        ref: frameRef,
        role: "img",
        "aria-label": label,
        "data-pick": pick?.axis,
        "data-testid": testId,
        ...pointerHandlers,
      },
      h("div", { ref: plotRef, className: "plot" }),
      bands && figure && size && renderBands(bands, figure.layout, size),
      level && figure && yAxis && renderLevel(level, figure.layout, yAxis),
      renderCursor(),
    ),
  );
}
