"""Corrections per file, undoing a removal, zip archives, and deferred writes."""

import io
import json
import zipfile

import pytest

from data.errors import DataError
from data.readers import limits
from data.storage import field_file, upload_files
from data.storage.field_file import flush_pending_write
from data.storage.serialization import deserialize_field
from data.storage.uploads import create_upload


def add_files(upload, **contents):
    for name, content in contents.items():
        upload.add_file(name, io.BytesIO(content), len(content))
    return upload


def create_zip(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def get_first_values(upload, column):
    return [well.table[column].iloc[0] for well in upload.load_field().wells]


@pytest.fixture
def upload(empty_home):
    content = b"Depth,GR,FACIES\n100,50,1\n"
    return add_files(create_upload(), a=content, b=content, c=b"Depth (m),GR\n100,50\n")


def test_unit_applies_to_one_file_or_to_all_with_that_heading(upload):
    upload.set_curve_unit("Depth", "feet", "a")
    assert get_first_values(upload, "DEPTH") == [30.48, 100, 100]
    upload.set_curve_unit("Depth", "centimetres", None)
    assert get_first_values(upload, "DEPTH") == [1, 1, 100]
    upload.set_curve_unit("Depth", "metres", "b")
    assert get_first_values(upload, "DEPTH") == [1, 100, 100]


def test_type_applies_to_one_file_or_to_all(upload):
    upload.set_curve_type("GR", "DTC", "b")
    assert [well.has_log("DTC") for well in upload.load_field().wells] == [False, True, False]
    upload.set_curve_type("GR", "PEF", None)
    assert get_first_values(upload, "PEF") == [50, 50, 50]


def test_excluded_facies_keeps_its_name(upload):
    upload.update_overrides(facies_names={"1": "Sand"})
    upload.set_facies_included("1", is_included=False)
    assert upload.load_field().facies == ()
    upload.set_facies_included("1", is_included=True)
    assert [facies.name for facies in upload.load_field().facies] == ["Sand"]


def test_removal_can_be_undone_and_a_number_is_not_reused(upload):
    revision = upload.compute_revision()
    for number in 3, 3, 1:
        upload.remove_file(number)
    add_files(upload, d=b"MD,GR\n1,2\n")
    assert upload.list_files() == {2: "b", 4: "d"}
    assert list(upload.list_removed_files().items()) == [(3, "c"), (1, "a")]
    upload.remove_file(4)
    for number in 1, 3, 3:
        upload.restore_file(number)
    assert upload.compute_revision() == revision


def test_oldest_removal_becomes_final(upload, monkeypatch):
    monkeypatch.setattr(upload_files, "MAX_REMOVED_FILES", 1)
    for number in 1, 2:
        upload.remove_file(number)
    assert not (upload.directory / "files/1").exists()
    with pytest.raises(DataError, match="can no longer be restored"):
        upload.restore_file(1)


def test_zip_is_stored_as_its_files(upload):
    members = {"x/d.csv": "MD,GR\n1,2", "y/d.csv": "MD,GR\n1,3", "../e.csv": "MD,GR\n1,4"}
    add_files(upload, archive=create_zip(members | {"__MACOSX/._d.csv": "", "x/.DS_Store": ""}))
    assert list(upload.list_files().values())[3:] == ["x d.csv", "y d.csv", "e.csv"]
    assert get_first_values(upload, "GR")[3:] == [2, 3, 4]


def test_zip_that_takes_the_field_past_a_limit_is_refused_whole(upload, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(DataError, match=r"^archive: the files come to"):
        add_files(upload, archive=create_zip({"d.csv": "MD,GR\n1,2", "e.csv": " " * 1000}))
    assert len(upload.list_files()) == 3


def test_deferred_write_keeps_the_field_in_memory_and_stores_the_last(upload, monkeypatch):
    monkeypatch.setattr(field_file, "MIN_DEFERRED_BYTES", 0)
    monkeypatch.setattr(field_file, "WRITE_DELAY_SECONDS", 60)
    stored_title = upload.load_field().title
    for title in "First", "Second":
        upload.update_overrides(title=title)
        field = upload.load_field()
    title_before_flush = deserialize_field(upload.field_path.read_bytes()).title
    flush_pending_write(upload.field_path)
    assert (title_before_flush, field.title) == (stored_title, "Second")
    assert deserialize_field(upload.field_path.read_bytes()).title == "Second"
    assert upload.load_field() is field


def test_depth_that_the_release_took_as_metres_stays_in_metres(upload):
    upload.overrides_path.write_text('{"version": 1}')
    upload.remove_file(3)
    assert [well.depth_unit.name for well in upload.load_field().wells] == ["metres", "metres"]


def test_corrections_of_the_release_keep_their_effect(empty_home):
    content = b"MD (m),RES,GR (CPS),FACIES,FACIES_NAME\n100,5,70,1,Sand\n"
    upload = add_files(create_upload(), a=content)
    corrections = {"version": 1, "units": {"MD": "feet"}, "facies": {"1": "Clean"}}
    upload.overrides_path.write_text(json.dumps(corrections))
    (well,) = upload.load_field().wells
    expected = {"DEPTH": 30.48, "GR": 70, "RDEP": 5, "FACIES": "Clean"}
    assert well.table.iloc[0].to_dict() == expected
