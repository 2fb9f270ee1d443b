// The colours of boxes. Each is its facies' colour, diluted as little as tells it from the others.

/** @typedef {{name: string, colour: string, symbol: string}} Facies */

/** The least Euclidean distance between two tints over white, in 8-bit RGB. */
export const MIN_TINT_DISTANCE = 34;
// Markers in the same colour must stay visible on a tint.
const MAX_OPACITY = 0.42;
const OPACITY_STEP = 0.02;

/** @param {string} colour As `#rrggbb`. */
export const parseColour = (colour) =>
  [1, 3, 5].map((offset) => Number.parseInt(colour.slice(offset, offset + 2), 16));

/** @param {number[]} rgb */
export const computeLightness = ([red, green, blue]) =>
  (0.3 * red + 0.59 * green + 0.11 * blue) / 255;

/**
 * @param {number[]} rgb
 * @param {number} opacity
 */
export const blendWithWhite = (rgb, opacity) => rgb.map((value) => 255 + (value - 255) * opacity);

/**
 * Return the opacity of each facies' tint. Lighter colours are assigned first, so that where two
 * would look alike, the darker facies gets the darker tint.
 * @param {Facies[]} palette
 */
export function chooseTintOpacities(palette) {
  const colours = palette.map(({ colour }) => parseColour(colour));
  const lightness = colours.map(computeLightness);
  const opacities = colours.map(() => 0);
  /** @type {number[][]} */
  const tints = [];
  for (const index of [...colours.keys()].sort((a, b) => lightness[b] - lightness[a])) {
    let bestDistance = -1;
    const minOpacity = 0.06 + 0.2 * lightness[index];
    for (let opacity = minOpacity; opacity <= MAX_OPACITY; opacity += OPACITY_STEP) {
      const tint = blendWithWhite(colours[index], opacity);
      const distance = Math.min(
        ...tints.map((other) => Math.hypot(...other.map((value, i) => value - tint[i]))),
      );
      if (distance > bestDistance) [opacities[index], bestDistance] = [opacity, distance];
      if (distance >= MIN_TINT_DISTANCE) break;
    }
    tints.push(blendWithWhite(colours[index], opacities[index]));
  }
  return opacities;
}
