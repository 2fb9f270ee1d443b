"""The projector with a full class, and the console's confirmations."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from core.classroom.models import MAX_STUDENTS, Phase
from core.classroom.repository import ClassroomRepository
from tests.helpers.browser import click_button, wait_until_idle
from tests.helpers.classroom_browser import create_classroom
from tests.helpers.classroom_seeding import add_entries

FIND_OVERFLOW = """() => [...document.querySelectorAll('html, .card, .podium-step, .ranking td')]
    .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.className + ' ' + e.textContent.slice(0, 30))"""


@pytest.fixture
def instructor(private_server, open_page):
    return open_page("/class", is_owner=True, server_url=private_server.url)


@pytest.fixture
def code(instructor):
    return create_classroom(instructor)


@pytest.fixture
def repository(code, private_server):
    url = f"sqlite:///{private_server.environment['CUTOFFS_HOME']}/classes.db"
    with closing(ClassroomRepository(url)) as repository:
        yield repository


def check_projector_fits(page, expected_text):
    expect(page.get_by_text(expected_text).first).to_be_visible()
    for width, height in (1280, 720), (1024, 768):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"() => !({FIND_OVERFLOW})().length")


def test_the_projector_fits_with_a_full_class_and_never_shows_the_console(
    instructor, code, repository
):
    instructor.goto("about:blank")
    repository.advance_phase(code, Phase.CUTOFFS)
    add_entries(repository, repository.get_classroom(code), MAX_STUDENTS)
    projector = instructor
    projector.emulate_media(reduced_motion="reduce")
    projector.goto(f"/class/{code}/projector")
    check_projector_fits(projector, "500 of 500 submitted")
    repository.advance_phase(code, Phase.REVEAL)
    check_projector_fits(projector, "of 500 entries beat CART")
    repository.set_projected_student(code, 1)
    check_projector_fits(projector, "mmm")
    repository.advance_phase(code, Phase.DEPTH)
    check_projector_fits(projector, "0 of 500 have chosen")
    repository.advance_phase(code, Phase.BLIND)
    check_projector_fits(projector, "Moved")
    repository.delete_classroom(code)
    expect(projector.get_by_text("This class has been deleted")).to_be_visible()
    expect(projector.get_by_role("link")).to_have_count(0)


def test_a_double_click_or_a_second_enter_confirms_nothing(instructor, code, repository):
    repository.add_student(code, "a", "Ada")
    click_button(instructor, "Start the round")
    click_button(instructor, "Edit Ada")
    for name, cancel_name in (
        ("Remove", "Keep this player"),
        ("Delete the class", "Keep it"),
        ("Close the round and reveal", "Not yet"),
    ):
        button = instructor.get_by_role("button", name=name, exact=True)
        cancel_button = instructor.get_by_role("button", name=cancel_name)
        button.dblclick(delay=100)
        wait_until_idle(instructor)
        cancel_button.press("Enter")
        button.press("Enter")
        expect(cancel_button).to_be_focused()
        instructor.keyboard.press("Enter")
        expect(button).to_be_visible()
    assert repository.get_classroom(code).phase == Phase.CUTOFFS
    assert [student.name for student in repository.list_students(code)] == ["Ada"]
