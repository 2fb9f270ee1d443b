"""A model as one SQL query, for SQLite and PostgreSQL, on the table that `cutoffs convert` prints.

Every column of that table is qualified, because SQLite reads a bare "GR" as a string if there is
no such column.
"""

import re

import numpy as np

from cart.lowlevel import Array, format_exact
from core.exports.conditions import Dialect, format_branches, format_selection, quote_text
from core.exports.preprocessing import (
    NORMALISED_GR,
    PREDICTED_FACIES,
    describe_rules,
    format_comments,
    format_terms,
    get_column_name,
    list_preprocessed_columns,
    list_source_columns,
    list_well_percentiles,
)
from core.exports.request import ExportRequest
from core.modeling.facies_model import FaciesModel
from data.models.columns import DEPTH, WELL, ZONE
from data.models.derived_logs import DERIVED_DECIMALS
from data.models.normalisation import GrReference, normalise_gr
from data.writers.csv import escape_formula


def _quote_string(text: str) -> str:
    return quote_text(text, "'")


def _quote_column(table: str, column: str) -> str:
    return f"{table}.{quote_text(column, '"')}"


def _list_spellings(name: str) -> list[str]:
    """Return `name` as it is, as CSV escapes it, and as a floating-point column prints it."""
    spellings = [name, str(escape_formula(name))]
    if re.fullmatch(r"-?\d+", name):
        spellings.append(f"{name}.0")
    return list(dict.fromkeys(spellings))


def _format_membership(column: str, names: list[str]) -> str:
    literals = [_quote_string(spelling) for name in names for spelling in _list_spellings(name)]
    return f"{column} IN ({', '.join(literals)})"


_DIALECT = Dialect(
    quote_string=_quote_string,
    missing_template="{} IS NULL",
    present_template="{} IS NOT NULL",
    format_membership=_format_membership,
    join_and=" AND ".join,
    join_or=lambda expressions: f"({' OR '.join(expressions)})",
    needs_presence_check=False,
)

# `gr_statistics` tells a well's measured GR from its normalised GR, and both from any other values.
_NORMALISATION_TEMPLATE = """\
gr_constants AS (
  SELECT column1 AS well, column2 AS sample_count,
    CAST(column3 AS DOUBLE PRECISION) AS p5, CAST(column4 AS DOUBLE PRECISION) AS p95,
    column5 AS measured_mean, column6 AS measured_max,
    column7 AS normalised_mean, column8 AS normalised_max
  FROM (VALUES
{constant_rows}
  ) AS constant_rows
),
gr_wells AS MATERIALIZED (
  SELECT well, p5, p95,
    ABS(mean_gr - measured_mean) + ABS(max_gr - measured_max) < 1e-7 AS is_measured,
    ABS(mean_gr - normalised_mean) + ABS(max_gr - normalised_max) < 1e-7 AS is_normalised
  FROM gr_constants JOIN (
    SELECT "WELL" AS well, COUNT("GR") AS sample_count, AVG("GR") AS mean_gr, MAX("GR") AS max_gr
    FROM samples GROUP BY "WELL"
  ) AS gr_statistics USING (well, sample_count)
),
inputs AS MATERIALIZED (
  -- Adding and subtracting 1.5 * 2^52 rounds half to even, which SQLite's ROUND does not.
  SELECT samples.*, (
    SELECT CASE
      WHEN is_measured THEN (
        ({low} + (samples."GR" - p5) / (p95 - p5) * {span}) * 10000
        + 6755399441055744 - 6755399441055744
      ) / 10000
      WHEN is_normalised THEN samples."GR"
    END
    FROM gr_wells WHERE gr_wells.well = samples."WELL"
  ) AS "{normalised_gr}"
  FROM samples
)"""


def _format_typed_column(name: str) -> str:
    """Return the column of `wells` as text or as a number, with NULL for an empty string."""
    column = _quote_column("wells", name)
    sql_type = "TEXT" if name in (WELL, ZONE) else "DOUBLE PRECISION"
    value = f"CASE WHEN CAST({column} AS TEXT) <> '' THEN CAST({column} AS {sql_type}) END"
    return f"{value} AS {quote_text(name, '"')}"


def _summarize_values(values: Array) -> tuple[float, float]:
    return float(np.nanmean(values)), float(np.nanmax(values))


def _format_normalisation(request: ExportRequest, reference: GrReference) -> str:
    constant_rows = []
    for well, p5, p95 in list_well_percentiles(request.field.wells, reference):
        measured = well.measured_table["GR"].to_numpy()
        constants = (
            float(np.count_nonzero(~np.isnan(measured))),
            p5,
            p95,
            *_summarize_values(measured),
            *_summarize_values(normalise_gr(measured, well.gr_source_table, reference)),
        )
        constant_rows += [
            f"    ({_quote_string(spelling)}, {', '.join(map(format_exact, constants))})"
            for spelling in _list_spellings(well.name)
        ]
    return _NORMALISATION_TEMPLATE.format(
        constant_rows=",\n".join(constant_rows) or "    ('', 0, 0, 0, 0, 0, 0, 0)",
        low=format_exact(reference.low),
        span=format_exact(reference.high - reference.low),
        normalised_gr=NORMALISED_GR,
    )


def _quote_columns(model: FaciesModel, table: str) -> dict[str, str]:
    """Return the column of `table` that has the preprocessed values of each log."""
    names = list_preprocessed_columns(model)
    return {name: _quote_column(table, get_column_name(model, name)) for name in names}


def _format_derivation(model: FaciesModel, table: str) -> str:
    """Return the subquery `derived`, which adds the derived logs to `table`."""
    columns, scale = [f"{table}.*"], 10**DERIVED_DECIMALS
    for item in model.preprocessing.derived_logs:
        value = format_terms(item, _quote_columns(model, table))
        if item.is_clipped:
            value = f"CASE WHEN {value} < 0 THEN 0 WHEN {value} > 1 THEN 1 ELSE {value} END"
        rounded_value = f"(({value}) * {scale} + 6755399441055744 - 6755399441055744) / {scale}.0"
        columns.append(f"{rounded_value} AS {quote_text(item.name, '"')}")
    return (
        "derived AS MATERIALIZED (\n"
        "  -- Adding and subtracting 1.5 * 2^52 rounds half to even.\n"
        f"  SELECT {',\n    '.join(columns)}\n  FROM {table}\n)"
    )


def _format_case(model: FaciesModel, table: str) -> str:
    """Return the facies of a row of `table`, or NULL where `FaciesModel` gives it none."""
    variables, well = _quote_columns(model, table), _quote_column(table, WELL)
    columns = [variables[name] for name in model.logs]
    clauses = [f"WHEN {' OR '.join(f'{column} IS NULL' for column in columns[:2])} THEN NULL"]
    if model.selection:
        test = format_selection(model.selection, variables, _DIALECT)
        clauses.append(f"WHEN ({test}) IS NOT TRUE THEN NULL")
    clauses += [
        f"WHEN {well} IN (SELECT {well} FROM {table} GROUP BY {well} "
        f"HAVING COUNT({variables[name]}) = 0) THEN NULL"
        for name in list_source_columns(model, required_only=True)
        if name not in model.logs[:2]
    ]
    *branches, default = format_branches(model.tree, columns, _DIALECT)
    clauses += [f"WHEN {premise} THEN {literal}" for premise, literal in branches]
    clauses.append(f"ELSE {default.facies_literal}")
    return "\n".join(["  CASE", *(f"    {clause}" for clause in clauses), "  END"])


def write_sql(request: ExportRequest) -> str:
    model = request.model
    notes = [
        "Reads the table `wells`, with the columns that `cutoffs convert` prints.",
        *describe_rules(request),
        f"{PREDICTED_FACIES} is NULL where {' or '.join(model.logs[:2])} is missing, and in a well "
        "that wholly lacks a log.",
    ]
    typed_columns = ",\n".join(
        f"    {_format_typed_column(name)}"
        for name in dict.fromkeys([WELL, DEPTH, *list_source_columns(model)])
    )
    subqueries = [f"samples AS MATERIALIZED (\n  SELECT\n{typed_columns}\n  FROM wells\n)"]
    table = "samples"
    if model.gr_reference:
        notes.append(
            "It is also NULL in a well that is not in gr_constants, or whose GR is neither the "
            "measured nor the normalised log that those constants come from."
        )
        subqueries.append(_format_normalisation(request, model.gr_reference))
        table = "inputs"
    if model.preprocessing.derived_logs:
        subqueries.append(_format_derivation(model, table))
        table = "derived"
    lines = [
        *format_comments(notes, "--"),
        "WITH " + ",\n".join(subqueries),
        f"SELECT {table}.*,",
        f'{_format_case(model, table)} AS "{PREDICTED_FACIES}"',
        f"FROM {table};",
    ]
    return "\n".join(lines) + "\n"
