"""The confusion matrix of a tree, as a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from dash import html

from cart.lowlevel import Array
from components.common.elements import build_table
from components.common.facies import build_facies_label
from core.modeling.experiment import EvaluatedTree
from data.models.facies import Facies
from data.models.field import Role

_DIGIT_EM = 0.68
_CELL_PADDING_EM = 0.9
_MIN_COLUMN_EM = 4.4
_LABEL_AND_RECALL_EM = 11


def build_confusion_matrix(evaluated: EvaluatedTree, role: Role, title: str) -> list[Any]:
    palette, matrix = evaluated.experiment.field.facies, evaluated.compute_confusion_matrix(role)
    return [html.H3(title), build_confusion_table(palette, matrix, title)]


def _estimate_table_width(columns: Array) -> float:
    """Return the width in em that a table of the counts in `columns` needs."""
    digit_counts = [len(f"{count:,}") for count in columns.max(axis=0, initial=0)]
    widths = [max(_DIGIT_EM * count + _CELL_PADDING_EM, _MIN_COLUMN_EM) for count in digit_counts]
    return round(_LABEL_AND_RECALL_EM + sum(widths), 1)


def _build_count_cell(count: int, total: int, label: html.Span, *, is_hit: bool) -> html.Td:
    class_name = "hit" if is_hit else ""
    if not count:
        return html.Td("·", className=f"is-zero {class_name}")
    return html.Td(
        [f"{count:,}", html.Span(["as ", label], className="cell-label")],
        className=class_name,
        style={"--share": f"{count / total:.2f}"},
    )


def build_confusion_table(palette: Sequence[Facies], matrix: Array, title: str) -> html.Div:
    """Return a row for each true facies, a column for each predicted one, and the recalls.

    Where the columns do not fit, CSS turns each row into a list, and shows the cells' own labels.
    """
    labels = [build_facies_label(facies) for facies in palette]
    predicted_indices = np.flatnonzero(matrix.sum(axis=0))
    rows = []
    for true_index in np.flatnonzero(matrix.sum(axis=1)):
        counts, total = matrix[true_index], matrix[true_index].sum()
        cells = [
            _build_count_cell(counts[index], total, labels[index], is_hit=index == true_index)
            for index in predicted_indices
        ]
        recall = html.Td(
            [html.Span("recall ", className="cell-label"), f"{counts[true_index] / total:.0%}"],
            className="recall",
        )
        rows.append(html.Tr([html.Th(labels[true_index], scope="row"), *cells, recall]))
    header = ["True ↓  Named →", *(labels[index] for index in predicted_indices), "Recall"]
    return html.Div(
        build_table(f"Confusion matrix: {title}", header, rows, "numbers confusion"),
        className="confusion-frame",
        style={"--required-em": str(_estimate_table_width(matrix[:, predicted_indices]))},
    )
