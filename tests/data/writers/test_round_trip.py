import pandas as pd
import pytest

from data.datasets.teaching import generate_teaching_field
from data.writers.csv import iterate_field_csv
from data.writers.las import format_las


def format_csv_files(field):
    return ["".join(iterate_field_csv(field))]


def format_las_files(field):
    return [format_las(well, well.table, {}) for well in field.wells]


@pytest.mark.parametrize("format_files", [format_csv_files, format_las_files])
def test_written_files_read_back_to_the_same_tables(read_contents, format_files):
    field = generate_teaching_field(sample_count=200)
    imported_field, _ = read_contents(*format_files(field))
    for expected, actual in zip(field.wells, imported_field.wells, strict=True):
        pd.testing.assert_frame_equal(expected.table.astype(object), actual.table.astype(object))
