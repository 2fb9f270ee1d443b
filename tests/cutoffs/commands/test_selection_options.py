"""--zone, --filter, --drop-bad-hole, derived logs and the GR reference, on `convert` and `grow`."""

import io
import json

import pandas as pd
import pytest

from tests.helpers.small_fields import HOLE_WELLS, create_overburden_table


@pytest.fixture
def csv_path(tmp_path):
    (path := tmp_path / "wells.csv").write_text(HOLE_WELLS)
    return path


def test_convert_prints_the_selected_rows_and_only_measured_logs(run_cli, csv_path):
    options = ["--zone=upper", "--zone=Lower", "--filter=VSH_GR=0.1:", "--drop-bad-hole"]
    _, stdout, stderr = run_cli("convert", csv_path, *options)
    table = pd.read_csv(io.StringIO(stdout))
    assert table["GR"].tolist() == [60, 100, 100, 50, 90]
    assert "VSH_GR" not in table
    assert "5 of 10 rows" in stderr


def test_grow_scores_only_the_selected_rows(run_cli, csv_path):
    options = ["--logs=vsh_gr,nd_sep", "--filter=GR=40:100", "--json"]
    summary = json.loads(run_cli("grow", csv_path, *options)[1])
    assert summary["logs"] == ["VSH_GR", "ND_SEP"]
    assert [well["samples"] for well in summary["wells"]] == [4, 3]


@pytest.mark.parametrize("command", ["convert", "grow"])
@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("--zone=Middle", "no zone called Middle. The zones are Upper, Lower."),
        ("--filter=SP=1:", "no log called SP"),
        ("--filter=ZONE=1:", "no log called ZONE"),
        ("--filter=GR=500:", "has GR at least 500."),
        ("--filter=GR=5", "LOG=LOW:HIGH"),
        ("--key-well=B", "the role of B is validation"),
        ("--gr-zone=Middle", "no zone called Middle"),
        ("--gr-interval=9:1", "above its upper bound"),
        ("--gr-interval=50:60", "No training well has a range of GR values within DEPTH"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(run_cli, csv_path, command, option, expected):
    exit_code, stdout, stderr = run_cli(command, csv_path, option)
    assert (exit_code, stdout) == (1, "")
    assert expected in stderr


def test_grow_reports_the_score_before_and_after_normalisation(run_cli, csv_path):
    csv_path.write_text(create_overburden_table())
    stderr = run_cli("grow", csv_path, "--normalise-gr")[2]
    assert "worse. CART's validation score is 100.0% with GR as measured, and 50.0%" in stderr
    assert "and 100.0% with it normalised" in run_cli("grow", csv_path, "--gr-zone=Pay")[2]


def test_grow_without_rhob_names_the_pair_that_it_chose(run_cli, csv_path):
    _, stdout, stderr = run_cli("grow", csv_path, "--curve=RHOB=ignore", "--json")
    assert json.loads(stdout)["logs"] == ["GR", "NPHI"]
    assert "no RHOB. GR and NPHI are used" in stderr
    assert run_cli("grow", csv_path, "--curve=RHOB=ignore", "--logs=GR,RHOB")[0] == 1
