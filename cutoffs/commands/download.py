"""`cutoffs download`: fetch the FORCE 2020 wells for offline use."""

from argparse import Namespace

from cutoffs.progress import show_progress
from data.datasets.download import download_field
from data.datasets.force import CREDIT, FORCE_FIELDS
from data.errors import DataError
from data.settings import get_settings


def run_command(options: Namespace) -> None:
    if options.field not in (None, *FORCE_FIELDS):
        raise DataError(
            f"Only {' and '.join(FORCE_FIELDS)} can be downloaded, not {options.field}."
        )
    keys = [options.field] if options.field else list(FORCE_FIELDS)
    for key in keys:
        field = FORCE_FIELDS[key]
        with show_progress(field.title) as report_progress:
            download_field(key, report_progress)
        print(f"{field.title}: {len(field.wells)} wells are in {get_settings().wells_directory}")
    print(CREDIT)
