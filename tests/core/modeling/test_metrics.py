import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from core.fields import load_field
from core.modeling.experiment import Experiment
from core.modeling.metrics import evaluate_model
from tests.helpers.small_fields import THREE_WELLS, read_csv_field, read_three_wells


def grow_model(field, logs=("GR", "RHOB"), max_depth=1):
    return Experiment(field, logs).get_cart_tree(max_depth).model


def test_scores_pool_the_rows_of_every_validation_well(tmp_path):
    field = read_three_wells(tmp_path)
    report = evaluate_model(grow_model(field), field, "validation")
    scores = [(well.name, well.accuracy, well.baseline_accuracy) for well in report.wells]
    assert scores == [("B", 4 / 5, 3 / 5), ("C", 1 / 2, 1)]
    assert (report.accuracy, report.baseline_accuracy) == (5 / 7, 5 / 7)
    assert report.confusion_matrix.tolist() == [[1, 1], [1, 4]]
    assert report.list_warnings() == [
        "On B and C the tree does not beat the baseline, which names every sample Shale."
    ]
    assert evaluate_model(grow_model(field), field, "blind") is None


def test_well_without_an_input_is_listed_and_not_scored(tmp_path):
    field = read_three_wells(tmp_path)
    report = evaluate_model(grow_model(field, ("GR", "RHOB", "NPHI")), field, "validation")
    assert report.accuracy == 4 / 5
    assert report.list_warnings() == ["C has no NPHI, which the tree needs. It is not scored."]


def test_held_out_well_that_a_model_was_trained_on_gets_a_warning(tmp_path):
    model = grow_model(read_three_wells(tmp_path))
    field = read_three_wells(tmp_path, well_roles={"A": "blind"})
    (warning,) = evaluate_model(model, field, "blind").list_warnings()
    assert "trained on a well called A" in warning


def test_facies_scores_match_scikit_learn():
    field = load_field("teaching")
    tree = Experiment(field, ("GR", "RHOB")).get_cart_tree(2)
    actual = tree.experiment.get_samples("validation").facies_indices
    expected = precision_recall_fscore_support(
        actual, tree.predict_facies("validation"), average=None, zero_division=np.nan
    )
    scores = evaluate_model(tree.model, field, "validation").facies_scores
    rows = [(score.precision, score.recall, score.f1, score.sample_count) for score in scores]
    np.testing.assert_allclose(np.array(rows, float).T, expected)


@pytest.mark.parametrize("role", ["training", "validation"])
def test_well_that_is_split_by_depth_is_normalised_whole(tmp_path, role):
    table = load_field("teaching").wells[0].table.to_csv(index=False)
    field = read_csv_field(tmp_path, table, normalise_gr=True)
    tree = Experiment(field, ("GR", "RHOB")).get_cart_tree(6)
    assert evaluate_model(tree.model, field, role).accuracy == tree.compute_score(role)


def test_training_well_is_recognised_in_another_spelling(tmp_path):
    model = grow_model(read_three_wells(tmp_path))
    field = read_csv_field(tmp_path, THREE_WELLS.replace("A,", "a,"), well_roles={"a": "blind"})
    assert evaluate_model(model, field, "blind").wells[0].was_trained_on


@pytest.mark.parametrize(
    ("overrides", "role", "expected"),
    [
        ({}, "validation", False),
        ({"well_roles": {"A": "blind"}}, "blind", True),
        ({"base_depths": {"A": 3}}, "validation", True),
        ({"well_roles": {"A": "blind"}, "top_depths": {"A": 4}}, "blind", False),
    ],
)
def test_training_depths_of_a_split_well_are_not_held_out(tmp_path, overrides, role, expected):
    text = THREE_WELLS.partition("B,1")[0]
    model = grow_model(read_csv_field(tmp_path, text))
    assert model.provenance.training_wells[0].startswith("A above 4.0")
    (score,) = evaluate_model(model, read_csv_field(tmp_path, text, **overrides), role).wells
    assert score.was_trained_on == expected


def test_predicted_facies_that_matches_no_label_gets_a_warning(tmp_path):
    model = grow_model(read_three_wells(tmp_path))
    field = read_three_wells(tmp_path, facies_names={"7": "Sandstone", "3": "Shale"})
    warnings = evaluate_model(model, field, "validation").list_warnings()
    assert "predicts Sand, which no label in this field matches" in warnings[0]
