"""Workbooks and zip archives hold several tables, of which some may not be well data."""

import io
import zipfile

import openpyxl
import pytest

from data.errors import DataError
from data.readers.assembly import read_field
from data.readers.overrides import ImportOverrides

LOG_ROWS = [["DEPTH", "GR"], [1, 50]]


def save_workbook(**rows_by_title):
    workbook, buffer = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in rows_by_title.items():
        worksheet = workbook.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    workbook.save(buffer)
    return buffer.getvalue()


def create_zip(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [["Well", "Comment"]],
        [["DEPTH", "GR"]],
        [["Well", "KB"], ["A", 25]],
        [["Total"], ["=SUM(Logs!B:B)"]],
    ],
)
def test_sheet_without_well_data_is_skipped(read_contents, rows):
    field, _ = read_contents(save_workbook(Notes=rows, Logs=LOG_ROWS))
    assert [well.table["GR"].tolist() for well in field.wells] == [[50]]


def test_long_text_in_a_workbook_is_truncated_with_a_note(read_contents):
    rows = [["DEPTH", "GR", "FACIES"], [1, 50, "x" * 30_000]]
    field, result = read_contents(save_workbook(Logs=rows))
    assert field.facies[0].name == "x" * 200
    assert any("cut to 200 characters" in note for note in result.notes)


def test_zip_is_read_without_the_files_that_hold_no_well_data(read_contents):
    members = {"README.txt": "Hello", "map.pdf": "%PDF", "logs/A.csv": "MD,GR\n1,2"}
    field, result = read_contents(create_zip(members | {"B.xlsx": save_workbook(Logs=LOG_ROWS)}))
    assert [well.name for well in field.wells] == ["A", "B"]
    assert sum("same archive was skipped" in note for note in result.notes) == 2


@pytest.mark.parametrize(
    ("members", "expected_message"),
    [
        ({"A.csv": "MD,GR\n1,2", "B.csv": "MD,GR\n1,2,3"}, "B.csv: line 2 has 3 values"),
        ({"README.txt": "Hello"}, "has no LAS, CSV"),
        ({}, "has no files"),
    ],
)
def test_invalid_zip_is_rejected(read_contents, members, expected_message):
    with pytest.raises(DataError, match=expected_message):
        read_contents(create_zip(members))


@pytest.mark.parametrize("curve_name", ["Depth", "a.csv:Depth"])
def test_unit_of_one_file_leaves_a_stated_unit_alone_and_progress_is_reported(tmp_path, curve_name):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path, heading in zip(paths, ["Depth", "Depth (m)"], strict=True):
        path.write_text(f"{heading},GR\n100,50\n")
    fractions = []
    field, _ = read_field(paths, ImportOverrides(curve_units={curve_name: "ft"}), fractions.append)
    assert [well.table["DEPTH"][0] for well in field.wells] == [30.48, 100]
    assert 0 < fractions[0] < fractions[1] < fractions[2] == 1
