"""Cutoffs' own Dash components. The function of the same name in assets/js renders each."""

from components.framework.custom_component import CustomComponent


class Control(CustomComponent):
    """A native select, checkbox, range, colour, text or number input that sends `action`."""

    prop_names = (
        *("kind", "action", "value", "options", "signal"),
        *("texts", "submit", "isInteger", "isPreviewed", "attributes"),
    )


class FieldPicker(CustomComponent):
    """A select that opens the current page on another field, as the user last left it there."""

    prop_names = ("value", "options")


class Live(CustomComponent):
    """Text that follows a drag or a slider with no request to the server."""

    prop_names = ("signal", "text", "texts", "first", "attributes")


class Chart(CustomComponent):
    """A Plotly figure. With `pick`, a pointer on it moves its `cursor` and sends an action.

    `level` is a named value to mark with a line, on a y axis that has a fixed range.
    """

    prop_names = ("figure", "bands", "level", "label", "cursor", "pick", "className", "testId")


class Meter(CustomComponent):
    """A bar that is filled to the fraction `value`, follows a drag, and is green at `target`."""

    prop_names = ("value", "target")


class Tracks(CustomComponent):
    """A Chart of depth tracks that highlights the hovered box's samples, or else `selected`'s.

    `playerDepths` and `cartDepths` come from `encode_leaf_depths`. `selected` is {side, path}.
    """

    prop_names = (*Chart.prop_names, "playerDepths", "cartDepths", "selected")


class Upload(CustomComponent):
    """A button or drop zone that sends files, and then `action` with the result as its value."""

    prop_names = (
        *("label", "hint", "url", "query", "action"),
        *("limit", "tooLarge", "multiple", "className"),
    )


class TextUpload(CustomComponent):
    """A text area whose button sends its text as a file, as `Upload` does."""

    prop_names = ("label", "placeholder", "buttonText", "url", "action", "limit", "tooLarge")


class Download(CustomComponent):
    """A button that saves the response of `path` to the query of the page's URL."""

    prop_names = ("label", "name", "path")


class Term(CustomComponent):
    """A word that expands to its glossary entry."""

    prop_names = ("word", "title", "meaning", "code")


class Watch(CustomComponent):
    """Polls `url` for a class's status, and refreshes the page when that differs from `state`."""

    prop_names = ("url", "state")


class Countdown(CustomComponent):
    """A timer that counts down to `deadline`, a Unix timestamp on the server's clock."""

    prop_names = ("deadline",)


class Cloud(CustomComponent):
    """A point cloud that renders nothing itself: crossplots refer to it by `name`.

    `display` comes from `encode_display`, and `groups` from `encode_groups`.
    """

    prop_names = ("name", "samples", "display", "groups")


class Crossplot(CustomComponent):
    """A crossplot with the boxes of a tree on it."""

    prop_names = ("side", "label", "frame", "tree", "view")


class NodeTools(CustomComponent):
    """The tools for the selected cutoff or box of the page's editable crossplot."""

    prop_names = ()


class TreeDiagram(CustomComponent):
    """The `nodes` of a tree, with a facies bar in each."""

    prop_names = ("side", "nodes", "palette", "selected")


class ScrollReset(CustomComponent):
    """Scrolls the page to its top whenever `view` changes."""

    prop_names = ("view",)


class StaticElements(CustomComponent):
    """Renders `content` faster than Dash. It holds only `html` components, and no slots."""

    prop_names = ("content",)
