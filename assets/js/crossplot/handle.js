// One cutoff that the player can move, by pointer or by key.
import { moveCutoff, removeCutoff, selectNode } from "../actions.js";
import { requestFocus } from "../focus.js";
import { clamp } from "../plot.js";
import { getValue, IS_DRAGGING, setDraft, setValue } from "../store.js";
import { sendAction } from "../transport.js";
import { formatThreshold } from "./format.js";
import { setDraftSelection, setHoveredNode } from "./highlight.js";
import { BUTTON_SIZE } from "./labels.js";
import { getThresholdAtPixel, getThresholdRange, stepThreshold } from "./stepping.js";

/** @import { Axis, Box, Line, Rectangle } from "./geometry.js" */
/** @import { Label } from "./labels.js" */

/** The store key of the thresholds, by path, that the server has not confirmed. */
export const MOVES = "moves";
export const DRAGGED_PATH = "dragged path";

const h = React.createElement;
const KEY_DEBOUNCE_MS = 300;
// The width of a handle's element, which the stylesheet centres on the line.
const HANDLE_THICKNESS = 24;

/**
 * @param {object} props
 * @param {Box} props.box
 * @param {Line} props.line
 * @param {Axis} props.axis
 * @param {number} props.number
 * @param {string | undefined} props.layout The tree that the player sees, which actions name.
 * @param {Label} props.label
 * @param {Rectangle} [props.labelRectangle] Absent if there is no space for the label.
 * @param {boolean} props.isSelected
 * @param {boolean} props.isZoomed
 * @param {(path: string) => void} props.onRemove
 */
export function Handle(props) {
  const { box, line, axis, number, layout, label, labelRectangle, isSelected, isZoomed } = props;
  const { path } = box;
  const { feature, threshold, rectangle, overflow } = line;
  const dragRef = React.useRef(
    /** @type {{start: number, pixel: number, layout?: string, value?: number} | null} */ (null),
  );
  const range = getThresholdRange(threshold, box.bounds[feature], axis);

  /** @param {number} value */
  function setDraftThreshold(value) {
    setDraft(MOVES, { .../** @type {object} */ (getValue(MOVES)), [path]: value });
  }

  /** @param {React.PointerEvent<HTMLElement>} event */
  function startDrag(event) {
    if (event.button) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    event.currentTarget.focus({ preventScroll: true });
    const [start, pixel] = feature ? [event.pageY, rectangle.top] : [event.pageX, rectangle.left];
    dragRef.current = { start, pixel, layout };
    setValue(IS_DRAGGING, true);
    setValue(DRAGGED_PATH, path);
    setHoveredNode(undefined);
    setDraftSelection({ side: "you", path });
  }

  /** @param {React.PointerEvent} event */
  function continueDrag(event) {
    const drag = dragRef.current;
    if (!drag) return;
    const distance = (feature ? event.pageY : event.pageX) - drag.start;
    // The label of a cutoff that is out of view does not mark its value, so a slip must not move it.
    const minDistance = overflow ? (isZoomed ? Infinity : HANDLE_THICKNESS / 2) : 1;
    if (drag.value === undefined && Math.abs(distance) < minDistance) return;
    const { left, top, width, height } = box.rectangle;
    const [start, end] = feature ? [top, top + height] : [left, left + width];
    drag.value = getThresholdAtPixel(clamp(drag.pixel + distance, start, end), axis);
    setDraftThreshold(drag.value);
  }

  function endDrag() {
    const drag = dragRef.current;
    if (!drag) return;
    dragRef.current = null;
    setValue(IS_DRAGGING, false);
    setValue(DRAGGED_PATH, undefined);
    if (drag.value === undefined) sendAction(selectNode("you", path));
    else sendAction(moveCutoff(path, drag.value, drag.layout));
  }

  // An undo can remove the element during a drag, and then no pointer event ends it.
  React.useEffect(
    () => () => {
      if (!dragRef.current) return;
      setValue(IS_DRAGGING, false);
      setValue(DRAGGED_PATH, undefined);
    },
    [],
  );

  /** @param {React.KeyboardEvent} event */
  function handleKey(event) {
    const value = stepThreshold(event, line, range, axis);
    if (value !== undefined) {
      setDraftThreshold(value);
      setDraftSelection({ side: "you", path });
      const options = { key: `cutoff ${path}`, delay: KEY_DEBOUNCE_MS };
      sendAction(moveCutoff(path, value, layout), options);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      sendAction(removeCutoff(path, layout));
      props.onRemove(path);
    } else if (event.key === "Enter" || event.key === " ") {
      requestFocus("cutoff value");
      sendAction(selectNode("you", path));
    } else return;
    event.preventDefault();
  }

  const text = formatThreshold(threshold, axis);
  const hasButton = label.hasButtons && labelRectangle;
  const pill = labelRectangle ?? label.candidates[0];
  const pillStyle = {
    left: pill.left - rectangle.left + (feature ? 0 : HANDLE_THICKNESS / 2),
    top: pill.top - rectangle.top + (feature ? HANDLE_THICKNESS / 2 : 0),
    width: pill.width - (label.hasButtons ? BUTTON_SIZE + 2 : 0),
    height: pill.height,
  };
  const classNames = ["handle", feature ? "handle-y" : "handle-x"];
  if (isSelected) classNames.push("is-selected");
  if (overflow) classNames.push("is-out-of-view");
  const extent = feature ? { width: rectangle.width } : { height: rectangle.height };
  const slider = h(
    "div",
    {
      role: "slider",
      tabIndex: 0,
      className: classNames.join(" "),
      style: { left: rectangle.left, top: rectangle.top, ...extent, "--rank": 40 - path.length },
      "aria-label": `Cutoff ${number}: ${axis.title}`,
      "aria-orientation": feature ? "vertical" : "horizontal",
      "aria-valuenow": threshold,
      "aria-valuemin": Math.min(range[0], threshold),
      "aria-valuemax": Math.max(range[1], threshold),
      "aria-valuetext": `${axis.title} at most ${text} ${axis.unit}${overflow ? ", out of view" : ""}`,
      onPointerDown: startDrag,
      onPointerMove: continueDrag,
      onPointerUp: endDrag,
      onPointerCancel: endDrag,
      onKeyDown: handleKey,
    },
    h(
      "span",
      { className: labelRectangle ? "pill" : "pill is-collapsed", style: pillStyle },
      label.text,
    ),
  );
  const buttonLabel = `Delete the cutoff ${axis.name} ${text}`;
  const removeButton =
    hasButton &&
    h("button", {
      type: "button",
      className: "remove-cutoff",
      tabIndex: -1, // the slider takes the Delete key
      style: {
        left: pill.left + pill.width - BUTTON_SIZE,
        top: pill.top + (pill.height - BUTTON_SIZE) / 2,
      },
      title: buttonLabel,
      "aria-label": buttonLabel,
      "data-action": JSON.stringify(removeCutoff(path, layout)),
    });
  return h(React.Fragment, null, slider, removeButton);
}
