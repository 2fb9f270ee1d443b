"""The colours of the crossplot's points, its legend and its lithology lines."""

from playwright.sync_api import expect

from tests.helpers.browser import click_button, locate_score, wait_until_idle

# Whether any opaque pixel of the points' canvas is within 6 levels of `rgb`.
HAS_COLOUR = """([rgb, expected]) => {
    const canvas = document.querySelector("[data-side=you] canvas.points");
    if (!canvas) return false;
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return expected === data.some((alpha, index) => index % 4 === 3 && alpha > 200 &&
        rgb.every((value, channel) => Math.abs(data[index - 3 + channel] - value) < 6));
}"""
LIMESTONE_RGB, SECOND_WELL_RGB = [0x56, 0xB4, 0xE9], [0xE6, 0x9F, 0x00]


def wait_for_colour(page, rgb, *, is_drawn):
    page.wait_for_function(HAS_COLOUR, arg=[rgb, is_drawn], polling=100)


def test_the_legend_hides_and_shows_points_by_keyboard(open_page):
    page = open_page()
    wait_for_colour(page, LIMESTONE_RGB, is_drawn=True)
    score = locate_score(page, "you-training").inner_text()
    entry = page.get_by_role("group", name="Legend").get_by_role("button", name="Limestone")
    entry.press("Enter")
    wait_for_colour(page, LIMESTONE_RGB, is_drawn=False)
    expect(entry).to_have_attribute("aria-pressed", "false")
    expect(entry).to_be_focused()
    expect(locate_score(page, "you-training")).to_have_text(score)
    page.keyboard.press("Space")
    wait_for_colour(page, LIMESTONE_RGB, is_drawn=True)


def test_colours_of_free_play_do_not_reach_the_rounds(open_page):
    page = open_page()
    page.get_by_label("Colour", exact=True).last.select_option("WELL")
    wait_for_colour(page, SECOND_WELL_RGB, is_drawn=True)
    wait_for_colour(page, LIMESTONE_RGB, is_drawn=False)
    page.get_by_role("link", name="Play the rounds").click()
    wait_for_colour(page, LIMESTONE_RGB, is_drawn=True)
    expect(page.locator(".legend-entry")).to_have_count(0)


def test_the_rounds_do_not_fetch_the_display_modules(open_page):
    page = open_page("/")
    wait_for_colour(page, LIMESTONE_RGB, is_drawn=True)
    urls = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name).join()")
    assert ("paint.js" in urls, "point_display.js" in urls) == (True, False)


def test_lithology_lines_follow_swapped_axes_and_their_checkbox(open_page):
    page = open_page("/?v=1&x=NPHI")
    lines = page.locator("[data-lithology] .name")
    expect(lines).to_have_text(["Sandstone", "Limestone", "Dolomite"])
    click_button(page, "Swap axes")
    expect(lines).to_have_count(3)
    page.get_by_role("checkbox", name="Lithology lines").uncheck()
    wait_until_idle(page)
    expect(lines).to_have_count(0)
