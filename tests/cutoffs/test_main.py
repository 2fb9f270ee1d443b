import subprocess
import sys

import pytest

from tests.helpers.paths import INPUT_CASES_DIRECTORY, PROJECT_ROOT

LAS_PATH = INPUT_CASES_DIRECTORY / "las_base.las"
NON_TREE_JSON_PATH = INPUT_CASES_DIRECTORY / "expected.json"


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["convert"], "either files or --field"),
        (["convert", "absent.las"], "absent.las: it cannot be opened"),
        (["convert", "--field", "mars"], "no field called mars"),
        (["convert", LAS_PATH, "--curve", "GX=GR"], "names GX"),
        (["convert", LAS_PATH, "--curve", "GR=FACIES"], "continuous log"),
        (["grow", LAS_PATH, "--validate", "Z"], "no well called Z"),
        (["grow", LAS_PATH, "--colour", "Sand=red"], "red is not a colour"),
        (["grow", "--field", "teaching", "--logs", "GR,XYZ"], "no log called XYZ"),
        (["grow", "--field", "teaching", "--cutoffs", "x5"], "but found nothing"),
        (["grow", "--field", "teaching", "--tree", NON_TREE_JSON_PATH], "not a saved tree"),
        (["download", "teaching"], "Only johan-sverdrup"),
    ],
)
def test_user_error_exits_with_1_and_a_message(run_cli, arguments, expected_message):
    exit_code, stdout, stderr = run_cli(*arguments)
    assert (exit_code, stdout) == (1, "")
    assert expected_message in stderr.splitlines()[-1]


def test_help_imports_neither_numpy_nor_pydantic():
    command = [sys.executable, "-X", "importtime", "-m", "cutoffs", "--help"]
    process = subprocess.run(command, cwd=PROJECT_ROOT, capture_output=True, text=True, check=True)
    assert "convert" in process.stdout
    assert "numpy" not in process.stderr
    assert "pydantic" not in process.stderr
