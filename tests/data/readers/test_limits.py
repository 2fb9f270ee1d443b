import io
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest

from data.errors import DataError
from data.readers import limits
from data.readers.assembly import assemble_field
from data.readers.files import read_file
from data.readers.overrides import ImportOverrides
from data.readers.well_collection import collect_wells
from data.storage.snapshots import import_snapshot
from data.storage.uploads import create_upload
from tests.helpers.input_cases import BASE_CSV, create_workbook


def test_workbook_that_expands_past_the_byte_limit_is_rejected(read_contents):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", np.zeros(limits.MAX_BYTES + 1, "u1").data)
    with pytest.raises(DataError, match="expands to 300 MB"):
        read_contents(content.getvalue())


def test_table_past_the_row_limit_is_rejected(read_contents):
    with pytest.raises(DataError, match="3,000,001 rows"):
        read_contents("DEPTH,GR\n" + "1,2\n" * 3_000_001)


def test_byte_limit_applies_to_the_sum_of_the_files(read_contents, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    with pytest.raises(DataError, match="limit for a field"):
        read_contents(BASE_CSV, BASE_CSV)


def format_labels(well_name, column, labels):
    rows = (f"{well_name},{depth},50,{label}\n" for depth, label in enumerate(labels))
    return f"WELL,DEPTH,GR,{column}\n" + "".join(rows)


@pytest.mark.parametrize(
    ("column", "label_count", "expected_error"),
    [
        ("FACIES", 40, "b.csv: it brings the field to 80 facies; the limit is 60."),
        ("ZONE", 900, "b.csv: it brings the field to 1,800 zones; the limit is 1,000."),
    ],
)
def test_file_that_takes_the_field_past_a_label_limit_is_refused_by_name(
    tmp_path, column, label_count, expected_error
):
    tables = []
    for name, first_label in ("a", 0), ("b", label_count), ("c", 0):
        path = tmp_path / f"{name}.csv"
        path.write_text(format_labels(name, column, range(first_label, first_label + label_count)))
        tables += read_file(path, path.name, limits.WorkbookUsage())
    result = assemble_field(collect_wells(tables, ImportOverrides()), ImportOverrides())
    assert result.errors == (expected_error,)
    assert [well.name for well in result.field.wells] == ["a", "c"]


def test_facies_limit_counts_merged_facies_once(read_contents):
    contents = format_labels("a", "FACIES", range(60)), format_labels("b", "FACIES", [60])
    field, _ = read_contents(*contents, facies_names={"60": "0"})
    assert len(field.facies) == 60


def create_well_workbook(well_name):
    """Return a workbook of six cells."""
    return create_workbook(Logs=[["WELL", "DEPTH", "GR"], [well_name, 1, 50]])


def test_cell_limit_applies_to_the_sum_of_the_workbooks(read_contents, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_CELLS", 10)
    with pytest.raises(DataError, match=r"file1\.txt: it brings the field's workbooks to over 10"):
        read_contents(create_well_workbook("A"), create_well_workbook("B"))


def test_refused_workbook_is_read_once_an_earlier_one_is_removed(empty_home, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_CELLS", 10)
    upload = create_upload()
    for name in "AB":
        content = create_well_workbook(name)
        upload.add_file(f"{name}.xlsx", io.BytesIO(content), len(content))
    result = import_snapshot(upload.read_snapshot())
    assert [well.name for well in result.field.wells] == ["A"]
    assert result.errors[0].startswith("B.xlsx: it brings")
    upload.remove_file(1)
    assert [well.name for well in upload.load_field().wells] == ["B"]


def test_overlapping_merged_ranges_count_towards_the_cell_limit(read_contents, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_CELLS", 100)
    rows = [["MD", "GR", "Facies"], *([depth, 50, "Sand"] for depth in range(20))]
    content = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(create_workbook(["C2:C21"], Logs=rows)))
    with zipfile.ZipFile(content, "w") as archive:
        for name in source.namelist():
            extra_ranges = b'<mergeCell ref="C2:C21"/>' * 5 + b"</mergeCells>"
            archive.writestr(name, source.read(name).replace(b"</mergeCells>", extra_ranges))
    with pytest.raises(DataError, match="over 100 cells"):
        read_contents(content.getvalue())


def test_workbook_member_over_its_declared_size_is_rejected(read_contents):
    source, content = zipfile.ZipFile(io.BytesIO(create_well_workbook("A"))), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            xml = source.read(name)
            archive.writestr(name, xml + b" " * 1000)
            member = archive.getinfo(name)
            member.file_size, member.CRC = len(xml), zlib.crc32(xml)
    with pytest.raises(DataError, match="Bad CRC"):
        read_contents(content.getvalue())


def test_wide_second_file_is_rejected_before_it_is_aligned(read_contents, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 100_000)
    long_text = "WELL,DEPTH,GR\n" + "".join(f"A,{depth},50\n" for depth in range(20_000))
    names = ",".join(f"LOG{index}" for index in range(200))
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match="the limit is 100,000"):
            read_contents(long_text, f"WELL,DEPTH,{names}\nA,1{',5' * 200}\n")
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < 8 * 20_000 * 200  # the size of the aligned table
