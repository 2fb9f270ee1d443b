import io

import pandas as pd

from tests.helpers.paths import INPUT_CASES_DIRECTORY


def test_unit_option_resolves_a_unit_conflict(run_cli):
    path = INPUT_CASES_DIRECTORY / "bad_depth_unit_conflict.las"
    exit_code, stdout, _ = run_cli("convert", path, "--unit", "DEPT=ft")
    assert exit_code == 0
    assert pd.read_csv(io.StringIO(stdout)).DEPTH[0] == 464.5152


def test_table_and_pair_options_apply_and_reject_unknown_names(run_cli, tmp_path):
    tops_path = tmp_path / "picks.csv"
    tops_path.write_text("Well,Facies,MD\nTH7,Sand,1524\nTH7,Sand,1525\nTH7,Shale,1526\n")
    arguments = ["convert", INPUT_CASES_DIRECTORY / "facies_blocked.las", tops_path]
    options = ["--table", f"{tops_path}=tops", "--pair", "TH7=Tarn Hollow 7"]
    _, stdout, _ = run_cli(*arguments, *options)
    assert [row.split(",")[-1] for row in stdout.splitlines()[1:]] == ["Sand"] * 7 + ["Shale"] * 3
    for option, value in ("--table", "other.csv=tops"), ("--pair", "TH8=Tarn Hollow 7"):
        exit_code, _, stderr = run_cli(*arguments, *options, option, value)
        assert (exit_code, f"{option} names" in stderr) == (1, True)
