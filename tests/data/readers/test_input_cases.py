"""Run `cutoffs convert` on each variant of one synthetic well in tests/data/input-cases."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.helpers.input_cases import INPUT_CASES
from tests.helpers.paths import INPUT_CASES_DIRECTORY

EXPECTED_KEYS_BY_COLUMN = {
    "DEPTH": "depth_m",
    "GR": "gr_api",
    "RHOB": "rhob_g_cm3",
    "NPHI": "nphi_v_v",
}
EXPECTED_NOTES = {
    "las_null_mismatch.las": ["-9999 in GR were taken as missing", "-999 in RHOB"],
    "las_null_words.las": ["1 non-numeric value(s) in GR", "1 non-numeric value(s) in RHOB"],
    "las_duplicate_gr.las": ["2 curves could be GR"],
    "las_well_blank.las": ["no well name in the file"],
    "csv_kgm3_unlabelled.csv": ["RHOB has no unit", "taken as kg/m³"],
    "las_neutron_counts.las": ["NEUT is in counts"],
    "las_dead_curve.las": ["DT has no values"],
}
INVALID_FILES = [name for name, case in INPUT_CASES.items() if case["expect"] == "refusal"]
VALID_FILES = [name for name in INPUT_CASES if name not in INVALID_FILES]


def convert_case(run_cli, file_name):
    file_names = [file_name, *INPUT_CASES[file_name].get("with", [])]
    arguments = [INPUT_CASES_DIRECTORY / name for name in file_names]
    if intervals_file := INPUT_CASES[file_name].get("intervals"):
        arguments += ["--intervals", INPUT_CASES_DIRECTORY / intervals_file]
    return run_cli("convert", *arguments)


@pytest.mark.parametrize("file_name", INVALID_FILES)
def test_invalid_file_gives_a_one_line_error_with_the_cause(file_name, run_cli):
    exit_code, stdout, stderr = convert_case(run_cli, file_name)
    assert (exit_code, stdout, stderr.count("\n")) == (1, "", 1)
    for expected_text in [*INPUT_CASES[file_name]["message_should_name"], Path(file_name).stem]:
        assert expected_text in stderr


@pytest.mark.parametrize("file_name", VALID_FILES)
def test_valid_file_gives_the_expected_table_and_notes(file_name, run_cli):
    _, stdout, stderr = convert_case(run_cli, file_name)
    expected = INPUT_CASES[file_name]["table"]
    table = pd.read_csv(io.StringIO(stdout), dtype={"WELL": str, "FACIES": str})
    assert list(table)[:5] == ["WELL", *EXPECTED_KEYS_BY_COLUMN]
    assert list(table)[-1] == "FACIES"
    assert set(table["WELL"]) == {expected["well"]}
    assert list(table["FACIES"]) == expected["facies"]
    if "zone" in expected:
        assert list(table["ZONE"]) == expected["zone"]
    for column, key in EXPECTED_KEYS_BY_COLUMN.items():
        np.testing.assert_allclose(table[column], np.array(expected[key], float), atol=1e-6)
    if "should_warn" in INPUT_CASES[file_name]:
        for expected_note in EXPECTED_NOTES[file_name]:
            assert expected_note in stderr
