"""Lesson templates: conditions, and values that stay plain text."""

import pytest
from jinja2 import Environment, UndefinedError, meta

from components.pages.learn.parameters import LessonParameters
from components.pages.learn.prose import load_lesson_text, render_paragraphs
from components.pages.learn.registry import LESSONS
from core.fields import load_field


def render_text(source, **context):
    (paragraph,) = render_paragraphs(source, context)
    return "".join(paragraph.children)


@pytest.mark.parametrize(
    ("has_won", "expected"), [(True, "It beat **{x}** <b>."), (False, "It lost.")]
)
def test_a_sentence_follows_its_condition_and_names_stay_text(has_won, expected):
    source = (
        "It {% if has_won %}beat {{ name }}{% if is_repeated %} twice{% endif %}"
        "{% else %}lost{% endif %}."
    )
    assert render_text(source, has_won=has_won, name="**{x}** <b>", is_repeated=False) == expected


@pytest.mark.parametrize("name", ["{{ 1 + 1 }}", "⟦41⟧", "[a](b)", "a\n\n# b", "Gini impurity", ""])
def test_a_value_is_not_interpreted_as_template_markdown_or_glossary_term(name):
    assert render_text("It is {{ name }}.", name=name) == f"It is {name}."


@pytest.mark.parametrize("source", ["{{ missing }}", "{% if missing %}text{% endif %}"])
def test_an_undefined_variable_is_an_error(source):
    with pytest.raises(UndefinedError, match="missing"):
        render_paragraphs(source, {})


@pytest.mark.slow
@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_supplies_exactly_the_variables_of_every_branch_of_its_text(number):
    lesson, text = LESSONS[number], load_lesson_text(number)
    state = lesson.state_type.from_params(LessonParameters(), load_field("teaching"))
    syntax_tree = Environment().parse(text.body + text.question + text.answer)
    expected = meta.find_undeclared_variables(syntax_tree)
    assert set(lesson.create_view(state).template_context) == expected
