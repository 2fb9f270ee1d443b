"""Static building blocks: cards, rows, tables, and the targets of fragments."""

from collections.abc import Iterable, Sequence
from typing import Any

from dash import html


def to_html_attributes(**attributes: Any) -> dict[str, Any]:
    """Convert `aria_label="x"` to `{"aria-label": "x"}`, omitting any value that is None."""
    return {
        name.replace("_", "-"): value for name, value in attributes.items() if value is not None
    }


def build_slot(element_id: str, class_name: str = "") -> html.Div:
    """Return an empty element for a fragment to fill."""
    return html.Div(id=element_id, className=class_name, **to_html_attributes(data_panel=""))


def build_inline_slot(element_id: str) -> html.Span:
    return html.Span(id=element_id)


def build_statistic(label: str, value: Any) -> html.Div:
    """Return a number in large type under its label."""
    number = html.B(value, **to_html_attributes(data_testid=label.lower().replace(" ", "-")))
    return html.Div([html.Small(label), number], className="figure")


def build_card(title: Any, *content: Any, tools: Any = None, class_name: str = "") -> html.Section:
    heading = html.Div([html.H2(title), tools], className="card-head")
    return html.Section([heading, *content], className=f"card {class_name}")


def build_collapsed_card(title: str, *content: Any) -> html.Details:
    return html.Details([html.Summary(title), *content], className="card folded")


def build_row(*content: Any, class_name: str = "") -> html.Div:
    return html.Div(list(content), className=f"row {class_name}")


def build_note(*content: Any) -> html.P:
    """Return a paragraph of secondary text."""
    return html.P(list(content), className="aside")


def build_table(
    label: str, header: Sequence[Any], rows: Iterable[Any], class_name: str = ""
) -> html.Div:
    """Return a table that can scroll sideways. Each row is a list of cells, or an `html.Tr`."""
    body_rows = [
        html.Tr([html.Th(row[0], scope="row"), *map(html.Td, row[1:])])
        if isinstance(row, list)
        else row
        for row in rows
    ]
    header_row = html.Tr([html.Th(cell, scope="col") if cell else html.Td() for cell in header])
    return html.Div(
        html.Table([html.Thead(header_row), html.Tbody(body_rows)], className=class_name),
        className="scrolls",
        tabIndex=0,
        role="group",
        **to_html_attributes(aria_label=label),
    )


def build_progress_bar(label: str, fraction: float | None = None) -> html.Div:
    """Return a progress bar, which is indeterminate if `fraction` is None."""
    amount: dict[str, Any] = {} if fraction is None else {"value": f"{fraction:.3f}", "max": 1}
    bar = html.Progress(**amount, **to_html_attributes(aria_label=label))
    return html.Div([html.P(label), bar], className="progress", role="status")
