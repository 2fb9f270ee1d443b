"""The URL parameters of the lessons."""

from typing import Annotated, Literal

from pydantic import Field

from components.crossplot.parameters import CrossplotParameters, DepthOption
from components.framework.query_parameters import CommaSeparated, UrlName
from core.lessons.overfitting import CCP_ALPHAS, LEAF_SIZES
from core.lessons.variance import MAX_ENSEMBLE_SIZE
from core.modeling.settings import Criterion

MAX_FACIES_COUNT = 40
MAX_STEP = 99

FaciesCount = Annotated[int, Field(ge=0, le=MAX_FACIES_COUNT)]
AlphaIndex = Annotated[int, Field(ge=0, lt=len(CCP_ALPHAS))]
LeafSizeIndex = Annotated[int, Field(ge=0, lt=len(LEAF_SIZES))]
LogValue = Annotated[float, Field(gt=-1e15, lt=1e15)]
LimitationCase = Literal["slant", "many", "rare"]


class LessonParameters(CrossplotParameters):
    """The parameters of all lessons. Lessons 5, 6, 8 and 9 also use the inherited `depth`."""

    answer: Annotated[str | None, UrlName("answer")] = None

    # Lesson 1. Lesson 2 also uses `criterion`.
    facies_counts: Annotated[tuple[FaciesCount, ...], CommaSeparated, UrlName("mix")] = ()
    criterion: Annotated[Criterion, UrlName("criterion")] = "gini"

    # Lesson 2. Lesson 4 also uses `step` and `is_playing`.
    step: Annotated[int, Field(ge=0, le=MAX_STEP), UrlName("step")] = 0
    is_playing: Annotated[bool, UrlName("playing")] = False
    is_y_rescaled: Annotated[bool, UrlName("thousandths")] = False

    # Lesson 4. `sample_depth` is set only for a sample that was picked in the well.
    sample_values: Annotated[
        Annotated[tuple[LogValue, LogValue], CommaSeparated] | None, UrlName("sample")
    ] = None
    sample_zone: Annotated[str | None, UrlName("zone")] = None
    sample_depth: Annotated[float | None, UrlName("at")] = None

    # Lesson 5. `blind_settings` are those with which the blind well was opened.
    leaf_size_index: Annotated[LeafSizeIndex, UrlName("leaf")] = 0
    alpha_index: Annotated[AlphaIndex, UrlName("alpha")] = 0
    blind_settings: Annotated[
        Annotated[tuple[DepthOption, LeafSizeIndex, AlphaIndex], CommaSeparated] | None,
        UrlName("blind"),
    ] = None

    # Lesson 6
    add_noise: Annotated[bool, UrlName("noise")] = False
    use_all_logs: Annotated[bool, UrlName("every")] = False

    # Lesson 7. An `ensemble_size` of 0 means that there has been no vote.
    bootstrap_seed: Annotated[int, Field(ge=0, le=10**6), UrlName("draw")] = 0
    ensemble_size: Annotated[int, Field(ge=0, le=MAX_ENSEMBLE_SIZE), UrlName("trees")] = 0

    # Lesson 8
    target_log: Annotated[str | None, UrlName("target")] = None

    # Lesson 9
    limitation_case: Annotated[LimitationCase, UrlName("case")] = "slant"
    balance_classes: Annotated[bool, UrlName("balance")] = False
