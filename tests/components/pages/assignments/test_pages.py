import io
import json
import re

import pytest

from components.common.formatting import format_percent
from components.crossplot.viewer import create_sample_fragments
from components.pages.learn.questions import create_lesson_question, list_lesson_titles
from components.server.uploads import MAX_ROSTER_JSON_BYTES
from core.assignments.fields import get_lesson_seed, load_experiment
from core.fields import load_field
from data.storage.uploads import Upload, create_upload
from data.writers.csv import iterate_field_csv
from tests.helpers.assignments import HomeworkScenario, find_best_cutoffs
from tests.helpers.client import PageClient
from tests.helpers.paths import PROJECT_ROOT
from tests.helpers.server import OWNER_KEY

SUBMIT = {"type": "submit_attempt"}


def load_experiments(scenario, *, is_depth_part=False):
    assignment = scenario.repository.get_assignment(scenario.code)
    return [
        load_experiment(scenario.repository, assignment, enrolment, is_depth_part=is_depth_part)
        for enrolment in scenario.list_enrolments()
    ]


def get_progress(scenario):
    return scenario.repository.list_progress(scenario.repository.get_assignment(scenario.code))[0][
        1
    ]


def test_each_student_has_their_own_field_whose_seed_and_held_out_wells_stay_secret(scenario):
    first, second = load_experiments(scenario)
    assert find_best_cutoffs(first) != find_best_cutoffs(second)
    enrolment = scenario.list_enrolments()[0]
    for part_key in "round-2", "depth", "lesson-1":
        text = scenario.student.request_page(f"{scenario.student_url}?part={part_key}&seed=1")
        for secret in enrolment.seed, enrolment.token, '"validation":', '"blind":', "CART: ":
            assert str(secret) not in text
    assert str(enrolment.seed) not in scenario.instructor.request_page(
        f"{scenario.console_url}?student={enrolment.id}"
    )


def test_an_attempt_resumes_on_another_device_and_reaches_the_instructor(scenario):
    experiment, enrolment = load_experiments(scenario)[0], scenario.list_enrolments()[0]
    cutoffs = find_best_cutoffs(experiment)
    url = f"{scenario.student_url}?part=round-2&cutoffs={cutoffs}&reason=clean+sand"
    expected_score = experiment.get_optimal_tree().tree.compute_score("validation")
    assert f"Validation: {format_percent(expected_score)}" in scenario.student.request_page(
        url, SUBMIT
    )
    phone = scenario.sign_in(enrolment.personal_code)
    assert "part=depth" in phone.url
    phone.send_actions({"type": "open_part", "part_key": "round-2"})
    assert f"cutoffs={cutoffs}" in phone.url
    review = scenario.send_console_actions({"type": "open_student", "enrolment_id": enrolment.id})
    assert "clean sand" in review
    assert get_progress(scenario).parts[0].counted_attempt.receipt in review


def test_the_depth_part_shows_and_marks_another_field_than_the_rounds(scenario):
    rounds = load_experiments(scenario)[0]
    depth = load_experiments(scenario, is_depth_part=True)[0]
    assert find_best_cutoffs(depth) != find_best_cutoffs(rounds)
    round_key, depth_key = (
        create_sample_fragments(experiment)["training.samples"].key
        for experiment in (rounds, depth)
    )
    open_depth, open_round = (
        {"type": "open_part", "part_key": key} for key in ("depth", "round-2")
    )
    student, url = scenario.student, scenario.student_url
    for text in student.send_actions(open_depth), student.request_page(f"{url}?part=depth"):
        assert (round_key in text, depth_key in text) == (False, True)
    text = student.send_actions(open_round)
    assert (round_key in text, depth_key in text) == (True, False)
    set_depth, set_reasoning = (
        {"type": "set_depth", "value": 4},
        {"type": "set_reasoning", "value": "peak"},
    )
    student.send_actions(open_depth, set_depth, set_reasoning, SUBMIT)
    expected_score = depth.get_cart_tree(4).compute_score("blind")
    assert get_progress(scenario).parts[1].counted_attempt.score == pytest.approx(expected_score)


def test_two_clicks_on_create_in_one_request_create_one_assignment(scenario):
    create = {"type": "create_assignment"}
    scenario.instructor.request_page("/homework?due=2099-01-01", create, create)
    assert len(scenario.repository.list_assignments()) == 2  # with the scenario's own


def test_the_blind_well_scores_one_depth_only(scenario):
    url = f"{scenario.student_url}?part=depth&reason=peak"
    assert "Depth 4 on the blind well" in scenario.student.request_page(f"{url}&depth=4", SUBMIT)
    text = scenario.student.request_page(f"{url}&depth=5", SUBMIT)
    assert "no attempts left" in text
    assert "Depth 5 on the blind well" not in text


@pytest.mark.parametrize(("is_correct", "expected_points"), [(True, 2), (False, 0)])
def test_a_question_is_marked_on_the_practice_field(scenario, is_correct, expected_points):
    assignment = scenario.repository.get_assignment(scenario.code)
    seed = get_lesson_seed(assignment, scenario.list_enrolments()[0])
    question = create_lesson_question(1, load_field("random-geology", seed))
    answer = next(o for o in question.options if (o in question.correct_options) == is_correct)
    text = scenario.student.request_page(
        f"{scenario.student_url}?part=lesson-1", {"type": "choose_answer", "value": answer}, SUBMIT
    )
    assert f"field=random-geology&seed={seed}" in text
    assert get_progress(scenario).parts[2].points == expected_points


@pytest.mark.parametrize("number", list_lesson_titles())
def test_every_lesson_has_a_question_on_a_random_geology(number):
    question = create_lesson_question(number, load_field("random-geology", number))
    assert question.text.endswith("?")
    assert set() < set(question.correct_options) <= set(question.options)


def test_nothing_of_the_field_is_sent_before_the_opening(app):
    scenario = HomeworkScenario(app, "opens=2098-01-01+09:00&zone=Asia/Tokyo")
    text = scenario.student.request_page(f"{scenario.student_url}?part=round-2&reason=why", SUBMIT)
    assert "opens on Wed 1 Jan 2098, 09:00 JST (Asia/Tokyo)" in text
    assert "ticks" not in text
    assert get_progress(scenario).submitted_part_count == 0


def test_without_a_roster_a_student_enrols_with_their_id(app):
    scenario = HomeworkScenario(app, "students=open")
    text = scenario.open_student_page().send_actions(
        {"type": "set_text", "value": "0042", "name": "roster-id"},
        {"type": "set_text", "value": "Three", "name": "full-name"},
        {"type": "enrol_student"},
    )
    enrolment = scenario.list_enrolments()[2]
    assert (enrolment.roster_id, enrolment.name) == ("0042", "Three")
    assert enrolment.personal_code[:5] in text


def test_an_uploaded_field_is_copied_for_all_students(app):
    content = "".join(iterate_field_csv(load_field("teaching"))).encode()
    upload = create_upload()
    upload.add_file("wells.csv", io.BytesIO(content), len(content))
    upload.load_field()
    client = PageClient(app, OWNER_KEY)
    url = f"/homework?due=2099-01-01&field={upload.key}"
    assert "needs a blind well" in client.request_page(url, {"type": "create_assignment"})
    upload.update_overrides(well_roles={"Well D": "blind"})
    scenario = HomeworkScenario(app, f"field={upload.key}&y=NPHI")
    Upload(upload.key).delete()
    first, second = load_experiments(scenario)
    assert (first.logs, first.field) == (("GR", "NPHI"), second.field)
    url = f"{scenario.student_url}?part=round-2&reason=why"
    assert "Validation: " in scenario.student.request_page(url, SUBMIT)


@pytest.mark.parametrize(
    ("query", "expected_message"),
    [
        ("", "Give the time at which"),
        ("due=2001-01-01", "has already passed"),
        ("due=2099-01-01&opens=2099-02-01", "must be after the opening time"),
        ("due=2099-01-01&parts=lesson-99", "no part called lesson-99"),
        ("due=2099-01-01&field=teaching", "is public"),
    ],
)
def test_an_invalid_form_creates_nothing(scenario, query, expected_message):
    text = scenario.instructor.request_page(f"/homework?{query}", {"type": "create_assignment"})
    assert expected_message in text
    assert len(scenario.repository.list_assignments()) == 1


def test_clearing_every_part_survives_in_the_url_and_is_refused(scenario):
    clear = {"type": "set_part_included", "value": False, "part_key": "depth"}
    scenario.instructor.request_page("/homework?due=2099-01-01&parts=depth", clear)
    assert "at least one part" in scenario.instructor.send_actions({"type": "create_assignment"})


def test_a_roster_that_the_browser_would_not_send_is_refused_with_advice(scenario):
    source = (PROJECT_ROOT / "assets/js/transport.js").read_text()
    max_action_bytes = int(re.search(r"MAX_ACTION_BYTES = ([\d_]+)", source)[1])
    envelope = json.dumps({"type": "add_roster", "value": None})
    assert MAX_ROSTER_JSON_BYTES + len(envelope) <= max_action_bytes
    lines = [f"{index:030}@students.example.org,{'Name ' * 6}" for index in range(500)]
    post = scenario.instructor.http.post
    assert "two halves" in post("/upload/roster", data="\n".join(lines)).text
    assert len(post("/upload/roster", data="\n".join(lines[:250])).json["entries"]) == 250
