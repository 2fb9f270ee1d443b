"""A facies on the page: its colour, marker shape and name."""

from collections.abc import Iterable, Sequence

from dash import html

from data.models.facies import Facies


def build_facies_marker(facies: Facies) -> html.Span:
    return html.Span(className=f"marker {facies.symbol}", style={"--colour": facies.colour})


def build_facies_label(facies: Facies) -> html.Span:
    return html.Span([build_facies_marker(facies), facies.name], className="facies")


def build_legend(palette: Sequence[Facies]) -> html.Div:
    return html.Div([build_facies_label(facies) for facies in palette], className="legend")


def build_proportion_bar(palette: Sequence[Facies], counts: Iterable[float]) -> html.Div:
    """Return a stacked bar with a segment for each facies, in proportion to `counts`."""
    segments = [
        html.Span(style={"flexGrow": float(count), "background": facies.colour})
        for facies, count in zip(palette, counts, strict=True)
        if count
    ]
    return html.Div(segments, className="mix")
