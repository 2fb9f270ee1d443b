"""What students and the projector receive: nothing that the phase has not revealed."""

import base64
import re

import numpy as np

from components.common.formatting import format_percent
from components.crossplot.payloads import encode_evaluated_tree
from core.classroom.models import Phase
from core.classroom.scoring import get_reference_trees, load_experiment
from core.fields import load_field
from core.modeling.cutoff_layout import parse_layout
from data.datasets.force import FORCE_FIELDS
from tests.helpers.classroom_client import ClassroomScenario
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY

REVEALING_ACTIONS = [
    {"type": "reveal_scores"},
    {"type": "select_node", "side": "cart"},
    {"type": "open_entry", "value": 1},
]


def decode_x_ticks(text):
    """Return the quantized x values of each point cloud in a response."""
    return [
        np.frombuffer(base64.b64decode(ticks), "<i4")
        for ticks in re.findall(r'"ticks": \["([^"]+)"', text)
    ]


def encode_tree_thresholds(scenario, layout):
    experiment = load_experiment(scenario.repository, scenario.get_classroom())
    return encode_evaluated_tree(experiment.get_player_tree(parse_layout(layout)))["threshold"]


def request_pages(scenario):
    """Return Ada's page, after attempts to reveal more, and the projector's."""
    separator = "&" if "?" in scenario.ada.url else "?"
    url = f"{scenario.ada.url}{separator}scored=1&side=cart"
    student_text = scenario.ada.request_page(url, *REVEALING_ACTIONS)
    return student_text, scenario.instructor.request_page(scenario.projector_url)


def test_only_training_samples_and_upper_half_names_are_sent(scenario):
    experiment = load_experiment(scenario.repository, scenario.get_classroom())
    training_ticks = experiment.scales[0].quantize_values(experiment.get_samples().matrix[:, 0])
    for phase in Phase:
        scenario.advance_phase(phase)
        student_text, projector_text = request_pages(scenario)
        assert decode_x_ticks(student_text) or phase == Phase.JOIN
        for text in student_text, projector_text:
            for ticks in decode_x_ticks(text):
                np.testing.assert_array_equal(np.sort(ticks), np.sort(training_ticks))
            assert OWNER_KEY not in text
            assert ("Well D" in text) == (phase == Phase.BLIND)
        assert "Bottom" not in student_text
        assert ("Bottom" in projector_text) == (phase == Phase.JOIN)


def test_other_trees_and_held_out_scores_are_not_sent_before_the_reveal(scenario):
    classroom = scenario.get_classroom()
    trees = get_reference_trees(load_experiment(scenario.repository, classroom), classroom)
    secrets = "secret-reason", encode_evaluated_tree(trees.cart)["threshold"]
    secrets += (encode_tree_thresholds(scenario, "x12.345_o_o"),)
    for phase in Phase.JOIN, Phase.CUTOFFS:
        scenario.advance_phase(phase)
        text = "".join(request_pages(scenario))
        assert not any(secret in text for secret in (*secrets, "12.345"))
        entry = scenario.list_students()[0].entry
        expected_scores = {format_percent(entry.training_score)} if entry else set()
        assert set(re.findall(r"\d+\.\d%", text)) == expected_scores
    scenario.advance_phase(Phase.REVEAL)
    student_text, _ = request_pages(scenario)
    assert all(secret in student_text for secret in secrets)


def test_an_uploaded_field_is_reachable_only_through_its_classroom(app):
    owner = PageClient(app, OWNER_KEY)
    content = owner.http.get("/samples/teaching.csv").data.replace(b"Marl", b"Private rock")
    field_key = owner.http.post("/upload/wells?name=a.csv", data=content).json["field"]
    owner.request_finished_page(f"/wells?field={field_key}")
    scenario = ClassroomScenario(app, f"field={field_key}")
    assert "Private rock" not in scenario.ada.request_page(f"/?field={field_key}")
    owner.request_page(f"/wells?field={field_key}", {"type": "delete_field"})
    assert field_key not in owner.request_page("/class")
    for phase in Phase:
        scenario.advance_phase(phase)
    text = scenario.ada.request_page(scenario.student_url)
    assert "Private rock" in text
    assert "no blind well" in text
    assert field_key not in text


def test_a_real_field_is_closed_to_others_until_its_class_is_revealed(app, real_wells_directory):
    scenario = ClassroomScenario(app, "field=troll-area")
    title = FORCE_FIELDS["troll-area"].title
    urls = [f"{path}?v=1&field=troll-area" for path in ("/", "/learn/2", "/wells")]
    urls.append(f"/?v=1&field={title}")
    for phase in Phase.JOIN, Phase.CUTOFFS, Phase.REVEAL:
        scenario.advance_phase(phase)
        is_closed = phase < Phase.REVEAL
        for url in urls:
            assert ("is closed until" in scenario.ada.request_page(url)) == is_closed, url
        response = scenario.ada.http.get("/export/csv?field=troll-area")
        assert response.status_code == (422 if is_closed else 200)
        assert "is closed until" not in scenario.instructor.request_page(urls[0])


def test_the_default_field_is_random_geology_whose_seed_is_never_stored_or_sent(app, monkeypatch):
    seed = 2**127 + 123456789
    monkeypatch.setattr("secrets.randbits", {128: seed}.get)
    scenario = ClassroomScenario(app, query="")
    assert scenario.get_classroom().source_field_key == "random-geology"
    field = load_experiment(scenario.repository, scenario.get_classroom()).field
    expected_table = load_field("random-geology", seed).wells[0].table
    np.testing.assert_array_equal(field.wells[0].table["GR"], expected_table["GR"])
    assert str(seed) not in repr(vars(field))
    for phase in Phase:
        scenario.advance_phase(phase)
        assert str(seed) not in "".join(
            [*request_pages(scenario), scenario.send_instructor_actions()]
        )
