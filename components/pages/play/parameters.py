"""The URL parameters of the Play page. The Wells page and the export URLs extend them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from components.crossplot.point_display_state import DisplayParameters
from components.framework.query_parameters import LINK_VERSION, CommaSeparated, UrlName
from core.modeling.settings import Criterion, TreeSettings

PlottedRole = Literal["training", "validation"]
Metric = Literal["accuracy", "balanced"]
CurveType = Literal["validation", "wells"]
Subject = Literal["depth", "tracks"]

MAX_BED_THICKNESS = 1000  # metres

_EmptyAsZero = BeforeValidator(lambda value: 0 if value == "" else value)


class PlayParameters(DisplayParameters):
    """What is revealed and selected, and the settings of both trees."""

    is_scored: Annotated[bool, UrlName("scored")] = False
    # How many layouts have been scored on the validation well.
    look_count: Annotated[int, Field(ge=0, le=10**6), UrlName("looks")] = 0
    plotted_role: Annotated[PlottedRole, UrlName("points")] = "training"
    mark_errors: Annotated[bool, UrlName("errors")] = False
    show_optimal: Annotated[bool, UrlName("par")] = False
    # None means the page that has the selected node.
    rules_page: Annotated[Annotated[int, Field(ge=0, le=10**7)] | None, UrlName("page")] = None
    depth_interval: Annotated[
        Annotated[tuple[float, float], CommaSeparated] | None, UrlName("interval")
    ] = None
    picked_depth: Annotated[float | None, UrlName("pick")] = None
    # What is beside the crossplots. None means the tracks if either of the above is set.
    subject: Annotated[Subject | None, UrlName("panel")] = None
    track_well: Annotated[str | None, UrlName("tracks")] = None
    criterion: Annotated[Criterion, UrlName("criterion")] = "gini"
    min_samples_leaf: Annotated[int, Field(ge=1, le=10**7), UrlName("leaf")] = 1
    ccp_alpha: Annotated[float, Field(ge=0, le=10), UrlName("pruning")] = 0
    balance_classes: Annotated[bool, UrlName("balance")] = False
    metric: Annotated[Metric, UrlName("metric")] = "accuracy"
    curve_type: Annotated[CurveType, UrlName("curve")] = "validation"
    export_well: Annotated[str | None, UrlName("well")] = None
    is_blind_open: Annotated[bool, UrlName("blind")] = False
    min_bed_thickness: Annotated[
        float, Field(ge=0, le=MAX_BED_THICKNESS), _EmptyAsZero, UrlName("bed")
    ] = 0

    @property
    def tree_settings(self) -> TreeSettings:
        return TreeSettings(
            self.criterion,
            self.min_samples_leaf,
            self.ccp_alpha,
            balance_classes=self.balance_classes,
            balanced_accuracy=self.metric == "balanced",
        )


def format_free_play_url(query: str) -> str:
    """Return the URL of free play. It always has a query, because a bare `/` is the rounds."""
    return f"/?{query or f'v={LINK_VERSION}'}"
