"""The commands under a file-size limit, which fails a write as a full disk does."""

import subprocess
import sys

import pytest

from tests.helpers.paths import PROJECT_ROOT

pytest.importorskip("resource")

# The first run is unlimited, so that it, and not the second, fills Numba's cache.
SCRIPT = """
import contextlib, io, resource, sys
from cutoffs.main import main
with contextlib.redirect_stdout(io.StringIO()):
    main(["grow", "--field", "teaching"])
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
sys.exit(main(sys.argv[1:]))
"""


def run_with_size_limit(*arguments, stdout=subprocess.DEVNULL):
    command = [sys.executable, "-B", "-c", SCRIPT, *arguments, "--field", "teaching"]
    result = subprocess.run(
        command, cwd=PROJECT_ROOT, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False
    )
    return result.returncode, result.stderr


def test_failed_export_leaves_the_existing_file_whole(tmp_path):
    path = tmp_path / "output" / "keep.csv"
    path.parent.mkdir()
    path.write_text("kept")
    result = run_with_size_limit("grow", f"--export=csv={path}")
    assert result == (1, f"cutoffs: Cannot write {path}: File too large.\n")
    assert [file.read_text() for file in path.parent.iterdir()] == ["kept"]


def test_failed_standard_output_gives_one_message(tmp_path):
    with (tmp_path / "wells.csv").open("w") as file:
        result = run_with_size_limit("convert", stdout=file)
    assert result == (1, "cutoffs: Cannot write the output: File too large.\n")


def test_short_final_write_to_unbuffered_output_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with (tmp_path / "rules.txt").open("w") as file:
        result = run_with_size_limit("grow", "--depth=8", stdout=file)
    assert result == (1, "cutoffs: Cannot write the output: File too large.\n")
