import io

import pandas as pd

from data.storage import import_cache
from data.storage.importing import import_upload


def ignore_progress(fraction):
    pass


def import_current_files(upload):
    return import_upload(upload, upload.read_snapshot(), ignore_progress)


def test_example_upload_loads_and_imports_to_the_same_field(example_upload):
    stored_field = example_upload.load_field()
    imported_field = import_current_files(example_upload).field
    for field in stored_field, imported_field:
        roles = [well.role for well in field.wells]
        assert roles == ["training", "validation", "training", "blind"]
        assert field.title == "Synthetic example"
        assert len(field.facies) == 5
        assert field.facies[0].colour == "#112233"
    for stored_well, imported_well in zip(stored_field.wells, imported_field.wells, strict=True):
        pd.testing.assert_frame_equal(stored_well.table, imported_well.table)


def test_changed_overrides_replace_the_stored_field(example_upload):
    assert import_current_files(example_upload).field.get_log("GR")
    example_upload.update_overrides(curve_types={"GR": "ignore"})
    import_current_files(example_upload)
    field = example_upload.load_field()
    assert "GR" not in [log.name for log in field.logs]
    assert field.revision == example_upload.compute_revision()


def test_invalid_file_is_reported_once_on_every_import(example_upload):
    example_upload.add_file("empty.csv", io.BytesIO(), 0)
    for _ in range(2):
        result = import_current_files(example_upload)
        assert result.errors == ("empty.csv: the file is empty.",)
        assert len(result.field.wells) == 4


def test_delete_removes_the_directory_and_the_cached_tables(example_upload):
    import_current_files(example_upload)
    example_upload.delete()
    assert not example_upload.directory.exists()
    assert not import_cache.get_parsed_files.cache
    assert not import_cache.collect_wells_cached.cache


def test_an_import_uses_its_snapshot_and_stores_nothing_stale(example_upload):
    snapshot = example_upload.read_snapshot()
    example_upload.update_overrides(title="Edited")
    stored_field = example_upload.load_field()
    field = import_upload(example_upload, snapshot, ignore_progress).field
    assert (field.title, field.revision) == ("Synthetic example", snapshot.revision)
    assert example_upload.load_field() is stored_field


def test_an_upload_that_is_deleted_during_its_import_leaves_nothing(example_upload):
    snapshot = example_upload.read_snapshot()
    result = import_upload(example_upload, snapshot, lambda fraction: example_upload.delete())
    assert result.field is None
    assert not example_upload.directory.exists()
    assert not import_cache.collect_wells_cached.cache
