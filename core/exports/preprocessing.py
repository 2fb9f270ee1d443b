"""The units and the preprocessing of a model's inputs, in the words that every export uses."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from cart.lowlevel import format_exact
from core.exports.request import ExportRequest
from core.modeling.facies_model import FaciesModel
from data.models.columns import ZONE
from data.models.depth_labels import format_depth
from data.models.derived_logs import DERIVED_DECIMALS, DerivedLog
from data.models.field import Well
from data.models.normalisation import (
    NORMALISED_GR_DECIMALS,
    GrReference,
    compute_gr_percentiles,
    select_reference_gr,
)
from data.models.quantities import create_log

NORMALISED_GR = "GR_NORMALISED"
PREDICTED_FACIES = "FACIES_PREDICTED"
NOTE = "NOTE"


class WellPercentiles(NamedTuple):
    """The 5th and 95th percentiles of a well's measured GR."""

    well: Well
    low: float
    high: float


def get_column_name(model: FaciesModel, log_name: str) -> str:
    """Return the name of a log after preprocessing: normalised GR is never called GR."""
    return NORMALISED_GR if log_name == "GR" and model.gr_reference else log_name


def list_input_names(model: FaciesModel) -> list[str]:
    return [get_column_name(model, name) for name in model.logs]


def list_source_columns(model: FaciesModel, *, required_only: bool = False) -> list[str]:
    return model.preprocessing.list_source_columns(model.logs, required_only=required_only)


def list_preprocessed_columns(model: FaciesModel) -> list[str]:
    """Return the inputs, then every other measured or derived log that `model` reads."""
    derived_names = [item.name for item in model.preprocessing.derived_logs]
    return list(dict.fromkeys([*model.logs, *list_source_columns(model), *derived_names]))


def get_measured_units(model: FaciesModel) -> dict[str, str]:
    """Return the unit of each source column, before preprocessing."""
    units = model.units | {"GR": "API"} if model.gr_reference else model.units
    units |= model.preprocessing.source_units
    return {name: units.get(name, create_log(name).unit) for name in list_source_columns(model)}


def list_well_percentiles(wells: Iterable[Well], reference: GrReference) -> list[WellPercentiles]:
    """Return the percentiles of each of `wells` that has GR in `reference.rows`.

    A well whose P5 and P95 are equal is not rescaled, so it gets those of `reference`.
    """
    rows = []
    for well in wells:
        if "GR" not in well.table or well.measured_table["GR"].isna().all():
            continue
        if len(values := select_reference_gr(well.gr_source_table, reference.rows)):
            percentiles = compute_gr_percentiles(values)
            rows.append(WellPercentiles(well, *percentiles or (reference.low, reference.high)))
    return rows


def format_terms(
    derived_log: DerivedLog,
    variables: Mapping[str, str],
    format_number: Callable[[float], str] = format_exact,
) -> str:
    """Return the sum that defines `derived_log`. `variables` has an expression for each log."""
    parts: list[str] = []
    for term in derived_log.terms:
        part = variables[term.log]
        if term.offset:
            part = f"({part} {'-' if term.offset > 0 else '+'} {format_number(abs(term.offset))})"
        if parts:
            parts.append("+" if term.divisor > 0 else "-")
        divisor = abs(term.divisor) if parts else term.divisor
        if divisor != 1:
            text = format_number(divisor)
            part += f" / {text}" if divisor > 0 else f" / ({text})"
        parts.append(part)
    return " ".join(parts)


def collapse_whitespace(text: str) -> str:
    """Return `text` on one line, so that it cannot end a comment or a spreadsheet cell."""
    return " ".join(text.split())


def format_comments(lines: Iterable[str], marker: str) -> list[str]:
    return [f"{marker} {collapse_whitespace(line)}" for line in lines]


def describe_units(model: FaciesModel) -> str:
    units = [
        f"{name} in {model_input.unit or 'the unit of the source file'}"
        for name, model_input in zip(list_input_names(model), model.inputs, strict=True)
        if name != ZONE
    ]
    return f"Units: {', '.join(units) or 'none'}."


def describe_normalisation(reference: GrReference) -> str:
    low, high = format_exact(reference.low), format_exact(reference.high)
    scope = f", within {reference.rows.describe_rows()}" if reference.rows else ""
    key_well = f" The key well is {reference.key_well}." if reference.key_well else ""
    return (
        f"{NORMALISED_GR} = {low} + (GR - P5) / (P95 - P5) * ({high} - {low}), rounded to "
        f"{NORMALISED_GR_DECIMALS} decimals. P5 and P95 are of the well's measured GR, in API"
        f"{scope}.{key_well}"
    )


def describe_preprocessing(model: FaciesModel) -> list[str]:
    """Return a sentence for each step that `model` takes before its tree."""
    sentences = [describe_normalisation(model.gr_reference)] if model.gr_reference else []
    names = {name: get_column_name(model, name) for name in list_preprocessed_columns(model)}
    for item in model.preprocessing.derived_logs:
        clipping = ", limited to the range 0 to 1" if item.is_clipped else ""
        sentences.append(
            f"{item.name} = {format_terms(item, names)}{clipping}, rounded to {DERIVED_DECIMALS} "
            "decimals."
        )
    if model.selection:
        filters = (replace(item, log=names[item.log]) for item in model.selection.filters)
        rows = replace(model.selection, filters=tuple(filters)).describe_rows()
        sentences.append(f"Only for rows with {rows}. Other rows get no facies.")
    return sentences


def describe_inputs(model: FaciesModel, wells: Iterable[Well] = ()) -> list[str]:
    """Return the units, the preprocessing, and any GR percentiles of each of `wells`."""
    rows = list_well_percentiles(wells, model.gr_reference) if model.gr_reference else []
    return [
        describe_units(model),
        *describe_preprocessing(model),
        *(
            f"{well.name}: P5 = {format_exact(low)}, P95 = {format_exact(high)}."
            for well, low, high in rows
        ),
    ]


def describe_bed_thickness(request: ExportRequest, *, is_applied: bool) -> list[str]:
    """Return a sentence on the minimum bed thickness, or none if that is off."""
    if not request.min_bed_thickness:
        return []
    thickness = format_depth(request.min_bed_thickness, request.field.depth_symbol)
    subject = f"The minimum bed thickness of {thickness}"
    if is_applied:
        return [f"{subject} is applied."]
    return [f"{subject} is not applied to rules or scores, which take one sample at a time."]


def describe_rules(request: ExportRequest, wells: Iterable[Well] = ()) -> list[str]:
    """Return what a reader of the rules must know to apply them to `wells`."""
    return describe_inputs(request.model, wells) + describe_bed_thickness(request, is_applied=False)
