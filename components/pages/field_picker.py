"""The field picker in the header."""

from collections.abc import Mapping

from dash import html

from components.common.widgets import FieldPicker


def build_field_picker(field_key: str, titles: Mapping[str, str]) -> html.Label:
    picker = FieldPicker(value=field_key, options=list(titles.items()))
    return html.Label([html.Span("Field"), picker], className="labelled has-select")
