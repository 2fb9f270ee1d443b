"""`cutoffs convert`: print wells as one CSV table."""

import sys
from argparse import Namespace

from cutoffs.field_source import load_source_field, resolve_selection_options
from cutoffs.progress import show_progress
from data.writers.csv import iterate_field_csv
lazy from core.modeling.selection import drop_unselected_rows


def run_command(options: Namespace) -> None:
    field = load_source_field(options)
    total_row_count = sum(len(well.table) for well in field.wells)
    if selection := resolve_selection_options(field, options):
        field = drop_unselected_rows(field, selection)
    row_count, written_count = sum(len(well.table) for well in field.wells), 0
    if selection:
        rows = f"{row_count:,} of {total_row_count:,} rows have {selection.describe_rows()}"
        print(f"Note: {rows}.", file=sys.stderr)
    with show_progress("Writing", enabled=not sys.stdout.isatty()) as report_progress:
        for chunk in iterate_field_csv(field):
            sys.stdout.write(chunk)
            written_count += chunk.count("\n")
            report_progress(min(written_count / (row_count + 1), 1))
