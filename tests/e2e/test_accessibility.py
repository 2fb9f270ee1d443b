"""Every page passes axe-core, fits its viewport, and has large enough touch targets."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers.browser import (
    click_button,
    expand_details,
    open_step,
    upload_files,
    wait_for_lesson,
    wait_until_idle,
)
from tests.helpers.classroom_browser import confirm_phase_change, join_classroom, submit_entry

VIEWPORT_WIDTHS = (390, 820, 1920, 1366)
FIND_LAYOUT_ERRORS = """() => {
    const errors = [], root = document.documentElement;
    if (root.scrollWidth > root.clientWidth) errors.push("the page overflows horizontally");
    const selector = ".button, .handle, .upload, select, summary, nav a, input:not([type=file])";
    for (const target of document.querySelectorAll(selector)) {
        const box = ((target.type === "checkbox" && target.closest("label")) || target)
            .getBoundingClientRect();
        // Targets on a plot stay smaller on a phone, or they would cover each other.
        const minimum = innerWidth <= 720 && !target.closest(".area") ? 44 : 24;
        if (target.checkVisibility() && Math.min(box.width, box.height) < minimum - 0.1) {
            errors.push(`target is under ${minimum} pixels: ${target.outerHTML.slice(0, 90)}`);
        }
    }
    for (const card of document.querySelectorAll(".card")) {
        if (card.scrollWidth > card.clientWidth + 1) {
            errors.push(`card overflows: ${card.innerText}`);
        }
    }
    return errors;
}"""
ARE_PLOTS_RESIZED = """() => [...document.querySelectorAll(".plot")].every(
    (plot) => !plot.layout || Math.abs(plot.layout.width - plot.parentNode.clientWidth) < 1.5)"""


def assert_accessible(page):
    expand_details(page)
    for width in VIEWPORT_WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(ARE_PLOTS_RESIZED)
        assert page.evaluate(FIND_LAYOUT_ERRORS) == [], f"at width {width}"
    serious_violations = [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious_violations == []


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/?round=3&scored=1",
        "/?round=4",
        "/?round=4&chosen=6",
        "/?v=1",
        "/?scored=1&panel=tracks&blind=1",
        "/?scored=1&depth=21&side=cart&box=ynynyn",
        "/wells",
        "/wells?field=teaching",
        "/class",
        "/join",
        "/learn/glossary",
    ],
)
def test_page_is_accessible(open_page, path):
    assert_accessible(open_page(path, is_owner=True))


@pytest.mark.parametrize("lesson_number", range(1, 10))
def test_lesson_is_accessible(open_page, lesson_number):
    page = open_page(f"/learn/{lesson_number}")
    wait_for_lesson(page)
    assert_accessible(page)


def test_upload_with_long_names_is_accessible(open_page):
    page = open_page("/wells", is_owner=True)
    content = page.request.get("/samples/teaching.csv").body()
    for name in b"Well ", b"Shaly sand", b"Marl":
        content = content.replace(name, name + b" of the Upper Cretaceous Shetland Group ")
    content = content.replace(b"PHIE", b"LONG_MNEMONIC_" * 3)
    upload_files(page, {"a very long file name " * 4 + ".csv": content})
    play_link = page.get_by_role("link", name="Play on these wells")
    expect(play_link).to_be_visible()
    for step in "Files", "Wells", "Curves", "Model", "Export":
        open_step(page, step)
        assert_accessible(page)
    play_link.click()
    click_button(page, "Score")
    assert_accessible(page)


def test_classroom_pages_are_accessible_in_every_phase(open_page):
    instructor = open_page("/class", is_owner=True)
    instructor.get_by_role("button", name="Create the class").click()
    class_code = instructor.get_by_test_id("class-code").inner_text()
    student = join_classroom(open_page("/join"), class_code, "W" * 30)
    projector = open_page(f"{instructor.url}/projector", is_owner=True)

    def check_phase(phase):
        for page in student, projector, instructor:
            expect(page.locator("[aria-current=step]")).to_have_text(phase)
            if page is student and phase == "Cutoffs":
                submit_entry(student, "Because. " * 20)
            wait_until_idle(page)
            assert_accessible(page)

    check_phase("Join")
    click_button(instructor, "Start")
    check_phase("Cutoffs")
    for button_name, phase in [
        ("Close the", "Reveal"),
        ("Go on to", "Depth"),
        ("Open the blind", "Blind well"),
    ]:
        confirm_phase_change(instructor, button_name)
        check_phase(phase)
