"""The field for `convert` and `grow`: read from files, with any overrides, or loaded by name."""

import sys
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from pydantic import ValidationError

from cutoffs.progress import show_progress
from data.errors import DataError
from data.models.field import Field
from data.models.mnemonics import ALIASES
from data.models.names import normalise_well_name
from data.models.row_selection import RowFilter, RowSelection
from data.readers.overrides import IGNORE, KEEP, TABLE_KINDS, ImportOverrides
lazy from core.fields import SYNTHETIC_TITLES, load_field
lazy from core.modeling.selection import resolve_selection
lazy from data.readers.assembly import ImportResult, read_field
lazy from data.readers.gr_normalisation import NOT_NORMALISED

_FILE_ONLY_OPTIONS = (
    "intervals",
    "curve",
    "unit",
    "depth_unit",
    "table",
    "pair",
    "facies",
    "colour",
    "range",
    "normalise_gr",
    "gr_zone",
    "gr_interval",
    "key_well",
    "validate",
    "blind",
)
_CURVE_TYPES = frozendict({name.casefold(): name for name in (*ALIASES, KEEP, IGNORE)})


def load_source_field(options: Namespace, *, print_role_notes: bool = False) -> Field:
    """Return the field that `options` specify, and print the readers' notes to stderr."""
    if bool(options.files) == bool(options.field):
        raise DataError("Give either files or --field NAME.")
    if options.seed is not None and options.field not in SYNTHETIC_TITLES:
        raise DataError("--seed applies only to --field teaching or random-geology.")
    if options.field:
        for name in _FILE_ONLY_OPTIONS:
            if getattr(options, name):
                raise DataError(f"--{name.replace('_', '-')} applies to files, not to --field.")
        with show_progress("Reading"):
            return load_field(options.field, options.seed or 0, is_owner=True)

    overrides = _build_overrides(options)
    paths = [*options.files, options.intervals] if options.intervals else options.files
    with show_progress("Reading") as report_progress:
        field, result = read_field(paths, overrides, report_progress)
    _validate_overrides(overrides, field, result)
    _validate_roles(options, result)
    if _has_gr_settings(options) and field.gr_reference is None:
        raise DataError(next(note for note in result.notes if note.startswith(NOT_NORMALISED)))
    notes = (*result.notes, *result.role_notes) if print_role_notes else result.notes
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    return field


def resolve_selection_options(field: Field, options: Namespace) -> RowSelection:
    """Return the rows that --zone, --filter and --drop-bad-hole select."""
    filters = map(RowFilter.parse_text, options.filter)
    return resolve_selection(field, options.zone, filters, exclude_bad_hole=options.drop_bad_hole)


def _has_gr_settings(options: Namespace) -> bool:
    return bool(options.gr_zone or options.gr_interval or options.key_well)


def _validate_choice(option: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise DataError(f"{option} names {name}, which is not one of: {', '.join(choices)}.")


def _validate_roles(options: Namespace, result: ImportResult) -> None:
    blind_names = set(map(result.resolve_well_name, options.blind))
    for name in options.validate:
        if result.resolve_well_name(name) in blind_names:
            raise DataError(f"--validate and --blind both name {name}. A well has one role.")


def _resolve_curve_type(text: str) -> str:
    """Return the curve type that equals `text`, ignoring case."""
    curve_type = _CURVE_TYPES.get(text.casefold(), text.casefold())
    _validate_choice("--curve", curve_type, _CURVE_TYPES.values())
    return curve_type


def _resolve_table_kind(pair: tuple[str, str]) -> tuple[str, str]:
    """Return the name of the table without its directory, and its kind in lower case."""
    path, kind = pair
    _validate_choice("--table", kind.casefold(), TABLE_KINDS)
    return Path(path).name if Path(path).is_file() else path, kind.casefold()


def _build_overrides(options: Namespace) -> ImportOverrides:
    well_roles = dict.fromkeys(options.blind, "blind") | dict.fromkeys(
        options.validate, "validation"
    )
    depth_ranges = {well: text.partition(":") for well, text in options.range}
    gr_top, separator, gr_base = options.gr_interval.partition(":")
    if options.gr_interval and not separator:
        raise DataError(f"--gr-interval {options.gr_interval} is not of the form TOP:BASE.")
    try:
        return ImportOverrides.model_validate(
            {
                "curve_types": {curve: _resolve_curve_type(text) for curve, text in options.curve},
                "curve_units": dict(options.unit),
                "table_kinds": dict(map(_resolve_table_kind, options.table)),
                "well_pairs": dict(options.pair),
                "depth_unit": options.depth_unit,
                "facies_names": dict(options.facies),
                "facies_colours": dict(options.colour),
                "well_roles": well_roles,
                "top_depths": {well: top for well, (top, _, _) in depth_ranges.items() if top},
                "base_depths": {well: base for well, (_, _, base) in depth_ranges.items() if base},
                "normalise_gr": options.normalise_gr or _has_gr_settings(options),
                "gr_zone": options.gr_zone,
                "gr_top": gr_top or None,
                "gr_base": gr_base or None,
                "gr_key_well": options.key_well,
            }
        )
    except ValidationError as error:
        details = error.errors()[0]
        is_colour = details["loc"][0] == "facies_colours"
        expected = "a colour such as #56B4E9" if is_colour else "a depth in metres"
        raise DataError(f"{details['input']} is not {expected}.") from error


def _validate_overrides(overrides: ImportOverrides, field: Field, result: ImportResult) -> None:
    """Reject an override that matches nothing: ignoring a typo would give a wrong result."""
    curve_labels = [mapping.label for mapping in result.curve_mappings]
    qualified_labels = {f"{mapping.source}:{mapping.label}" for mapping in result.curve_mappings}
    for name in (*overrides.curve_types, *overrides.curve_units):
        if name not in qualified_labels:
            _validate_choice("--curve or --unit", name, dict.fromkeys(curve_labels))
    for name in overrides.table_kinds:
        _validate_choice("--table", name, [table.source for table in result.tables])
    for name, well_name in overrides.well_pairs.items():
        if normalise_well_name(name) not in result.file_well_keys:
            raise DataError(f"--pair names {name}, which is not a well in any of the files.")
        if well_name:
            field.get_well(result.resolve_well_name(well_name))
    for name in overrides.facies_names:
        if name not in map(str, result.label_codes.values()):
            _validate_choice("--facies", name, result.label_counts)
    for name in overrides.facies_colours:
        _validate_choice("--colour", name, [facies.name for facies in field.facies])
    for name in (*overrides.top_depths, *overrides.base_depths, *overrides.well_roles):
        well = field.get_well(result.resolve_well_name(name))
        if name in overrides.well_roles and not well.is_labelled:
            raise DataError(f"{name} has no facies labels, so it cannot be held out.")
