import io
import os
import sys

import pytest

from components.server.owner_key import load_owner_key
from core.classroom.database import Database
from data.storage.home import maintain_home_directory
from data.storage.temporary_files import open_temporary_file
from data.storage.uploads import create_upload

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions")


def list_shared_paths(directory):
    return [path for path in directory.glob("**") if path.stat().st_mode & 0o077]


@pytest.mark.parametrize("owner_key", ["", "a-key-for-tests-only"])
def test_new_and_existing_homes_are_private(empty_home, monkeypatch, owner_key):
    monkeypatch.setenv("CUTOFFS_KEY", owner_key)
    load_owner_key()
    database, upload = Database(), create_upload()
    upload.add_file("a.csv", io.BytesIO(b"MD,GR\n1,2\n"), 10)
    upload.load_field()
    assert (empty_home / "classes.db-wal").exists()
    assert list_shared_paths(empty_home) == []
    for path in empty_home.glob("**"):
        path.chmod(0o755)
    load_owner_key()
    assert list_shared_paths(empty_home) == []
    database.close()


def test_only_abandoned_files_are_removed(example_upload, empty_home):
    directory = example_upload.directory
    (empty_home / ".gitignore").touch()
    (directory / "files/3").touch()  # its name may be about to be stored
    expected_paths = set(empty_home.glob("**"))
    with open_temporary_file(directory, 0o600) as (active_path, _):
        (empty_home / "fields/.cutoffs-deleted.tmp/files").mkdir(parents=True)
        for name in ".cutoffs-0123.tmp", ".k3x_9abz", "files/2.0123abcd", "files/2":
            (directory / name).touch()
        os.utime(directory / "files/2", (0, 0))
        maintain_home_directory()
        assert set(empty_home.glob("**")) == expected_paths | {active_path}
