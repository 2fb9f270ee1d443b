"""The lessons, in order."""

from typing import Any

from components.pages.learn.lesson import Lesson
from components.pages.learn.lessons import (
    decision_path,
    greedy_search,
    importance,
    impurity,
    limitations,
    overfitting,
    regression,
    split_search,
    variance,
)

LESSONS: frozendict[int, Lesson[Any]] = frozendict(
    {
        1: impurity.LESSON,
        2: split_search.LESSON,
        3: greedy_search.LESSON,
        4: decision_path.LESSON,
        5: overfitting.LESSON,
        6: importance.LESSON,
        7: variance.LESSON,
        8: regression.LESSON,
        9: limitations.LESSON,
    }
)
"""Each lesson by its number, which is in its URL and names its text in assets/lessons."""
