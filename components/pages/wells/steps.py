"""The navigation between the steps of the Wells page."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from dash import html

from components.common.elements import to_html_attributes
from components.pages.wells.parameters import Step, WellsParameters, format_wells_url

STEP_SLOT = "step"
"""The target of a step's layout, which holds the targets of its other fragments."""

STATUS_SLOT = "step-status"
"""The target of a sentence beside the link to the next step."""

STEP_TITLES: Mapping[Step, tuple[str, str]] = frozendict(
    {
        "files": ("Files", ""),
        "wells": ("Wells", " and roles"),
        "curves": ("Curves", " and facies"),
        "model": ("Model", ""),
        "export": ("Export", ""),
    }
)
"""Each step's short title, and the rest of it, which a narrow screen omits."""

BUILT_IN_STEPS: tuple[Step, ...] = ("wells", "model", "export")
STEPS_WITHOUT_WELLS: tuple[Step, ...] = ("files", "curves")


def build_step_link(
    content: Any, params: WellsParameters, step: Step, source: str | None = None, **attributes: Any
) -> html.A:
    """Return a link that opens `step` in place. `source` is the table whose curves it shows."""
    query: dict[str, str] = {"step": step} | ({"file": source} if source else {})
    target = params.with_changes(step=step, source=source or params.source)
    attributes = to_html_attributes(data_query=urlencode(query), **attributes)
    return html.A(content, href=format_wells_url(target), **attributes)


def build_step_list(
    params: WellsParameters,
    current_step: Step,
    steps: Sequence[Step],
    enabled_steps: Sequence[Step],
    decision_count: int,
) -> html.Ol:
    """Return an item for each of `steps`. `decision_count` is shown on the files step."""
    items = []
    for number, step in enumerate(steps, 1):
        title, suffix = STEP_TITLES[step]
        content: list[Any] = [
            html.Span(number, className="step-number", **to_html_attributes(aria_hidden="true")),
            html.Span([title, html.Span(suffix, className="step-suffix")]),
        ]
        if step == "files" and decision_count:
            badge: list[Any] = [decision_count, html.Span(" to check", className="step-suffix")]
            content.append(html.Span(badge, className="step-badge"))
        aria_current = "step" if step == current_step else None
        items.append(
            build_step_link(content, params, step, aria_current=aria_current, data_key=step)
            if step in enabled_steps
            else html.Span(content, title="No well could be read yet")
        )
    return html.Ol([html.Li(item) for item in items])


def build_next_link(
    params: WellsParameters, current_step: Step, enabled_steps: Sequence[Step]
) -> html.A | None:
    later_steps = enabled_steps[enabled_steps.index(current_step) + 1 :]
    if not later_steps:
        return None
    text = f"Next: {''.join(STEP_TITLES[later_steps[0]]).lower()}"
    return build_step_link(text, params, later_steps[0], className="button primary")
