"""The interface between a lesson's module and the page around it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from components.framework.fragments import Fragment
from components.pages.learn.prose import TemplateContext
from components.pages.learn.quiz import Quiz
from components.pages.learn.state import LessonState


@dataclass(frozen=True)
class LessonView:
    """What a lesson shows in one state."""

    fragments: Mapping[str, Fragment]  # for the targets in the lesson's layout
    template_context: TemplateContext  # for its text
    quiz: Quiz
    sklearn_code: str
    last_step: int = 0  # at which an animation stops


@dataclass(frozen=True)
class Lesson[State: LessonState]:
    """A lesson's actions and views. `create_view` runs as a background job, so it may be slow."""

    state_type: type[State]
    build_layout: Callable[[], list[Any]]
    create_view: Callable[[State], LessonView]
