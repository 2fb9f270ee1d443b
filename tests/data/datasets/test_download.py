from contextlib import nullcontext

import pytest

from cutoffs.commands import download as download_command
from data.settings import get_settings
from tests.helpers.mock_publisher import PUBLISHED_FILES, run_mock_publisher


@pytest.fixture
def publisher(empty_home, monkeypatch):
    with run_mock_publisher(monkeypatch) as server:
        yield server


def test_missing_wells_give_download_instructions(publisher, run_cli):
    exit_code, _, stderr = run_cli("grow", "--field", "troll-area")
    assert exit_code == 1
    for expected_text in "cutoffs download", "Well A.las", str(get_settings().wells_directory):
        assert expected_text in stderr


def test_download_reports_progress_and_credit(publisher, run_cli, monkeypatch):
    fractions = []
    monkeypatch.setattr(download_command, "show_progress", lambda _: nullcontext(fractions.append))
    exit_code, stdout, stderr = run_cli("download", "troll-area")
    assert exit_code == 0
    assert {0.25, 1} <= set(fractions)
    assert stderr == ""
    assert "Bormann" in stdout


def test_downloaded_field_needs_no_further_requests(publisher, run_cli):
    for command in ["download"], ["download"], ["grow", "--field"]:
        exit_code, _, _ = run_cli(*command, "troll-area")
        assert exit_code == 0
        assert publisher.requested_files == list(PUBLISHED_FILES)


@pytest.mark.parametrize(
    ("fault", "expected_message"), [("altered", "wrong hash"), ("truncated", "could not be")]
)
def test_failed_transfer_leaves_no_partial_file_and_can_be_retried(
    publisher, run_cli, fault, expected_message
):
    wells_directory = get_settings().wells_directory
    publisher.fault = fault
    exit_code, _, stderr = run_cli("download", "troll-area")
    assert exit_code == 1
    assert expected_message in stderr
    assert str(wells_directory) in stderr
    assert [path.name for path in wells_directory.iterdir()] == ["Well A.las"]

    publisher.fault = None
    exit_code, _, _ = run_cli("download", "troll-area")
    assert exit_code == 0
    assert {path.name: path.read_bytes() for path in wells_directory.iterdir()} == PUBLISHED_FILES


def test_altered_file_in_the_wells_directory_is_named(publisher, run_cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTOFFS_WELLS", str(tmp_path))
    for file_name, content in PUBLISHED_FILES.items():
        (tmp_path / file_name).write_bytes(content)
    (tmp_path / "Well C.las").write_bytes(PUBLISHED_FILES["Well C.las"] + b" ")
    _, _, stderr = run_cli("convert", "--field", "troll-area")
    assert "Well C.las is not the published file" in stderr
