"""The URL parameters of every page that has a crossplot."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from components.framework.query_parameters import CommaSeparated, QueryParameters, UrlName
from core.modeling.cutoff_layout import format_layout, parse_layout
from core.modeling.samples import DEFAULT_LOGS
from core.modeling.settings import UNLIMITED_DEPTH
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY

NodePath = Annotated[str, StringConstraints(pattern="^[yn]*$")]
Side = Literal["you", "cart"]
DepthOption = Annotated[int, Field(ge=1, le=UNLIMITED_DEPTH)]
Window = tuple[float, float, float, float]
"""The minimum and maximum of x, then of y."""


def _validate_window(window: Window) -> Window:
    for low, high in window[:2], window[2:]:
        if not 1e-9 * max(abs(low), abs(high), 1e-3) < high - low < 1e15:
            raise ValueError(f"the range from {low:g} to {high:g} must increase by a usable width.")
    return window


def _normalise_layout(text: str) -> str:
    return format_layout(parse_layout(text))


LayoutText = Annotated[str, AfterValidator(_normalise_layout)]


class FieldParameters(QueryParameters):
    """The field that a page is on."""

    field_key: Annotated[str, UrlName("field")] = "teaching"
    seed: Annotated[int, Field(ge=0, lt=2**63), UrlName("seed")] = 0

    def format_field_query(self) -> str:
        """Return a query that names the field alone, for links to other pages."""
        return FieldParameters(field_key=self.field_key, seed=self.seed).format_query()

    def format_new_field_query(self) -> str:
        """Return a query that names the random geology after this one, or the first."""
        seed = (self.seed + 1) % 2**63 if self.field_key == RANDOM_GEOLOGY_KEY else 1
        return FieldParameters(field_key=RANDOM_GEOLOGY_KEY, seed=seed).format_query()


class CrossplotParameters(FieldParameters):
    """The axes, the player's cutoffs, the selected node and the depth of CART's tree."""

    x_log: Annotated[str, UrlName("x")] = DEFAULT_LOGS[0]
    y_log: Annotated[str, UrlName("y")] = DEFAULT_LOGS[1]
    cutoffs: Annotated[LayoutText | None, UrlName("cutoffs")] = None  # None: the initial layout
    selected_side: Annotated[Side, UrlName("side")] = "you"
    selected_path: Annotated[NodePath, UrlName("box")] = ""
    zoom: Annotated[
        Annotated[Window, CommaSeparated, AfterValidator(_validate_window)] | None, UrlName("zoom")
    ] = None
    depth: Annotated[DepthOption | None, UrlName("depth")] = None  # None means the page's default

    @property
    def logs(self) -> tuple[str, str]:
        return self.x_log, self.y_log
