import os
import stat
import sys
from pathlib import Path

import pytest

from data.errors import StorageError
from data.storage.atomic import write_atomically, write_output_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions")


@pytest.mark.parametrize("write_file", [write_atomically, write_output_file])
@pytest.mark.parametrize("byte_count", [200, 1_000_000])  # within and beyond the write buffer
def test_a_failed_write_keeps_the_old_file(tmp_path, limit_file_size, write_file, byte_count):
    path = tmp_path / "keep.csv"
    path.write_bytes(b"old")
    with limit_file_size(100), pytest.raises(StorageError, match=r"keep\.csv: File too large"):
        write_file(path, bytes(byte_count))
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_an_output_file_keeps_its_link_and_its_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch()
    target.chmod(0o640)
    link.symlink_to(target)
    write_output_file(link, b"new")
    assert link.is_symlink()
    assert target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_pipe_is_written_directly():
    read_descriptor, write_descriptor = os.pipe()
    with os.fdopen(read_descriptor, "rb") as reader:
        with os.fdopen(write_descriptor, "wb"):
            write_output_file(Path(f"/dev/fd/{write_descriptor}"), b"new")
        assert reader.read() == b"new"


def test_a_missing_output_directory_is_an_error(tmp_path):
    with pytest.raises(StorageError, match="No such file or directory"):
        write_output_file(tmp_path / "missing/out.csv", b"new")


def test_a_write_removes_an_abandoned_temporary_file(tmp_path):
    (tmp_path / ".cutoffs-0123.tmp").touch()
    write_output_file(tmp_path / "out.csv", b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]
