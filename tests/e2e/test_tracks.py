"""The highlight on the depth tracks, and the confusion matrix on a phone."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import expand_details
from tests.helpers.teaching_samples import WELL_TABLES

SCORED_URL = "/?v=1&cutoffs=x66_y2.443_o_o_y2.41_o_o&scored=1&pick=0"
MEASURE_HIGHLIGHT = r"""(path) => [...path.getAttribute("d").matchAll(/v([\d.e-]+)h/g)]
    .reduce((sum, match) => sum + Number(match[1]), 0)"""
FIND_CLIPPED_CELLS = """(table) => [...table.querySelectorAll("tbody td")].filter((cell) => {
    const [box, frame] = [cell, table.parentNode].map((element) => element.getBoundingClientRect());
    return box.right > frame.right + 1 || cell.scrollWidth > cell.clientWidth + 1;
}).map((cell) => cell.innerText)"""


def test_a_selected_box_lights_its_own_share_of_the_well(open_page):
    page = open_page(f"{SCORED_URL}&box=yy")
    table = WELL_TABLES[2]
    is_in_box = (table["GR"] <= 66) & (table["RHOB"] <= 2.443)
    expect(page.locator(".tracks-caption")).to_have_text(
        f"Blue marks the {is_in_box.sum()} samples that fall in your box."
    )
    lit_fraction = page.locator(".bands path").last.evaluate(MEASURE_HIGHLIGHT)
    assert lit_fraction == pytest.approx(is_in_box.mean(), rel=0.02)


def test_a_hovered_box_lights_its_depths(open_page):
    page = open_page(SCORED_URL)
    crossplot = page.get_by_test_id("crossplot-you")
    crossplot.scroll_into_view_if_needed()
    box = crossplot.bounding_box()
    page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.2 * box["height"])
    table = WELL_TABLES[2]
    sample_count = ((table["GR"] > 66) & (table["RHOB"] <= 2.41)).sum()
    expect(page.locator(".tracks-caption")).to_contain_text(f"the {sample_count} samples")


@pytest.mark.parametrize("width", [320, 390, 1366])
def test_no_number_of_a_confusion_matrix_is_clipped(open_page, width):
    page = open_page(f"{SCORED_URL}&depth=8", viewport_size=(width, 720))
    expand_details(page)
    tables = page.locator("table.confusion").all()
    assert [table.evaluate(FIND_CLIPPED_CELLS) for table in tables] == [[], []]
