// Keep a Plotly figure the size of its element, and map between its values and pixels.

/** @typedef {{data: any[], layout: Record<string, any>}} Figure */

/**
 * @typedef {object} PixelAxis Pixels count from `start`: rightwards for x, downwards for y.
 * @property {number} start The offset in the figure's element.
 * @property {number} length
 * @property {boolean} isLogarithmic
 * @property {boolean} isReversed Whether values decrease as pixels increase.
 * @property {(value: number) => number} toPixel
 * @property {(pixel: number) => number} toValue
 */

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/**
 * A React hook that returns the element's width and height, or null until it has an area.
 * @param {React.RefObject<any>} elementRef
 */
export function useSize(elementRef) {
  const [size, setSize] = React.useState(/** @type {number[] | null} */ (null));
  React.useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [contentRect.width, contentRect.height].map(Math.floor);
      if (!width || !height) return;
      setSize((old) => (old?.[0] === width && old[1] === height ? old : [width, height]));
    });
    observer.observe(elementRef.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

/**
 * A React hook that draws `figure` at `size`.
 * @param {React.RefObject<any>} elementRef
 * @param {Figure | undefined} figure
 * @param {number[] | null} size
 * @param {object} config Plotly's configuration options.
 * @param {() => void} [onDrawn]
 */
export function usePlotly(elementRef, figure, size, config, onDrawn) {
  React.useEffect(() => {
    if (!figure || !size) return;
    const { data, layout } = structuredClone(figure);
    // Plotly writes infinite SVG coordinates if the margins leave no area for the axes.
    const { l, r, t, b } = layout.margin;
    if (size[0] <= l + r || size[1] <= t + b) return;
    Plotly.react(
      elementRef.current,
      data,
      { ...layout, width: size[0], height: size[1] },
      { displayModeBar: false, showSendToCloud: false, showTips: false, ...config },
    ).then(onDrawn);
  }, [figure, size]);
  React.useEffect(() => {
    const element = elementRef.current;
    return () => Plotly.purge(element);
  }, []);
}

/**
 * Return one axis of a figure that has fixed margins.
 * @param {Figure["layout"]} layout
 * @param {string} name "x" or "y".
 * @param {number[]} size
 * @param {number[]} range In Plotly's units, which are logarithms on a logarithmic axis.
 * @returns {PixelAxis}
 */
export function createPixelAxis(layout, name, size, range = layout[`${name}axis`].range) {
  const { type, domain = [0, 1] } = layout[`${name}axis`];
  const { l, r, t, b } = layout.margin;
  const innerSize = name === "x" ? size[0] - l - r : size[1] - t - b;
  const length = Math.max(innerSize * (domain[1] - domain[0]), 1);
  const [first, last] = name === "x" ? range : range.toReversed();
  const isLogarithmic = type === "log";
  const pixelsPerUnit = length / (last - first);
  return {
    start: name === "x" ? l + innerSize * domain[0] : t + innerSize * (1 - domain[1]),
    length,
    isLogarithmic,
    isReversed: last < first,
    toPixel: (value) =>
      ((isLogarithmic ? Math.log10(Math.max(value, 1e-9)) : value) - first) * pixelsPerUnit,
    toValue(pixel) {
      const coordinate = first + pixel / pixelsPerUnit;
      return isLogarithmic ? 10 ** coordinate : coordinate;
    },
  };
}

/**
 * Return the position of a pointer event, in pixels along `axis`.
 * @param {{clientX: number, clientY: number}} event
 * @param {Element} element The figure's element.
 * @param {string} name "x" or "y".
 * @param {{start: number}} axis
 */
export function getPointerOffset({ clientX, clientY }, element, name, axis) {
  const { left, top } = element.getBoundingClientRect();
  return (name === "x" ? clientX - left : clientY - top) - axis.start;
}
