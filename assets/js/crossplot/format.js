// The text of thresholds, rules and scores. Browser tests hold it equal to Python's.

/** @import { Scale } from "./geometry.js" */
/** @import { Interval } from "./tree.js" */

/**
 * Format `value` exactly, with at least the decimals of a dragged threshold.
 * @param {number} value
 * @param {Scale} scale
 */
export function formatThreshold(value, { dragDecimals }) {
  const padded = value.toFixed(dragDecimals);
  return Number(padded) === value ? padded : String(value);
}

/**
 * Format a plot label with about three significant digits, and "≈" if that changes `value`.
 * @param {number} value
 * @param {Scale} scale
 */
export function formatRoundedCutoff(value, { name, dragDecimals, decimals }) {
  const significantDecimals = 2 - Math.floor(Math.log10(Math.abs(value) || 1));
  const labelDecimals = Math.max(Math.min(significantDecimals, decimals), dragDecimals - 1, 0);
  const text = value.toFixed(labelDecimals).replace(/^(\d{3,})\.0$/, "$1");
  return Number(text) === value ? `${name} ${value}` : `${name} ≈ ${text}`;
}

/**
 * Return the exact conditions of `bounds`, as `cart`'s `Rule.format_premise` joins them.
 * @param {Interval[]} bounds
 * @param {Scale[]} scales
 */
export function formatConditions(bounds, scales) {
  return bounds.flatMap(([low, high], feature) => {
    const { name, unit } = scales[feature];
    const suffix = unit ? ` ${unit}` : "";
    if (high === Infinity) return low === -Infinity ? [] : `${name} > ${low}${suffix}`;
    return `${low === -Infinity ? "" : `${low} < `}${name} ≤ ${high}${suffix}`;
  });
}

/** @param {number} fraction */
export const formatPercent = (fraction) =>
  `${(Math.floor(1000 * fraction + 0.5 + 1e-7) / 10).toFixed(1)}%`;

/** @param {number} count */
export const formatCount = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} count */
export const formatSampleCount = (count) => `${formatCount(count)} sample${count === 1 ? "" : "s"}`;
