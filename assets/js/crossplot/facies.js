// A facies' name and a bar of proportions, with the markup of components/common/facies.py.

/** @import { Facies } from "./tints.js" */

const h = React.createElement;

/** @param {Facies} facies */
export function renderFaciesLabel({ name, colour, symbol }) {
  const marker = h("span", { className: `marker ${symbol}`, style: { "--colour": colour } });
  return h("span", { className: "facies" }, marker, name);
}

/**
 * @param {Facies[]} palette
 * @param {number[]} counts
 */
export function renderProportionBar(palette, counts) {
  const segments = palette.map(
    ({ colour }, key) =>
      counts[key] > 0 && h("span", { key, style: { flexGrow: counts[key], background: colour } }),
  );
  return h("span", { className: "mix" }, segments);
}
