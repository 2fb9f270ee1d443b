import json
import re

import pandas as pd
import pytest
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.tree import DecisionTreeClassifier

from core.exports.registry import EXPORT_FORMATS

LOGS = ["GR", "RHOB", "NPHI"]
FIELD_ARGUMENTS = ["--field", "teaching", "--seed", 2]


@pytest.fixture
def csv_path(run_cli, tmp_path):
    path = tmp_path / "wells.csv"
    _, stdout, _ = run_cli("convert", *FIELD_ARGUMENTS)
    path.write_text(stdout, "utf-8")
    return path


@pytest.mark.parametrize("source", ["field", "file"])
def test_scores_match_scikit_learn_on_the_converted_field(source, run_cli, csv_path):
    file_arguments = [csv_path, "--validate", "well c", "--blind", "Well D"]
    source_arguments = FIELD_ARGUMENTS if source == "field" else file_arguments
    options = ["--logs", "gr,RHOB,NPHI", "--depth", 3, "--json", "--leave-out-wells"]
    _, stdout, _ = run_cli("grow", *source_arguments, *options)
    summary = json.loads(stdout)

    table = pd.read_csv(csv_path).query("WELL != 'Well D'")
    training, validation = table[table.WELL != "Well C"], table[table.WELL == "Well C"]
    reference = DecisionTreeClassifier(max_depth=3).fit(training[LOGS], training.FACIES)
    assert summary["training_accuracy"] == reference.score(training[LOGS], training.FACIES)
    assert summary["validation_accuracy"] == reference.score(validation[LOGS], validation.FACIES)
    fold_scores = cross_val_score(
        reference, table[LOGS], table.FACIES, groups=table.WELL, cv=LeaveOneGroupOut()
    )
    assert summary["leave_out_wells"]["3"] == pytest.approx(fold_scores.mean())


def test_every_export_format_is_written(run_cli, csv_path, tmp_path):
    export_options = [f"--export={key}={tmp_path / key}" for key in EXPORT_FORMATS]
    exit_code, _, stderr = run_cli(
        "grow", csv_path, "--depth", 4, "--depth-unit=m", *export_options
    )
    assert exit_code == 0
    assert "Well D is held out" in stderr
    assert all((tmp_path / key).stat().st_size > 100 for key in EXPORT_FORMATS)


def test_exports_do_not_assume_a_depth_unit(run_cli, csv_path, tmp_path):
    exit_code, _, stderr = run_cli("grow", csv_path, f"--export=las={tmp_path / 'well.las'}")
    assert (exit_code, "--depth-unit" in stderr) == (1, True)
    run_cli("grow", csv_path, f"--export=zones={tmp_path / 'beds.csv'}")
    header, first_row, *_ = (tmp_path / "beds.csv").read_text("utf-8-sig").splitlines()
    assert header.startswith("WELL,TOP,BASE,")
    assert "The depth unit is not stated." in first_row


def test_saved_tree_has_the_same_rules_and_scores(run_cli, csv_path, tmp_path):
    tree_path = tmp_path / "tree.json"
    _, grown_output, _ = run_cli("grow", csv_path, "--depth", 4, "--export", f"tree={tree_path}")
    _, saved_output, _ = run_cli("grow", csv_path, "--tree", tree_path)
    assert saved_output.startswith("Saved tree")
    assert saved_output.splitlines()[1:] == grown_output.splitlines()[1:]


def test_export_does_not_overwrite_an_input_file(run_cli, csv_path):
    original_content = csv_path.read_bytes()
    exit_code, _, _ = run_cli("grow", csv_path, "--export", f"csv={csv_path}")
    assert exit_code == 1
    assert csv_path.read_bytes() == original_content


def test_validate_and_blind_repeat_and_blind_scores_need_opening(run_cli, csv_path):
    table = pd.read_csv(csv_path)
    table.loc[table.WELL.eq("Well A") & (table.index >= 500), "WELL"] = "Well E"
    table.to_csv(csv_path, index=False)
    roles = ["--validate=Well B", "--validate=Well C", "--blind=Well D", "--blind=Well E"]
    _, closed_json, _ = run_cli("grow", csv_path, *roles, "--json", "--leave-out-wells")
    _, closed_text, _ = run_cli("grow", csv_path, *roles)
    assert not re.search("(?i)blind|Well [DE]", closed_json + closed_text)

    summary = json.loads(run_cli("grow", csv_path, *roles, "--json", "--open-blind")[1])
    training = table[table.WELL == "Well A"]
    reference = DecisionTreeClassifier(max_depth=2).fit(training[LOGS[:2]], training.FACIES)
    is_correct = reference.predict(table[LOGS[:2]]) == table.FACIES
    is_validation = table.WELL.isin(["Well B", "Well C"])
    assert summary["validation_accuracy"] == is_correct[is_validation].mean()
    assert summary["blind_accuracy"] == is_correct[table.WELL.isin(["Well D", "Well E"])].mean()
    is_baseline = table.FACIES.eq(training.FACIES.mode()[0])
    assert summary["baseline_accuracy"] == is_baseline[is_validation].mean()
    accuracies = {well["name"]: well["accuracy"] for well in summary["wells"]}
    assert accuracies == is_correct.groupby(table.WELL).mean().to_dict()
    assert sum(map(sum, summary["confusion_matrix"]["counts"])) == is_validation.sum()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--validate", "well b", "--blind", "Well B"], "both name"),
        (["--open-blind"], "no blind well"),
    ],
)
def test_contradictory_roles_are_refused(run_cli, csv_path, options, message):
    exit_code, _, stderr = run_cli("grow", csv_path, *options)
    assert exit_code == 1
    assert message in stderr


@pytest.mark.parametrize("options", [[], ["--normalise-gr"]])
def test_saved_model_predicts_a_well_alone_as_it_did_in_its_field(
    run_cli, csv_path, tmp_path, options
):
    tree, first, second, well_path = (tmp_path / name for name in ("t", "p1", "p2", "well.csv"))
    exports = [f"--export=tree={tree}", f"--export=csv={first}"]
    run_cli("grow", csv_path, "--normalise-gr", "--depth", 5, *exports)
    table = pd.read_csv(csv_path).query("WELL == 'Well D'")
    table.drop(columns="FACIES").to_csv(well_path, index=False)
    run_cli("grow", well_path, "--tree", tree, f"--export=csv={second}", *options)
    assert pd.read_csv(second).FACIES_PREDICTED.equals(pd.read_csv(first).FACIES_PREDICTED)


def test_all_wells_are_exported_with_a_minimum_bed_thickness(run_cli, tmp_path):
    path = tmp_path / "predicted.csv"
    run_cli("grow", *FIELD_ARGUMENTS, "--all-wells", "--min-bed", 2, f"--export=csv={path}")
    table = pd.read_csv(path)
    assert table.WELL.nunique() == 4
    for _, well in table.groupby("WELL"):
        bed_indices = well.FACIES_PREDICTED.ne(well.FACIES_PREDICTED.shift()).cumsum()
        assert bed_indices.value_counts().min() * well.DEPTH.diff().max() >= 2


def test_two_exports_to_one_file_are_refused(run_cli, tmp_path):
    path = tmp_path / "output"
    exports = [f"--export=csv={path}", f"--export=sql={path}"]
    exit_code, _, stderr = run_cli("grow", *FIELD_ARGUMENTS, *exports)
    assert (exit_code, path.exists()) == (1, False)
    assert "for both csv and sql" in stderr


def test_saved_tree_notes_ignored_options(run_cli, csv_path, tmp_path):
    tree_path = tmp_path / "tree.json"
    run_cli("grow", csv_path, "--normalise-gr", f"--export=tree={tree_path}")
    _, _, stderr = run_cli("grow", csv_path, "--tree", tree_path)
    assert "--" not in stderr.replace("--depth-unit", "")
    options = ["--depth=5", "--balance"]
    _, _, stderr = run_cli("grow", csv_path, "--tree", tree_path, *options)
    assert "do not change it: --depth, --balance." in stderr
