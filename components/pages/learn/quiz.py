"""The multiple-choice question at the end of a lesson."""

from dataclasses import dataclass
from typing import Any

from dash import html

from cart.lowlevel import Array
from components.common.controls import build_button
from components.common.elements import build_row
from components.framework.actions import create_action
from components.pages.learn.prose import LessonText, TemplateContext, render_paragraphs
from components.pages.learn.state import LessonState
from core.modeling.settings import DEPTH_LABELS
from data.cache_keys import FieldsCacheKey


@dataclass(frozen=True)
class Quiz(FieldsCacheKey):
    """The options in display order. More than one is correct if there is a tie."""

    options: tuple[str, ...]
    correct_options: tuple[str, ...]


def create_quiz(correct_option: str, *distractors: str) -> Quiz:
    """Deduplicate and sort the options, so that their order does not reveal the correct one."""
    options = sorted(
        {correct_option, *distractors}, key=lambda text: (len(text.partition(".")[0]), text)
    )
    return Quiz(tuple(options), (correct_option,))


def create_depth_quiz(scores: Array) -> Quiz:
    """Ask for the depth with the highest of `scores`, which has one for each depth option."""
    best_index, unlimited_index = int(scores.argmax()), len(scores) - 1
    indices = sorted({0, 1, best_index, min(best_index + 6, unlimited_index - 1), unlimited_index})
    return Quiz(
        tuple(DEPTH_LABELS[index] for index in indices),
        tuple(DEPTH_LABELS[index] for index in indices if scores[index] == scores[best_index]),
    )


def build_quiz(
    text: LessonText, context: TemplateContext, quiz: Quiz, answer: str | None
) -> list[Any]:
    """Return the question, its options, and the feedback on `answer` if that is an option."""
    buttons = [
        build_button(
            option,
            create_action(LessonState.set_option, option, option="answer"),
            "option",
            pressed=option == answer,
        )
        for option in quiz.options
    ]
    feedback: list[Any] = []
    if answer in quiz.correct_options:
        feedback = [html.B("Right."), *render_paragraphs(text.answer, context)]
    elif answer in quiz.options:
        feedback = [html.B("Not that one."), html.P("The figure has the answer. Try again.")]
    return [
        *render_paragraphs(text.question, context),
        build_row(*buttons, class_name="tight"),
        html.Div(feedback, role="status"),
    ]
