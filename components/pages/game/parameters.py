"""The URL parameters of the rounds."""

from typing import Annotated

from pydantic import Field

from components.crossplot.parameters import CrossplotParameters, DepthOption
from components.framework.query_parameters import CommaSeparated, UrlName
from core.game.rounds import ROUNDS

RoundNumber = Annotated[int, Field(ge=1, le=len(ROUNDS))]


class RoundParameters(CrossplotParameters):
    """The current round and its progress, and the rounds that were passed."""

    round_number: Annotated[RoundNumber, UrlName("round")] = 1
    is_scored: Annotated[bool, UrlName("scored")] = False
    show_hint: Annotated[bool, UrlName("hint")] = False
    # The depth option at which the blind wells were opened. None means that they are closed.
    chosen_depth: Annotated[DepthOption | None, UrlName("chosen")] = None
    passed_rounds: Annotated[tuple[RoundNumber, ...], CommaSeparated, UrlName("passed")] = ()

    def format_round_query(self) -> str:
        """Return a query that opens the rounds, and is empty at the start of the game."""
        return self.format_query(("round_number",)) if self.format_query() else ""
