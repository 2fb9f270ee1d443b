"""The lessons' questions, for use outside the Learn pages."""

from components.pages.learn.parameters import LessonParameters
from components.pages.learn.prose import load_lesson_text, render_plain_text
from components.pages.learn.registry import LESSONS
from core.assignments.marking import Question
from data.caching import cache_results
from data.models.field import Field


def list_lesson_titles() -> dict[int, str]:
    return {number: load_lesson_text(number).title for number in LESSONS}


@cache_results(64)
def create_lesson_question(number: int, field: Field) -> Question:
    """Return the question that lesson `number` asks on `field` at its default settings."""
    lesson = LESSONS[number]
    view = lesson.create_view(lesson.state_type.from_params(LessonParameters(), field))
    text = render_plain_text(load_lesson_text(number).question, view.template_context)
    return Question(text, view.quiz.options, view.quiz.correct_options)
