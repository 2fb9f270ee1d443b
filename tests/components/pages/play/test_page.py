from io import BytesIO
from urllib.parse import urlsplit

import pytest

from components.common.formatting import format_percent
from components.framework.actions import create_action
from components.pages.play.state import PlayState
from core.fields import load_field
from core.modeling.experiment import Experiment
from data.storage.uploads import create_upload
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY
from tests.helpers.small_fields import THREE_WELLS


def test_nothing_of_cart_or_the_validation_well_is_sent_before_scoring(app):
    client = PageClient(app)
    before = client.request_page("/?side=cart&points=validation&depth=5&pick=1900")
    after = client.send_actions(create_action(PlayState.reveal_scores))
    cart_tree = Experiment(load_field("teaching"), ("GR", "RHOB")).get_cart_tree(5)
    for secret in (
        '"id": "validation"',
        format_percent(cart_tree.compute_score("validation")),
        str(cart_tree.tree.splits.threshold[0]),
    ):
        assert (secret in before, secret in after) == (False, True)


def test_the_best_layout_cannot_be_shown_before_an_attempt(app):
    client, button = PageClient(app), "Show the best possible cutoffs"
    assert button not in client.request_page("/?v=1")
    assert button in client.send_actions(create_action(PlayState.reveal_scores))
    assert button in client.send_actions(create_action(PlayState.hide_scores))


def test_a_tree_that_only_equals_the_baseline_is_named(app):
    client, warning = PageClient(app), "not beat the baseline"
    assert f"Your tree and CART's tree do {warning}" in client.request_page("/?cutoffs=o&scored=1")
    assert warning not in client.request_page("/?cutoffs=x77_o_o&scored=1")


def test_the_blind_wells_score_the_selected_tree_only_once_opened(app):
    experiment, client = Experiment(load_field("teaching"), ("GR", "RHOB")), PageClient(app)
    expected = (
        f"Blind accuracy: {format_percent(experiment.get_cart_tree(6).compute_score('blind'))}"
    )
    assert "Blind accuracy" not in client.request_page("/?scored=1&side=cart&depth=6")
    assert expected in client.request_page("/?scored=1&side=cart&depth=6&blind=1")


@pytest.mark.parametrize(
    ("query", "count_word", "count"), [("", "seven", 7), ("&scored=1", "eight", 8)]
)
def test_the_facies_count_matches_a_legend_of_revealed_wells(
    app, real_wells_directory, query, count_word, count
):
    field = load_field("johan-sverdrup")
    text = PageClient(app).request_page(f"/?field=johan-sverdrup{query}")
    labelled_names = [
        facies.name for facies in field.facies if f'"{facies.name}"], "className": "facies"' in text
    ]
    assert (len(field.facies), len(labelled_names)) == (9, count)
    assert f"cannot name {count_word} " in text


@pytest.fixture
def three_well_key(app):
    """The key of an upload whose validation well C has no NPHI."""
    upload, content = create_upload(), THREE_WELLS.encode()
    upload.add_file("wells.csv", BytesIO(content), len(content))
    upload.update_overrides(well_roles={"B": "validation", "C": "validation"})
    return upload.key


def test_a_log_that_a_validation_well_lacks_is_refused_by_the_wells_name(app, three_well_key):
    client, url = PageClient(app, OWNER_KEY), f"/?field={three_well_key}&scored=1"
    assert "C has no NPHI" not in client.request_page(url)
    assert "C has no NPHI" in client.request_page(f"{url}&extra=NPHI")
    assert "NPHI" not in client.url


@pytest.mark.parametrize("path", ["/?scored=1&", "/?round=2&"])
def test_a_facies_that_only_a_blind_well_has_is_not_sent(app, path):
    owner = PageClient(app, OWNER_KEY)
    rows = owner.http.get("/samples/teaching.csv").text.splitlines()
    rows = [row.replace("Coal", "Halite") if "Well D" in row else row for row in rows]
    upload, content = create_upload(), "\n".join(rows).encode()
    upload.add_file("wells.csv", BytesIO(content), len(content))
    upload.update_overrides(well_roles={"Well D": "blind"})
    assert "Halite" in [facies.name for facies in load_field(upload.key, is_owner=True).facies]
    text = owner.request_finished_page(f"{path}field={upload.key}")
    assert ("Coal" in text, "Halite" in text) == (True, False)


def test_a_link_with_a_seed_for_a_real_field_can_export(app, three_well_key):
    client = PageClient(app, OWNER_KEY)
    client.request_page(f"/?v=1&field={three_well_key}&seed=3")
    assert client.http.get(f"/export/text?{urlsplit(client.url).query}").status_code == 200
    client.request_page("/?v=1&seed=3")
    assert "seed=3" in client.url
