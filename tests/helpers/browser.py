"""Launch Chromium, and operate and read Cutoffs' pages, for tests and benchmarks."""

import re

from start import find_browser

OFFLINE_ARGUMENTS = ("--disable-background-networking", "--disable-component-update")
# A percentage is displayed with one decimal; the excess allows for floating-point error.
PERCENTAGE_TOLERANCE = 0.05001


def launch_browser(playwright, *arguments):
    return playwright.chromium.launch(
        executable_path=find_browser(), args=[*OFFLINE_ARGUMENTS, *arguments]
    )


def wait_until_idle(page):
    """Wait until the server has responded to every action that `page` has queued."""
    page.locator("body[data-transport=idle]").wait_for()


def wait_for_lesson(page, timeout=None):
    """Wait for a lesson's text, which is rendered once its background job has finished."""
    page.locator("#text p").first.wait_for(timeout=timeout)


def expand_details(page):
    page.evaluate(
        "document.querySelectorAll('details').forEach((details) => (details.open = true))"
    )


def click_button(page, name):
    page.mouse.move(0, 0)  # two quick clicks without a move between them are a double click
    page.get_by_role("button", name=name).first.click()
    wait_until_idle(page)


def open_step(page, name):
    """Open the step of the Wells page whose title starts with `name`."""
    page.get_by_label("Steps").get_by_role("link", name=name).click()
    wait_until_idle(page)


def enter_value(page, label, value):
    page.get_by_label(label, exact=True).fill(str(value))
    page.keyboard.press("Enter")
    wait_until_idle(page)


def set_slider(page, label, value):
    page.get_by_role("slider", name=label).fill(str(value))
    wait_until_idle(page)


def get_center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_handle(page, handle, offset_x, offset_y, *, release=True):
    """Drag `handle` by pixel offsets, which increase rightwards and downwards."""
    x, y = get_center(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + offset_x, y + offset_y, steps=4)
    if release:
        page.mouse.up()
        wait_until_idle(page)


def upload_files(page, contents_by_name, label="Drop"):
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": content}
        for name, content in contents_by_name.items()
    ]
    page.locator("label.upload", has_text=label).locator("input").set_input_files(files)


def download_file(page, button_name):
    """Click a download button and return the file's bytes."""
    with page.expect_download() as download:
        page.get_by_role("button", name=button_name).click()
    return download.value.path().read_bytes()


def locate_score(page, name):
    return page.get_by_test_id(f"score-{name}")


def locate_cutoff(page, number):
    """Return the handle of the cutoff that the page labels `number`, counting from 1."""
    return page.get_by_role("slider", name=f"Cutoff {number}:")


def read_thresholds(page):
    """Return the threshold of every cutoff handle, in document order."""
    locate_cutoff(page, 1).wait_for()
    handles = page.get_by_role("slider", name=re.compile("^Cutoff")).all()
    return [float(handle.get_attribute("aria-valuenow")) for handle in handles]


def read_number(locator):
    """Return the first number in the element's text."""
    text = locator.inner_text().replace(",", "").replace("−", "-")
    return float(re.search(r"-?[\d.]+", text)[0])


def assert_percentage(locator, expected_fraction):
    """Assert that the element displays `expected_fraction` as a percentage with one decimal."""
    actual, expected = read_number(locator), 100 * expected_fraction
    assert abs(actual - expected) <= PERCENTAGE_TOLERANCE, f"{actual}% is not {expected}%"
