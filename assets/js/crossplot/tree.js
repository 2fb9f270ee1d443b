// Trees and samples as the browser holds them (see components/crossplot/payloads.py).
//
// Samples and thresholds are compared as integer ticks, so that `<=` agrees with Python.

/**
 * @typedef {object} Cloud
 * @property {Int32Array[]} ticks The x and the y of each sample.
 * @property {Uint8Array} facies
 * @property {number} faciesCount One more than the largest of `facies`.
 * @property {boolean} isComplete False if the samples are a random subset.
 */

/**
 * @typedef {object} Tree Arrays by node. A right child follows its left sibling.
 * @property {Int32Array} left 0 for a leaf.
 * @property {Uint8Array} feature
 * @property {Float64Array} threshold
 * @property {Int32Array} tick
 * @property {Uint8Array} facies
 * @property {number} faciesCount
 * @property {Record<string, Int32Array>} counts By revealed role, a table of nodes by facies.
 * @property {string} [layout] An editable tree in the link format, as the server last sent it.
 * @property {number[]} [namingWeights]
 * @property {number[]} [scoringWeights]
 * @property {number} [score] Present if the tree has moves that the server has not confirmed.
 * @property {boolean} [isEstimate] Whether `counts` and `score` are from a subset of the samples.
 */

/** @typedef {[low: number, high: number]} Interval It contains `value` if low < value <= high. */

/** @param {string} base64 */
export function decodeBuffer(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}

/**
 * @param {any} payload The result of `encode_points`.
 * @returns {Cloud}
 */
export const decodeCloud = (payload) => ({
  ...payload,
  ticks: payload.ticks.map((/** @type {string} */ text) => new Int32Array(decodeBuffer(text))),
  facies: new Uint8Array(decodeBuffer(payload.facies)),
});

/**
 * Fill the row of each split in `counts` with the sum of its children's rows.
 * @param {Int32Array} counts
 * @param {Int32Array} left
 */
function accumulateCounts(counts, left) {
  const width = counts.length / left.length;
  for (let node = left.length - 1; node >= 0; node--) {
    if (!left[node]) continue;
    for (let facies = 0; facies < width; facies++) {
      const cell = left[node] * width + facies;
      counts[node * width + facies] = counts[cell] + counts[cell + width];
    }
  }
  return counts;
}

/**
 * @param {any} payload The result of `encode_tree`, or of a function that extends it.
 * @returns {Tree}
 */
export function decodeTree({ leafCounts = {}, faciesCount = 0, ...payload }) {
  const left = new Int32Array(decodeBuffer(payload.left));
  /** @type {Tree["counts"]} */
  const counts = {};
  for (const [role, sparseTable] of Object.entries(leafCounts)) {
    const table = new Int32Array(left.length * faciesCount);
    const values = new Int32Array(decodeBuffer(sparseTable.counts));
    new Int32Array(decodeBuffer(sparseTable.cells)).forEach((cell, index) => {
      table[cell] = values[index];
    });
    counts[role] = accumulateCounts(table, left);
  }
  return {
    ...payload,
    left,
    faciesCount,
    counts,
    feature: new Uint8Array(decodeBuffer(payload.feature)),
    threshold: new Float64Array(decodeBuffer(payload.threshold)),
    tick: new Int32Array(decodeBuffer(payload.tick)),
    facies: new Uint8Array(decodeBuffer(payload.facies)),
  };
}

/**
 * Return the node that sample `index` of `cloud` reaches after at most `depth` splits.
 * @param {Tree} tree
 * @param {Cloud} cloud
 * @param {number} index
 */
export function routeSample({ left, feature, tick }, { ticks }, index, depth = Infinity) {
  let node = 0;
  for (let level = 0; level < depth && left[node]; level++) {
    node = left[node] + Number(ticks[feature[node]][index] > tick[node]);
  }
  return node;
}

/**
 * Return the path of the leaf that contains `point`, in `tree` truncated to `depth`.
 * @param {Tree} tree
 * @param {number[]} point
 */
export function findPointPath({ left, feature, threshold }, point, depth = Infinity) {
  let path = "";
  for (let node = 0; left[node] && path.length < depth; ) {
    const isRight = point[feature[node]] > threshold[node];
    path += isRight ? "n" : "y";
    node = left[node] + Number(isRight);
  }
  return path;
}

/**
 * Follow `path` until it ends or reaches a leaf of `tree` truncated to `depth`.
 * @param {Tree} tree
 * @param {string} path
 */
export function resolvePath({ left, feature, threshold }, path, depth = Infinity) {
  /** @type {Interval[]} */
  const bounds = [0, 1].map(() => [-Infinity, Infinity]);
  let [node, level] = [0, 0];
  for (; level < Math.min(path.length, depth) && left[node]; level++) {
    const interval = bounds[feature[node]];
    if (path[level] === "y") interval[1] = Math.min(interval[1], threshold[node]);
    else interval[0] = Math.max(interval[0], threshold[node]);
    node = left[node] + Number(path[level] === "n");
  }
  return { node, path: path.slice(0, level), bounds, isLeaf: !left[node] || level >= depth };
}

/**
 * Return the count of each facies in `node`, or undefined if `role` has not been revealed.
 * @param {Tree} tree
 * @param {number} node
 * @param {string} role
 */
export const getNodeCounts = ({ counts, faciesCount }, node, role) =>
  counts[role] && [...counts[role].subarray(node * faciesCount, (node + 1) * faciesCount)];

/** @param {number[]} values */
export const sumValues = (values) => values.reduce((sum, value) => sum + value, 0);

/**
 * @param {Tree} tree
 * @param {Cloud} cloud
 */
function countSamples(tree, cloud) {
  const counts = new Int32Array(tree.left.length * tree.faciesCount);
  for (let index = 0; index < cloud.facies.length; index++) {
    counts[routeSample(tree, cloud, index) * tree.faciesCount + cloud.facies[index]]++;
  }
  return accumulateCounts(counts, tree.left);
}

/**
 * Label each node with its facies of greatest weight, or its parent's if it is empty, and score
 * the leaves. This repeats what `cart` does in `build_tree`; a browser test holds the two equal.
 * @param {Tree} tree
 */
function labelNodes({ left, counts: { training }, faciesCount, ...tree }) {
  const { namingWeights = [], scoringWeights = [] } = tree;
  const facies = new Uint8Array(left.length);
  let correctWeight = 0;
  left.forEach((child, node) => {
    let maxWeight = 0;
    for (let index = 0; index < faciesCount; index++) {
      const weight = training[node * faciesCount + index] * namingWeights[index];
      if (weight > maxWeight * (1 + 1e-9)) [facies[node], maxWeight] = [index, weight];
    }
    const label = facies[node];
    if (child) facies.fill(label, child, child + 2);
    else correctWeight += training[node * faciesCount + label] * scoringWeights[label];
  });
  const totalWeight = sumValues(scoringWeights.map((weight, index) => weight * training[index]));
  return { facies, score: correctWeight / totalWeight };
}

/**
 * Return an editable tree with new thresholds, counted, labelled and scored again.
 * @param {Tree} tree
 * @param {Record<string, number>} moves Thresholds by path.
 * @param {{decimals: number}[]} scales
 * @param {Record<string, Cloud | undefined>} clouds By role. The training cloud is required.
 * @returns {Tree}
 */
export function applyMoves(tree, moves, scales, clouds) {
  /** @type {Tree} */
  const moved = { ...tree, threshold: tree.threshold.slice(), tick: tree.tick.slice(), counts: {} };
  for (const [path, value] of Object.entries(moves)) {
    const { node } = resolvePath(tree, path);
    moved.threshold[node] = value;
    moved.tick[node] = Math.round(value * 10 ** scales[tree.feature[node]].decimals);
  }
  for (const role of Object.keys(tree.counts)) {
    const cloud = clouds[role];
    if (!cloud) continue;
    moved.counts[role] = countSamples(moved, cloud);
    moved.isEstimate ||= !cloud.isComplete;
  }
  return { ...moved, ...labelNodes(moved) };
}

/**
 * Return the splits above `depth`, in the order in which they were made.
 * @param {Tree} tree
 * @param {number} depth
 */
export function listSplits({ left }, depth) {
  const levels = new Uint32Array(left.length);
  const splits = [];
  for (let node = 0; node < left.length; node++) {
    if (!left[node]) continue;
    levels.fill(levels[node] + 1, left[node], left[node] + 2);
    if (levels[node] < depth) splits.push(node);
  }
  return splits.sort((first, second) => left[first] - left[second]);
}

/**
 * Return `tree` with each node that is not in `splits` as a leaf.
 * @param {Tree} tree
 * @param {number[]} splits
 * @returns {Tree}
 */
export function keepSplits(tree, splits) {
  const left = new Int32Array(tree.left.length);
  for (const node of splits) left[node] = tree.left[node];
  return { ...tree, left };
}

export const MAX_SMALL_LEAF_SIZE = 2;

/**
 * Return for each training sample the least depth at which its leaf is small, or Infinity.
 * @param {Tree} tree
 * @param {Cloud} cloud
 */
export function findSmallLeafDepths({ left, feature, tick, counts, faciesCount }, cloud) {
  const sizes = new Int32Array(left.length);
  counts.training.forEach((count, cell) => {
    sizes[Math.floor(cell / faciesCount)] += count;
  });
  return Float32Array.from(cloud.facies, (_, index) => {
    for (let node = 0, level = 0; ; level++) {
      if (sizes[node] <= MAX_SMALL_LEAF_SIZE) return level;
      if (!left[node]) return Infinity;
      node = left[node] + Number(cloud.ticks[feature[node]][index] > tick[node]);
    }
  });
}
