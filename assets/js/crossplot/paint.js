// Paint boxes and points into pixel buffers. 100,000 canvas or SVG calls would miss a frame, and
// this needs no WebGL.
import { clamp } from "../plot.js";
import { computeLightness, parseColour } from "./tints.js";
import { routeSample } from "./tree.js";

/** @import { Axis, Points } from "./geometry.js" */
/** @import { Facies } from "./tints.js" */
/** @import { Cloud, Tree } from "./tree.js" */

/** @typedef {{image: ImageData, pixels: Int32Array, pixelRatio: number}} Surface */
/** @typedef {"plain" | "correct" | "incorrect" | "ring"} MarkerStyle */

const LINE_COLOUR = "#16202c";
const RING = { name: "", colour: "#c026d3", symbol: "circle" };

/** @type {Record<string, string>} */
const SYMBOL_OUTLINES = {
  circle: "1,0A1,1 0 1 0 1,.001",
  diamond: "0,-1.3 1.3,0 0,1.3 -1.3,0",
  square: "-.88,-.88 .88,-.88 .88,.88 -.88,.88",
  "triangle-up": "0,-1.3 1.25,.9 -1.25,.9",
  "triangle-down": "0,1.3 1.25,-.9 -1.25,-.9",
  cross:
    "-.4,-1.2 .4,-1.2 .4,-.4 1.2,-.4 1.2,.4 .4,.4 .4,1.2 -.4,1.2 -.4,.4 -1.2,.4 -1.2,-.4 -.4,-.4",
  x: "0,-.5 .6,-1.1 1.1,-.6 .5,0 1.1,.6 .6,1.1 0,.5 -.6,1.1 -1.1,.6 -.5,0 -1.1,-.6 -.6,-1.1",
};

/** @type {WeakMap<HTMLCanvasElement, ImageData>} */
const imagesByCanvas = new WeakMap();

/**
 * Clear a buffer the size of `axes`, call `draw` on it, and show it on `canvas`.
 * @param {HTMLCanvasElement} canvas
 * @param {Axis[]} axes
 * @param {(surface: Surface) => void} draw
 */
export function paintCanvas(canvas, axes, draw) {
  const pixelRatio = Math.min(devicePixelRatio, 2);
  const [width, height] = axes.map(({ length }) => Math.max(Math.round(length * pixelRatio), 1));
  let image = imagesByCanvas.get(canvas);
  if (image?.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    imagesByCanvas.set(canvas, image);
    Object.assign(canvas, { width, height });
  }
  draw({ image, pixels: new Int32Array(image.data.buffer).fill(0), pixelRatio });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {string} colour
 * @param {number} opacity
 */
function packColour(colour, opacity) {
  const [red, green, blue] = parseColour(colour);
  return ((opacity * 255) << 24) | (blue << 16) | (green << 8) | red;
}

/**
 * Tint each leaf of `tree` truncated to `depth`. With `hasLines`, draw the splits too, the first
 * ones darkest. A deep tree has tens of thousands of nodes, so this allocates nothing for a leaf.
 * @param {Surface} surface
 * @param {Axis[]} axes
 * @param {Tree} tree
 * @param {{depth: number, palette: Facies[], opacities: number[], hasLines: boolean}} options
 */
export function drawBoxes({ image, pixels, pixelRatio }, axes, tree, options) {
  const { depth, palette, opacities, hasLines } = options;
  const { width, height } = image;
  const tints = palette.map(({ colour }, index) => packColour(colour, opacities[index]));
  const lineColours = [0.9, 0.45, 0.25].map((opacity) => packColour(LINE_COLOUR, opacity));
  const isLarge = axes[0].length > 450;

  /** @type {(left: number, right: number, top: number, bottom: number, colour: number) => void} */
  function fillRectangle(left, right, top, bottom, colour) {
    const [start, end] = [Math.max(left, 0), Math.min(right, width)];
    for (let row = Math.max(top, 0); row < Math.min(bottom, height); row++) {
      if (end - start === 1) pixels[row * width + start] = colour;
      else pixels.fill(colour, row * width + start, row * width + end);
    }
  }

  /** @type {(node: number, level: number, l: number, r: number, t: number, b: number) => void} */
  function drawNode(node, level, left, right, top, bottom) {
    const area = (right - left) * (bottom - top);
    if (!tree.left[node] || level >= depth || area <= 1) {
      if (area) fillRectangle(left, right, top, bottom, tints[tree.facies[node]]);
      return;
    }
    const isHorizontal = tree.feature[node] === 1;
    const axis = axes[tree.feature[node]];
    const start = isHorizontal ? top : left;
    const end = isHorizontal ? bottom : right;
    const pixel = clamp(Math.round(axis.toPixel(tree.threshold[node]) * pixelRatio), start, end);
    const first = tree.left[node] + Number(axis.isReversed);
    const second = tree.left[node] + Number(!axis.isReversed);
    if (isHorizontal) {
      drawNode(first, level + 1, left, right, top, pixel);
      drawNode(second, level + 1, left, right, pixel, bottom);
    } else {
      drawNode(first, level + 1, left, pixel, top, bottom);
      drawNode(second, level + 1, pixel, right, top, bottom);
    }
    if (!hasLines || pixel === start || pixel === end || area <= 16 * pixelRatio ** 2) return;
    const isProminent = level < 3 || tree.left.length < 16;
    const thickness = Math.round((isProminent && isLarge ? 2 : 1) * pixelRatio);
    const colour = lineColours[isProminent ? 0 : level < 7 ? 1 : 2];
    const edge = pixel - (thickness >> 1);
    if (isHorizontal) fillRectangle(left, right, edge, edge + thickness, colour);
    else fillRectangle(edge, edge + thickness, top, bottom, colour);
  }
  drawNode(0, 0, 0, width, 0, height);
}

/** @type {Map<string, Int32Array>} */
const sprites = new Map();

/**
 * Return a marker's pixels, as a flat list of x offset, y offset and colour.
 * @param {Facies} facies
 * @param {number} radius
 * @param {MarkerStyle} style
 * @param {number} pixelRatio
 */
function getSprite({ colour, symbol }, radius, style, pixelRatio) {
  const key = [colour, symbol, radius, style, pixelRatio].join();
  const cachedSprite = sprites.get(key);
  if (cachedSprite) return cachedSprite;
  const halfSize = Math.ceil((radius * 1.3 + 1) * pixelRatio);
  const size = 2 * halfSize + 1;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true })
  );
  context.setTransform(radius * pixelRatio, 0, 0, radius * pixelRatio, size / 2, size / 2);
  const outline = new Path2D(`M${SYMBOL_OUTLINES[symbol] ?? SYMBOL_OUTLINES.circle}Z`);
  context.globalAlpha = style === "correct" ? 0.2 : 0.88;
  context.fillStyle = colour;
  if (style !== "ring") context.fill(outline);
  const strokeColour = { ring: colour, incorrect: LINE_COLOUR, plain: "", correct: "" }[style];
  if (strokeColour || computeLightness(parseColour(colour)) > 0.75) {
    context.strokeStyle = strokeColour || "#00000070";
    context.lineWidth = ((radius > 2 ? 0.75 : 0.4) * (style === "ring" ? 2 : 1)) / radius;
    context.stroke(outline);
  }
  const pixels = new Int32Array(context.getImageData(0, 0, size, size).data.buffer);
  const sprite = Int32Array.from(
    [...pixels].flatMap((pixel, index) =>
      pixel >>> 24 > 16
        ? [(index % size) - halfSize, Math.floor(index / size) - halfSize, pixel]
        : [],
    ),
  );
  sprites.set(key, sprite);
  return sprite;
}

// Lookup tables for source-over blending, by (source alpha << 8) | destination alpha.
const BLENDED_ALPHA = new Uint8Array(65536);
const SOURCE_WEIGHT = new Uint16Array(65536);
for (let index = 256; index < 65536; index++) {
  const [source, destination] = [index >> 8, index & 255];
  BLENDED_ALPHA[index] = source + (destination * (255 - source)) / 255;
  SOURCE_WEIGHT[index] = Math.round((256 * source) / BLENDED_ALPHA[index]);
}

/**
 * Draw at each of `points` the sprite that `chooseSprite` returns, if any.
 * @param {Surface} surface
 * @param {Points} points
 * @param {(sampleIndex: number) => Int32Array | undefined} chooseSprite
 */
function drawSprites({ image: { width, height }, pixels, pixelRatio }, points, chooseSprite) {
  for (let point = 0; point < points.indices.length; point++) {
    const sprite = chooseSprite(points.indices[point]);
    if (!sprite) continue;
    const x = (points.x[point] * pixelRatio) | 0;
    const y = (points.y[point] * pixelRatio) | 0;
    for (let offset = 0; offset < sprite.length; offset += 3) {
      const column = x + sprite[offset];
      const row = y + sprite[offset + 1];
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const source = sprite[offset + 2];
      const target = pixels[row * width + column];
      const alphas = ((source >>> 24) << 8) | (target >>> 24);
      const weight = SOURCE_WEIGHT[alphas];
      const redBlue =
        Math.imul(source & 0xff00ff, weight) + Math.imul(target & 0xff00ff, 256 - weight);
      const green = (source & 0xff00) * weight + (target & 0xff00) * (256 - weight);
      pixels[row * width + column] =
        (BLENDED_ALPHA[alphas] << 24) | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
    }
  }
}

/**
 * Return the markers' radius in pixels, which grows with the area that each sample has.
 * @param {{length: number}[]} axes
 * @param {number} pointCount
 */
export function chooseMarkerRadius([xAxis, yAxis], pointCount) {
  const areaPerPoint = (xAxis.length * yAxis.length) / (pointCount + 1);
  return Math.round(10 * clamp(0.85 * areaPerPoint ** 0.28, 0.9, 5)) / 10;
}

/**
 * Draw the samples in their shuffled order. With `tree`, those that it misclassifies stand out.
 * @param {Surface} surface
 * @param {Points} points
 * @param {Cloud} cloud
 * @param {{palette: Facies[], radius: number, tree?: Tree, depth: number, groups?: Uint8Array | Uint16Array}} options
 *   `groups` are each sample's index into `palette`, by default its facies.
 */
export function drawPoints(surface, points, cloud, options) {
  const { palette, radius, tree, depth, groups = cloud.facies } = options;
  /** @type {(style: MarkerStyle, isDrawn: (index: number) => unknown) => void} */
  function drawMarkers(style, isDrawn) {
    const markers = palette.map((facies) => getSprite(facies, radius, style, surface.pixelRatio));
    drawSprites(surface, points, (index) => (isDrawn(index) ? markers[groups[index]] : undefined));
  }
  if (!tree) return drawMarkers("plain", () => true);
  const isCorrect = cloud.facies.map((facies, index) =>
    Number(facies === tree.facies[routeSample(tree, cloud, index, depth)]),
  );
  drawMarkers("correct", (index) => isCorrect[index]);
  drawMarkers("incorrect", (index) => !isCorrect[index]);
}

/**
 * Draw a ring around each marker of `radius` whose sample `hasRing`.
 * @param {Surface} surface
 * @param {Points} points
 * @param {number} radius
 * @param {(sampleIndex: number) => boolean} hasRing
 */
export function drawRings(surface, points, radius, hasRing) {
  const ring = getSprite(RING, 1.7 * radius, "ring", surface.pixelRatio);
  drawSprites(surface, points, (index) => (hasRing(index) ? ring : undefined));
}
