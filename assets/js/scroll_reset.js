// Scroll to the top when a page shows another view in the same document.

/**
 * Module state, because a new layout mounts a new component.
 * @type {string | undefined}
 */
let previousView;

/**
 * The first `view` leaves the browser's scroll restoration alone.
 * @param {{view?: string}} props
 */
export function ScrollReset({ view }) {
  React.useEffect(() => {
    const hasChanged = previousView !== undefined && view !== previousView;
    previousView = view;
    if (hasChanged) scrollTo(0, 0);
  }, [view]);
  return null;
}
