// A 200 by 100 pixel crossplot of GR 0 to 100 against RHOB 2 to 3, and a small tree on it.
import { decodeCloud, decodeTree } from "../../../assets/js/crossplot/tree.js";
import { createPixelAxis } from "../../../assets/js/plot.js";

export const SCALES = [
  { name: "GR", title: "Gamma ray", unit: "API", low: 0, high: 100 },
  { name: "RHOB", title: "Density", unit: "g/cm³", low: 2, high: 3 },
].map((scale, feature) => ({
  ...scale,
  decimals: feature ? 6 : 4,
  dragDecimals: feature ? 3 : 1,
  keyboardStep: feature ? 0.005 : 0.5,
}));

export function createAxes(xRange = [0, 100], size = [200, 100]) {
  const margin = { l: 0, r: 0, t: 0, b: 0 };
  const layout = { margin, xaxis: { range: xRange }, yaxis: { range: [3, 2] } };
  return SCALES.map((scale, feature) => ({
    ...scale,
    ...createPixelAxis(layout, "xy"[feature], size),
  }));
}

/** @param {{buffer: ArrayBufferLike}} array */
const encodeArray = ({ buffer }) => Buffer.from(buffer).toString("base64");

/** @param {number[][]} samples The GR, the RHOB and the facies of each. */
export const createCloud = (samples) =>
  decodeCloud({
    ticks: SCALES.map(({ decimals }, feature) =>
      encodeArray(Int32Array.from(samples, (row) => Math.round(row[feature] * 10 ** decimals))),
    ),
    facies: encodeArray(Uint8Array.from(samples, (row) => row[2])),
    faciesCount: 2,
    isComplete: true,
  });

export const CLOUD = createCloud([
  [10, 2.2, 0],
  [20, 2.3, 0],
  [50, 2.4, 0],
  [30, 2.8, 1],
  [70, 2.5, 1],
  [90, 2.6, 1],
]);

/** GR ≤ 50, and on its yes side RHOB ≤ 2.5, with the counts of `CLOUD`. */
export const TREE = decodeTree({
  left: encodeArray(Int32Array.of(1, 3, 0, 0, 0)),
  feature: encodeArray(Uint8Array.of(0, 1, 0, 0, 0)),
  threshold: encodeArray(Float64Array.of(50, 2.5, 0, 0, 0)),
  tick: encodeArray(Int32Array.of(500_000, 2_500_000, 0, 0, 0)),
  facies: encodeArray(Uint8Array.of(0, 0, 1, 0, 1)),
  faciesCount: 2,
  leafCounts: {
    training: {
      cells: encodeArray(Int32Array.of(5, 6, 9)),
      counts: encodeArray(Int32Array.of(2, 3, 1)),
    },
  },
  namingWeights: [1, 1],
  scoringWeights: [1, 1],
});
