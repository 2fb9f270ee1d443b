"""The hyperparameters of a tree, and the depths that are compared."""

from dataclasses import dataclass
from typing import Literal

from cart.lowlevel import GrowthParameters
from data.cache_keys import FieldsCacheKey

Criterion = Literal["gini", "entropy"]

UNLIMITED_DEPTH = 21
"""The depth option after 1 to 20, which means no limit."""

DEPTH_OPTIONS = range(1, UNLIMITED_DEPTH + 1)
DEPTH_LABELS = (*map(str, DEPTH_OPTIONS[:-1]), "unlimited")


def get_max_depth(depth_option: int) -> int | None:
    """Return the `max_depth` that one of DEPTH_OPTIONS means."""
    return None if depth_option == UNLIMITED_DEPTH else depth_option


@dataclass(frozen=True)
class TreeSettings(FieldsCacheKey):
    """How trees are fitted and scored."""

    criterion: Criterion = "gini"
    min_samples_leaf: int = 1
    ccp_alpha: float = 0.0
    balance_classes: bool = False  # give each facies the same total weight when fitting
    balanced_accuracy: bool = False  # score by the mean recall of the facies

    @property
    def growth_parameters(self) -> GrowthParameters:
        return GrowthParameters(
            self.criterion, min_samples_leaf=self.min_samples_leaf, ccp_alpha=self.ccp_alpha
        )


DEFAULT_SETTINGS = TreeSettings()
