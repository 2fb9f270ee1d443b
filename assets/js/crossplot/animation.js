// Reveal a tree's cutoffs one at a time.
import { keepSplits, listSplits } from "./tree.js";

/** @import { Tree } from "./tree.js" */

const MAX_STEP_MS = 600;
const MAX_DURATION_MS = 3000;
const MAX_STEP_COUNT = 15;

/**
 * A React hook that returns the part of `tree` that has been drawn so far and, until that is all
 * of it, the next split and the duration of its step.
 * @param {Tree | undefined} tree
 * @param {number} depth A change of depth ends the animation.
 * @param {unknown} trigger Each new truthy value starts the animation.
 * @returns {{drawnTree?: Tree, nextSplit?: number, stepMs?: number}}
 */
export function useSplitAnimation(tree, depth, trigger) {
  const key = tree && trigger ? JSON.stringify(trigger) : undefined;
  const [progress, setProgress] = React.useState({ key, depth, step: 0 });
  if (progress.key !== key) setProgress({ key, depth, step: 0 });
  else if (key && progress.depth !== depth && progress.step < Infinity) {
    setProgress({ key, depth, step: Infinity });
  }
  const isEnabled =
    key !== undefined &&
    progress.step < MAX_STEP_COUNT &&
    !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const splits = React.useMemo(
    () => (tree && isEnabled ? listSplits(tree, depth) : []),
    [tree, depth, isEnabled],
  );
  const isRunning = progress.step < splits.length;
  const stepCount = Math.min(splits.length, MAX_STEP_COUNT);
  const stepMs = Math.min(MAX_DURATION_MS / stepCount, MAX_STEP_MS);

  React.useEffect(() => {
    if (!isRunning) return;
    const step = progress.step + 1 < stepCount ? progress.step + 1 : Infinity;
    const timer = setTimeout(() => setProgress({ ...progress, step }), stepMs);
    return () => clearTimeout(timer);
  }, [progress, isRunning]);
  return React.useMemo(() => {
    if (!tree || !isRunning) return { drawnTree: tree };
    const drawnTree = keepSplits(tree, splits.slice(0, progress.step));
    return { drawnTree, nextSplit: splits[progress.step], stepMs };
  }, [tree, splits, isRunning, progress.step]);
}
