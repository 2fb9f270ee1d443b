"""The scores in the HTML report and in the plain text."""

import re

import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from data.datasets.teaching import generate_teaching_field
from tests.helpers.exports import create_request, export_text, predict_facies_names

LOGS = ("GR", "RHOB")


@pytest.fixture(scope="module")
def field():
    return generate_teaching_field(sample_count=400)


def export_words(format_key, request):
    """Return the text of an export without tags, and with single spaces."""
    return " ".join(re.sub(r"</?[a-z][^>]*>", " ", export_text(format_key, request)).split())


def test_report_escapes_names_and_is_self_contained():
    report = export_text("report", create_request(3, LOGS, open_blind=True))
    assert "&lt;script&gt;" in report
    assert "<script" not in report
    assert "<b>$x" not in report
    assert "http" not in re.sub(r'base64,[^"]*', "", report)


@pytest.mark.parametrize("format_key", ["report", "text"])
def test_scores_of_each_held_out_role_match_scikit_learn(field, format_key):
    request = create_request(3, LOGS, field, open_blind=True)
    words = export_words(format_key, request)
    training_labels = [name for well in field.get_wells("training") for name in well.table.FACIES]
    commonest = max(set(training_labels), key=training_labels.count)
    for role in "validation", "blind":
        (well,) = field.get_wells(role)
        actual, predicted = well.table.FACIES.astype(str), predict_facies_names(request.model, well)
        accuracy, baseline = (actual == predicted).mean(), (actual == commonest).mean()
        assert (
            f"{role.title()} accuracy: {accuracy:.1%} ({well.name}); baseline {baseline:.1%}"
            in words
        )
        assert f"{well.name} {role} 400 {accuracy:.1%} {baseline:.1%} yes" in words
        names = [facies.name for facies in field.facies]
        precision, recall, f1, count = (
            values[0]
            for values in precision_recall_fscore_support(
                actual, predicted, labels=names[:1], average=None
            )
        )
        assert f"{names[0]} {count} {precision:.1%} {recall:.1%} {f1:.1%}" in words
        for name, row in zip(names, confusion_matrix(actual, predicted, labels=names), strict=True):
            assert f"{name} {' '.join(map(str, row))}" in words
    assert "does not beat" not in words


@pytest.mark.parametrize("format_key", ["report", "text"])
def test_tree_of_one_leaf_is_said_not_to_beat_the_baseline(field, format_key):
    words = export_words(format_key, create_request(0, LOGS, field))
    assert "On Well C the tree does not beat the baseline" in words


@pytest.mark.parametrize("open_blind", [False, True])
def test_blind_scores_and_tracks_appear_only_when_opened(field, open_blind):
    report = export_text("report", create_request(2, LOGS, field, open_blind=open_blind))
    assert ("Blind accuracy" in report) == open_blind
    assert ("Tracks of Well D" in report) == open_blind
    assert report.count("<img") == 1 + open_blind
