import io
import os
import zipfile
from dataclasses import replace
from unittest import mock

import pytest

from data.errors import DataError
from data.storage.overrides_format import deserialize_overrides
from data.storage.upload_files import FileDirectory
from data.storage.uploads import create_upload, list_uploads
from tests.helpers.paths import FORMATS_DIRECTORY


def add_file(upload, name, content):
    upload.add_file(name, io.BytesIO(content), len(content))


def test_revision_equals_the_one_that_release_0_1_0_stored(example_upload):
    os.utime(example_upload.directory / "files/1", ns=(10**18, 10**18))
    snapshot = example_upload.read_snapshot()
    for file_name, expected_revision in (
        ("upload-1/choices.json", "0f8b23184cc0"),
        ("upload-corrections-1.json", "7bb5f1ac7388"),
    ):
        overrides, _ = deserialize_overrides((FORMATS_DIRECTORY / file_name).read_bytes())
        assert replace(snapshot, overrides=overrides).revision == expected_revision


def test_add_file_writes_the_documented_directory_layout(empty_home):
    upload = create_upload()
    add_file(upload, "logs/a.csv", b"first")
    directory = empty_home / "fields" / upload.key
    paths = [path.relative_to(directory) for path in directory.rglob("*") if path.is_file()]
    assert {path.as_posix() for path in paths} == {"choices.json", "files/1", "files/1.name"}
    assert (directory / "files/1").read_bytes() == b"first"
    assert (directory / "files/1.name").read_bytes() == b"a.csv"


def test_add_file_skips_a_duplicate_and_renames_a_different_file(empty_home):
    upload = create_upload()
    for content in b"first", b"first", b"second":
        add_file(upload, "a.csv", content)
    assert upload.list_files() == {1: "a.csv", 2: "a (2).csv"}
    upload.remove_file(1)
    assert upload.list_files() == {2: "a (2).csv"}


def test_new_uploads_get_distinct_titles(empty_home):
    for _ in range(2):
        add_file(create_upload(), "a.csv", b"first")
    assert [upload.read_title() for upload in list_uploads()] == ["My wells", "My wells 2"]


def test_overrides_of_a_later_version_give_a_user_error(example_upload):
    example_upload.overrides_path.write_text('{"version": 3}')
    with pytest.raises(DataError, match="newer release"):
        example_upload.read_overrides()
    assert example_upload.read_title() == "Unreadable (own-00000001)"


def test_store_field_ignores_a_stale_revision(example_upload):
    stale_revision = example_upload.compute_revision()
    example_upload.update_overrides(title="Renamed")
    example_upload.store_field(None, stale_revision)
    assert example_upload.has_field()
    example_upload.store_field(None, example_upload.compute_revision())
    assert not example_upload.has_field()


def test_load_field_imports_files_and_overrides_that_are_newer(empty_home):
    upload = create_upload()
    add_file(upload, "a.csv", b"MD,GR\n1,2\n")
    assert [well.name for well in upload.load_field().wells] == ["a"]
    add_file(upload, "b.csv", b"MD,GR\n1,3\n")
    upload.update_overrides(title="Renamed")
    field = upload.load_field()
    assert (field.title, [well.name for well in field.wells]) == ("Renamed", ["a", "b"])
    assert upload.load_field() is field
    for number in 1, 2:
        upload.remove_file(number)
    with pytest.raises(DataError, match="no wells yet"):
        upload.load_field()


def test_a_damaged_stored_field_is_imported_again(example_upload):
    example_upload.field_path.write_bytes(b"PK")
    assert len(example_upload.load_field().wells) == 4


@pytest.mark.parametrize("byte_count", [10, 1000])  # the overrides fail; the file itself fails
def test_a_failed_upload_leaves_nothing(empty_home, limit_file_size, byte_count):
    with limit_file_size(50), pytest.raises(DataError, match=r"Cannot write .*File too large"):
        add_file(create_upload(), "a.csv", bytes(byte_count))
    assert list((empty_home / "fields").iterdir()) == []


def test_zip_upload_lists_the_files_a_constant_number_of_times(empty_home):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for index in range(20):
            archive.writestr(f"{index}.csv", "MD,GR\n1,2")
    upload, list_names = create_upload(), FileDirectory.list_names
    with mock.patch.object(
        FileDirectory, "list_names", autospec=True, side_effect=list_names
    ) as spy:
        upload.add_file("wells.zip", io.BytesIO(content.getvalue()), len(content.getvalue()))
    assert spy.call_count < 10
    assert upload.list_files() == {index + 1: f"{index}.csv" for index in range(20)}


def test_depth_unit_rescales_the_gr_reference_interval(empty_home):
    upload, content = create_upload(), b"DEPTH,GR\n1000,20\n1100,80\n1200,300\n"
    upload.add_file("a.csv", io.BytesIO(content), len(content))
    upload.update_overrides(normalise_gr=True, gr_top=1000, gr_base=1100)
    upload.set_depth_unit("feet")
    reference = upload.load_field().gr_reference
    assert (reference.low, reference.high) == pytest.approx((23, 77))
