"""A tree's rules as CSV: one row for each rule, with each log's bounds as numbers."""

from math import isfinite

import pandas as pd

from core.exports.preprocessing import NOTE, describe_rules, list_input_names
from core.exports.purity import get_purity
from core.exports.request import ExportRequest
from core.modeling.merged_rules import iterate_merged_rules
from data.writers.csv import format_csv

_LEADING_COLUMNS = ("FACIES", "RULE", "SAMPLES", "PURITY")


def write_csv(request: ExportRequest) -> str:
    tree, units = request.model.tree, request.model.units
    input_names = list_input_names(request.model)
    rows = []
    for rule in iterate_merged_rules(tree):
        row: dict[str, object] = {
            "FACIES": rule.prediction,
            "RULE": rule.format_premise(units, missing=True),
            "SAMPLES": rule.samples,
            "PURITY": round(get_purity(tree, rule.node), 4),
        }
        for condition in rule.conditions:
            if isfinite(condition.low):
                row[f"{input_names[condition.feature]} above"] = condition.low
            if isfinite(condition.high):
                row[f"{input_names[condition.feature]} at most"] = condition.high
        rows.append(row)
    table = pd.DataFrame(rows)
    bound_columns = sorted(set(table.columns).difference(_LEADING_COLUMNS))
    table[NOTE] = pd.Series([" ".join(describe_rules(request, request.field.wells))])
    return format_csv(table[[*_LEADING_COLUMNS, *bound_columns, NOTE]])
