import pytest

from components.common.formatting import format_percent
from components.framework.actions import create_action
from components.pages.game.state import RoundState
from core.fields import load_field
from core.modeling.experiment import Experiment
from tests.helpers.client import PageClient

SCORE = create_action(RoundState.reveal_scores)


@pytest.mark.parametrize(
    ("url", "expected_url", "expected_text"),
    [
        ("/", "/", "Round 1 of 4"),
        ("/?utm_source=mail", "/", "Round 1 of 4"),
        ("/?round=3&seed=2", "/?v=1&round=3&seed=2", "Round 3 of 4"),
        ("/?v=1", "/?v=1", "Play the rounds"),
        ("/?field=teaching", "/?v=1", "Play the rounds"),
        ("/?seed=0", "/?v=1", "Play the rounds"),
    ],
)
def test_a_url_opens_the_same_mode_after_a_reload(app, url, expected_url, expected_text):
    client = PageClient(app)
    assert expected_text in client.request_page(url)
    assert client.url == expected_url
    assert expected_text in client.request_page()


@pytest.mark.parametrize(
    ("url", "role", "depth"),
    [("/?round=2&side=cart", "validation", 2), ("/?round=4&depth=6", "blind", 6)],
)
def test_the_deciding_score_is_not_sent_before_scoring(app, url, role, depth):
    cart_tree = Experiment(load_field("teaching"), ("GR", "RHOB")).get_cart_tree(depth)
    secret, client = format_percent(cart_tree.compute_score(role)), PageClient(app)
    assert secret not in client.request_page(url)
    assert secret in client.send_actions(SCORE)


def test_a_pass_is_kept_in_the_next_round_and_an_edit_starts_another_try(app):
    client = PageClient(app)
    assert "You win!" in client.request_page("/?round=2&cutoffs=x62_y2.48_o_o_x99_o_o", SCORE)
    assert "You win!" not in client.send_actions(create_action(RoundState.move_cutoff, 63, ""))
    client.send_actions(create_action(RoundState.start_round, 3))
    assert client.url == "/?v=1&round=3&passed=2"


def test_a_loss_offers_a_hint_and_passes_nothing(app):
    client = PageClient(app)
    assert "Get a hint" in client.request_page("/?round=2", SCORE)
    assert "further" in client.send_actions(create_action(RoundState.retry_round, show_hint=True))
    assert client.url == "/?v=1&round=2&hint=1"


def test_a_link_cannot_bring_more_cutoffs_than_the_round_allows(app):
    client = PageClient(app)
    text = client.request_page("/?round=1&cutoffs=x62_y2.48_o_o_x99_o_o&scored=1")
    assert ("reset: cutoffs" in text, client.url) == (True, "/")


def test_the_slider_does_not_change_the_depth_that_the_blind_well_scored(app):
    client = PageClient(app)
    client.request_page("/?round=4&depth=2", SCORE)
    text = client.send_actions(create_action(RoundState.set_depth, 6), SCORE)
    assert "You: depth 2" in text
    assert "passed" not in client.url
