// The threshold that a pointer position or a key press gives a cutoff.
import { clamp } from "../plot.js";

/** @import { Axis } from "./geometry.js" */
/** @import { Interval } from "./tree.js" */

const LOGARITHMIC_STEP = 1.04;

/**
 * Return the range of a threshold: its box within the scale, whatever part of that is in view.
 * The range is widened to contain `threshold`.
 * @param {number} threshold
 * @param {Interval} interval The bounds of the box.
 * @param {Axis} axis
 */
export function getThresholdRange(threshold, [low, high], axis) {
  const ends = [axis.toValue(0), axis.toValue(axis.length)];
  return [
    Math.min(Math.max(low, Math.min(axis.low, ...ends)), threshold),
    Math.max(Math.min(high, Math.max(axis.high, ...ends)), threshold),
  ].map((value) => Number(value.toFixed(Math.max(axis.decimals, 0))));
}

/**
 * Return the threshold at `pixel`, with no more decimals than one pixel resolves.
 * @param {number} pixel
 * @param {Axis} axis
 */
export function getThresholdAtPixel(pixel, axis) {
  const value = axis.toValue(pixel);
  const resolution = Math.abs(axis.toValue(pixel + 1) - value);
  const decimals = Math.max(Math.ceil(-Math.log10(resolution)), axis.dragDecimals);
  return Number(value.toFixed(clamp(decimals, 0, Math.max(axis.decimals, 0))));
}

/**
 * Return the threshold after a key press, or undefined if the key does not move a cutoff.
 * @param {{key: string, shiftKey: boolean}} event
 * @param {{feature: number, threshold: number}} line
 * @param {number[]} range
 * @param {Axis} axis
 */
export function stepThreshold({ key, shiftKey }, { feature, threshold }, [min, max], axis) {
  if (key === "Home") return min;
  if (key === "End") return max;
  const up = feature && !axis.isReversed ? -1 : 1; // a horizontal line moves as the arrow points
  /** @type {Record<string, number | undefined>} */
  const stepCounts = {
    ArrowRight: 1,
    ArrowLeft: -1,
    ArrowUp: up,
    ArrowDown: -up,
    PageUp: 10 * up,
    PageDown: -10 * up,
  };
  const stepCount = (stepCounts[key] ?? 0) * (shiftKey ? 10 : 1);
  if (!stepCount) return undefined;
  const value = axis.isLogarithmic
    ? Number(
        ((threshold > 0 ? threshold : axis.low) * LOGARITHMIC_STEP ** stepCount).toPrecision(3),
      )
    : threshold + axis.keyboardStep * stepCount;
  return clamp(Number(value.toFixed(Math.max(axis.decimals, 0))), min, max);
}
