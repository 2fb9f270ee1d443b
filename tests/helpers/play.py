"""The Play page's state on the teaching field."""

from components.pages.play.parameters import PlayParameters
from components.pages.play.state import PlayState
from core.fields import load_field


def create_play_state(**params):
    return PlayState.from_params(PlayParameters(**params), load_field("teaching"))[0]
