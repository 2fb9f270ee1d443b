"""`cutoffs grow`: grow a tree, print its rules and scores, and write the requested exports."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from core.exports.registry import EXPORT_FORMATS
from core.exports.request import ExportRequest
from core.modeling.cutoff_layout import parse_layout
from core.modeling.derivation import add_derived_logs
from core.modeling.experiment import Experiment
from core.modeling.facies_model import FaciesModel
from core.modeling.log_choice import describe_log_choice, find_playable_logs
from core.modeling.normalisation_effect import compare_validation_scores
from core.modeling.samples import DEFAULT_LOGS
from core.modeling.saved_trees import list_input_notes, read_model_file, restrict_model
from core.modeling.selection import resolve_log_name
from core.modeling.settings import TreeSettings
from cutoffs.arguments import build_parser
from cutoffs.field_source import load_source_field, resolve_selection_options
from cutoffs.progress import show_progress
from cutoffs.summary import build_json_summary, format_well_curves
from data.errors import DataError
from data.models.field import SCORED_ROLES, Field
from data.storage.atomic import write_output_file
lazy from core.exports.prediction_table import find_refused_wells


def run_command(options: Namespace) -> None:
    _validate_exports(options)
    field = add_derived_logs(load_source_field(options, print_role_notes=True))
    settings = TreeSettings(
        criterion=options.criterion,
        min_samples_leaf=options.leaf_size,
        ccp_alpha=options.pruning,
        balance_classes=options.balance,
    )
    selection = resolve_selection_options(field, options)
    experiment = Experiment(field, _choose_logs(field, options), settings, selection)
    model = _create_model(experiment, options)
    well_names = [well.name for well in field.wells] if options.all_wells else options.well
    request = ExportRequest(
        model,
        field,
        tuple(dict.fromkeys(well_names)),
        min_bed_thickness=options.min_bed,
        open_blind=options.open_blind,
    )
    curves = None
    if options.leave_out_wells:
        with show_progress("Leaving out each well"):
            curves = experiment.cross_validate_wells()
    _write_exports(request, options.export)
    if _has_prediction_export(options):
        for reason in find_refused_wells(request).values():
            _print_note(f"{reason} It is left out of the predictions.")

    if options.json:
        for report in request.score_reports:
            for warning in report.list_warnings():
                _print_note(warning)
        print(json.dumps(build_json_summary(request, curves), indent=1))
        return
    sys.stdout.write(EXPORT_FORMATS["text"].write_bytes(request).decode())
    if curves:
        print(f"\n{format_well_curves(curves)}")


def _print_note(text: str) -> None:
    print(f"Note: {text}", file=sys.stderr)


def _has_prediction_export(options: Namespace) -> bool:
    return any(EXPORT_FORMATS[format_key].is_prediction for format_key, _ in options.export)


def _validate_exports(options: Namespace) -> None:
    input_paths = [path for path in (*options.files, options.intervals, options.tree) if path]
    format_keys_by_path: dict[Path, str] = {}
    for format_key, file_name in options.export:
        if format_key not in EXPORT_FORMATS:
            raise DataError(
                f"--export names {format_key}, which is not one of: {', '.join(EXPORT_FORMATS)}."
            )
        if Path(file_name).resolve() in map(Path.resolve, input_paths):
            raise DataError(f"{file_name} is one of the input files, and will not be overwritten.")
        first_key = format_keys_by_path.setdefault(Path(file_name).resolve(), format_key)
        if first_key != format_key:
            raise DataError(
                f"--export names {file_name} for both {first_key} and {format_key}. Give each "
                "export its own file."
            )
    if (options.min_bed or options.all_wells) and not _has_prediction_export(options):
        option = "--min-bed" if options.min_bed else "--all-wells"
        _print_note(f"{option} applies only to --export las, csv and zones, not to scores.")


def _choose_logs(field: Field, options: Namespace) -> tuple[str, ...]:
    """Return the logs of --logs, ignoring case, or else the default or best-covered pair."""
    if options.logs is not None:
        names = options.logs.split(",")
        return tuple(dict.fromkeys(resolve_log_name(field, name) for name in names))
    if options.tree or options.cutoffs:  # the thresholds were chosen for particular logs
        return DEFAULT_LOGS
    logs = find_playable_logs(field)
    if note := describe_log_choice(field, logs):
        _print_note(f"{note} Choose others with --logs.")
    return logs


def _list_changed_growth_options(options: Namespace) -> list[str]:
    """Return the options for growing a tree whose values are not the defaults."""
    defaults = build_parser().parse_args(["grow"])
    return [
        f"--{name.replace('_', '-')}"
        for name in ("logs", "depth", "criterion", "leaf_size", "pruning", "balance")
        if getattr(options, name) != getattr(defaults, name)
    ]


def _create_model(experiment: Experiment, options: Namespace) -> FaciesModel:
    if options.tree:
        model = read_model_file(options.tree, experiment.field)
        model = restrict_model(model, experiment.field, experiment.selection)
        for note in list_input_notes(model, experiment.field):
            _print_note(note)
        if ignored_options := ", ".join(_list_changed_growth_options(options)):
            _print_note(f"--tree is not grown again, so these do not change it: {ignored_options}.")
        return model
    for role in SCORED_ROLES:
        samples = experiment.get_samples(role)
        if exclusions := samples.describe_excluded_rows():
            _print_note(f"{role} uses {len(samples):,} rows; {exclusions}.")
    if options.cutoffs:
        try:
            return experiment.get_player_tree(parse_layout(options.cutoffs)).model
        except ValueError as error:
            raise DataError(f"--cutoffs: {error}") from error
    with show_progress("Growing the tree") as report_progress:
        model = experiment.get_cart_tree(options.depth or None).model
        report_progress(0.5)
        change = compare_validation_scores(experiment, options.depth or None)
    if change:
        _print_note(change.describe_change())
    return model


def _write_exports(request: ExportRequest, exports: list[tuple[str, str]]) -> None:
    """Build every export before writing any, so that a refusal changes no file."""
    contents = {}
    with show_progress("Exporting", enabled=bool(exports)) as report_progress:
        for index, (format_key, file_name) in enumerate(exports):
            report_progress(index / len(exports))
            contents[Path(file_name)] = EXPORT_FORMATS[format_key].write_bytes(request)
    for path, content in contents.items():
        write_output_file(path, content)
