// The second click of a double click or double tap reaches only the control that took the first.
// Otherwise it would act on whatever the first click put under the pointer.
import { NON_REPEATABLE_TYPES } from "./action_kinds.js";

export const DOUBLE_CLICK_MS = 500;
// The operating system's interval is configurable, and `detail` follows it.
const MAX_SYSTEM_INTERVAL_MS = 1500;
const TOUCH_RADIUS_PX = 30;
const MOUSE_RADIUS_PX = 1;
const CONTROL_SELECTOR = "button, a, summary, input, select, [data-action]";

/**
 * @typedef {object} Click
 * @property {number} time
 * @property {number} x
 * @property {number} y
 * @property {number} count The `detail` of the event, which some browsers keep at 1 for taps.
 * @property {boolean} isTouch
 * @property {string | null} controlName Null if the click was not on a control.
 * @property {boolean} isRepeatable Whether the control may take both clicks.
 */

/**
 * @param {Click} click
 * @param {number} x
 * @param {number} y
 */
const isNear = (click, x, y) =>
  Math.hypot(x - click.x, y - click.y) <= (click.isTouch ? TOUCH_RADIUS_PX : MOUSE_RADIUS_PX);

/**
 * @param {Click} click
 * @param {Click | null} previous The last click that was accepted, if this document had one.
 * @param {string | null} nameAtPreviousPoint The control that is now where `previous` was.
 */
export function shouldIgnoreClick(click, previous, nameAtPreviousPoint) {
  if (click.controlName === null) return false;
  if (!previous) return click.count === 2; // the first click loaded this document
  const elapsed = click.time - previous.time;
  const isSecondClick =
    click.count > 1
      ? elapsed < MAX_SYSTEM_INTERVAL_MS
      : elapsed < DOUBLE_CLICK_MS && isNear(previous, click.x, click.y);
  if (!isSecondClick) return false;
  if (click.controlName === previous.controlName) return !click.isRepeatable;
  const movedToNeighbour = nameAtPreviousPoint === previous.controlName;
  return !movedToNeighbour;
}

/** @param {string | null | undefined} actionJson */
export const isRepeatableAction = (actionJson) =>
  !actionJson || !NON_REPEATABLE_TYPES.has(JSON.parse(actionJson).type);

/** @param {Element | null} element */
const findControl = (element) => element?.closest("label") ?? element?.closest(CONTROL_SELECTOR);

/**
 * A response replaces elements, so a control is identified by its accessible name.
 * @param {Element | null | undefined} control
 */
const getControlName = (control) =>
  control ? (control.getAttribute("aria-label") ?? control.textContent) : null;

/** @param {AbortSignal} signal Removes the guard. */
export function guardDoubleClicks(signal) {
  /** @type {Click | null} */
  let previous = null;
  let isTouch = false;

  /** @param {MouseEvent} event */
  function filterClick(event) {
    if (!event.detail) return; // from the keyboard or a script
    const control = findControl(/** @type {Element} */ (event.target));
    const click = {
      time: event.timeStamp,
      x: event.clientX,
      y: event.clientY,
      count: event.detail,
      isTouch,
      controlName: getControlName(control),
      isRepeatable: isRepeatableAction(control?.getAttribute("data-action")),
    };
    const element = previous && document.elementFromPoint(previous.x, previous.y);
    if (shouldIgnoreClick(click, previous, getControlName(findControl(element)))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else previous = click;
  }

  /** @param {PointerEvent} event */
  function trackPointer(event) {
    isTouch = event.pointerType !== "mouse";
    // A mouse that has left the point and come back makes a new, deliberate click.
    if (previous && !isTouch && !isNear({ ...previous, isTouch: true }, event.x, event.y)) {
      previous = { ...previous, time: Number.NEGATIVE_INFINITY };
    }
  }

  const options = { signal, capture: true };
  addEventListener("click", filterClick, options);
  addEventListener("pointerdown", trackPointer, options);
  addEventListener("pointermove", trackPointer, options);
}
