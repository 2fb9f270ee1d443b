import re
from base64 import b64decode

import numpy as np
import pytest

from components.crossplot.payloads import MAX_DRAWN_SAMPLES, encode_groups, encode_points
from components.crossplot.point_display_state import PointDisplayState
from components.framework.actions import create_action
from core.fields import load_field
from core.modeling.experiment import Experiment
from tests.helpers.client import PageClient

PLAY_URL = "/?v=2"
WELLS_URL = "/wells?field=teaching"
HIDDEN_NOTE = "Hidden points still count in every score."

parametrize_pages = pytest.mark.parametrize("url", [PLAY_URL, WELLS_URL])


def list_legend_names(text):
    """Return the name in each legend button's action, which two of its attributes hold."""
    names = re.findall(r'toggle_group\\", \\"name\\": \\"([^"]*)\\"', text)
    return list(dict.fromkeys(names))


def test_groups_are_subsampled_and_shuffled_as_their_points_are():
    field, indices = load_field("teaching"), np.arange(MAX_DRAWN_SAMPLES + 9) % 5
    scales = Experiment(field, ("GR", "RHOB")).scales
    points = encode_points(np.ones((len(indices), 2)), indices, scales)
    groups = np.frombuffer(b64decode(encode_groups(field.facies, indices)["indices"]), "<u2")
    assert groups.tolist() == list(b64decode(points["facies"]))


@pytest.mark.parametrize(
    ("url", "expected_letters"),
    [
        (f"{PLAY_URL}&points=validation", "AB"),
        (f"{PLAY_URL}&points=validation&scored=1", "C"),
        (WELLS_URL, "ABC"),
        (f"{WELLS_URL}&blind=1", "ABCD"),
    ],
)
def test_colouring_by_well_sends_only_revealed_wells(app, url, expected_letters):
    text = PageClient(app).request_page(f"{url}&colour=WELL")
    expected = [f"Well {letter}" for letter in expected_letters]
    assert list_legend_names(text) == expected
    assert re.findall(r'"name": "(Well .)", "colour"', text) == expected


@parametrize_pages
def test_hiding_is_in_the_url_and_changes_no_score(app, url):
    client = PageClient(app)
    before = client.request_page(f"{url}&scored=1")
    after = client.send_actions(create_action(PointDisplayState.toggle_group, name="Shale"))
    assert "hide=Shale" in client.url
    assert (HIDDEN_NOTE in before, HIDDEN_NOTE in after) == (False, True)
    scores = re.findall(r"\d+\.\d%", before)
    assert scores
    assert re.findall(r"\d+\.\d%", after) == scores


@parametrize_pages
@pytest.mark.parametrize("column", ["ZONE", "GR", "VSH_GR"])
def test_a_new_colour_column_shows_all_of_its_groups(app, url, column):
    client = PageClient(app)
    action = create_action(PointDisplayState.set_colour_column, column)
    names = list_legend_names(client.request_page(f"{url}&hide=Shale", action))
    assert len(names) > 1
    assert "Shale" not in names
    assert f"colour={column}" in client.url
    assert "hide" not in client.url


@pytest.mark.parametrize(("url", "notice"), [(PLAY_URL, "colour"), (WELLS_URL, "lack XYZ")])
def test_an_unknown_colour_column_is_reset_or_refused_with_a_notice(app, url, notice):
    client = PageClient(app)
    assert re.search(f'"notices".*{notice}', client.request_page(f"{url}&colour=XYZ"))
    assert "colour" not in client.url
    text = client.send_actions(create_action(PointDisplayState.set_colour_column, "XYZ"))
    assert "has no XYZ to colour the points by" in text


@parametrize_pages
@pytest.mark.parametrize(
    ("query", "has_lines"),
    [("x=NPHI", True), ("x=RHOB&y=NPHI", True), ("x=NPHI&lines=0", False), ("x=GR", False)],
)
def test_lithology_lines_come_with_their_assumptions(app, url, query, has_lines):
    text = PageClient(app).request_page(f"{url}&{query}")
    assert ('["Dolomite", [[' in text, "limestone-calibrated" in text) == (has_lines, has_lines)


def test_a_hidden_name_with_markup_and_commas_survives_the_url(app):
    client, name = PageClient(app), "<b>Grès, 5%2C</b> & co"
    toggle = create_action(PointDisplayState.toggle_group, name=name)
    client.request_page(PLAY_URL, toggle)
    assert f'"hidden": ["{name}"]' in client.request_page()
    assert '"hidden": []' in client.send_actions(toggle)


@pytest.mark.parametrize(("query", "expected"), [("", False), ("&colour=WELL", True)])
def test_tracks_get_a_facies_legend_when_the_points_have_another(app, query, expected):
    text = PageClient(app).request_page(WELLS_URL + query)
    assert bool(re.search("On the tracks:.*Shale", text)) == expected
