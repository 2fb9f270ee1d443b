// The bar under the player's training score, which follows a drag.
import { useStoreValue } from "./store.js";

/** How far below the target a score still counts as reaching it. */
const TARGET_TOLERANCE = 0.01;

/**
 * @param {unknown} liveText The score during a drag, such as "≈61.5%"; undefined at other times.
 * @param {number} fallback
 * @returns {number} The score as a fraction.
 */
export function parseScore(liveText, fallback) {
  if (typeof liveText !== "string") return fallback;
  return Number.parseFloat(liveText.replace("≈", "")) / 100;
}

/** @param {{value: number, target?: number}} props */
export function Meter({ value, target = Number.POSITIVE_INFINITY }) {
  const score = parseScore(useStoreValue("live score"), value);
  const className = score >= target - TARGET_TOLERANCE ? "meter-fill is-reached" : "meter-fill";
  return React.createElement("div", { className, style: { width: `${100 * score}%` } });
}
