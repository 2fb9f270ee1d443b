"""Release 0.1.0 stored the example, with GR normalised and every well chosen for training."""

import io
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from data.storage.overrides_format import deserialize_overrides
from data.storage.serialization import deserialize_field, serialize_field
from data.storage.snapshots import UploadedFile, UploadSnapshot
from data.storage.uploads import Upload
from tests.helpers.paths import FORMATS_DIRECTORY

EXAMPLE_DIRECTORY = FORMATS_DIRECTORY / "upload-1-normalised"
RELEASED_FIELD = deserialize_field((EXAMPLE_DIRECTORY / "field.npz").read_bytes())
SOURCE_ROWS = pd.read_csv(EXAMPLE_DIRECTORY / "files/1")
UNLABELLED_WELL = b"WELL,DEPTH,GR\nD,1,300\nD,2,400\nE,1,500\nE,2,900\n"


@pytest.fixture
def upload(empty_home):
    upload = Upload("own-00000003")
    shutil.copytree(EXAMPLE_DIRECTORY, upload.directory)
    return upload


def assert_released_values(field):
    for expected in RELEASED_FIELD.wells:
        actual = field.get_well(expected.name)
        assert actual.role == expected.role
        pd.testing.assert_frame_equal(actual.table, expected.table, check_exact=True)


def test_migration_keeps_the_values_and_restores_what_the_files_say(upload):
    field = upload.load_field()
    assert_released_values(field)
    well, rows = field.get_well("C"), SOURCE_ROWS[SOURCE_ROWS["WELL"] == "C"]
    assert list(well.measured_table["GR"]) == list(rows["GR"])
    assert list(well.get_source_depths()) == list(rows["DEPTH (ft)"])
    assert [(facies.name, facies.code) for facies in field.facies] == [
        ("Limestone", 3),
        ("Sand", 1),
        ("Shale", 2),
    ]


def test_later_corrections_and_wells_keep_the_reference(upload):
    upload.add_file("more.csv", io.BytesIO(UNLABELLED_WELL), len(UNLABELLED_WELL))
    upload.update_overrides(facies_colours={"Sand": "#123456"}, normalise_gr=True)
    assert_released_values(upload.load_field())


def test_a_file_that_the_release_stored_but_never_imported_keeps_the_reference(upload):
    (upload.directory / "files/2").write_bytes(UNLABELLED_WELL)
    (upload.directory / "files/2.name").write_text("more.csv")
    field = upload.load_field()
    assert len(field.wells) == 5
    expected = RELEASED_FIELD.wells[0].table["GR"]
    np.testing.assert_allclose(field.wells[0].table["GR"], expected, atol=2e-4)


def test_switching_normalisation_off_and_on_fits_the_training_wells(upload):
    for normalise_gr in False, True:
        upload.update_overrides(normalise_gr=normalise_gr)
    # The P5 of 0 to 19 is 0.95. A has GR = 10 + 3.37 n, and B has GR = 31 + 5.11 n.
    expected_low = (10 + 3.37 * 0.95 + 31 + 5.11 * 0.95) / 2
    assert upload.load_field().gr_reference.low == pytest.approx(expected_low)


def test_a_current_field_is_kept_if_its_files_cannot_be_read(upload):
    (upload.directory / "files/1").write_bytes(b"%PDF")
    overrides, _ = deserialize_overrides(upload.overrides_path.read_bytes())
    file_status = (upload.directory / "files/1").stat()
    file = UploadedFile(upload.directory / "files/1", "synthetic.csv", 4, file_status.st_mtime_ns)
    revision = UploadSnapshot(upload.directory, (file,), overrides).revision
    upload.field_path.write_bytes(serialize_field(replace(RELEASED_FIELD, revision=revision)))
    assert_released_values(upload.load_field())


def test_released_wells_with_similar_names_stay_apart_after_a_correction(empty_home):
    upload, names = Upload("own-00000004"), ["A-1", "A-01"]
    for index, name in enumerate(names):
        content = f"WELL,DEPTH,GR\n{name},1,{50 + index}\n".encode()
        upload.add_file(f"{index}.csv", io.BytesIO(content), len(content))
    upload.update_overrides(well_pairs={name: name for name in names})
    upload.load_field()  # stores both wells, as release 0.1 did
    upload.overrides_path.write_text("{}")  # version 1
    upload.update_overrides(title="Renamed")
    assert [well.name for well in upload.load_field().wells] == names
