"""The layout around every lesson, and that of the glossary."""

from typing import Any

from dash import html

from components.common.elements import (
    build_card,
    build_note,
    build_row,
    build_slot,
    to_html_attributes,
)
from components.common.glossary import load_glossary
from components.common.layout import build_page, build_resume_link
from components.crossplot.viewer import build_sample_cloud
from components.framework.page import join_url
from components.pages.field_picker import build_field_picker
from components.pages.learn.prose import load_lesson_text
from components.pages.learn.registry import LESSONS

GLOSSARY_SLUG = "glossary"


def _build_navigation(current_slug: str, field_query: str) -> html.Nav:
    def build_link(slug: str, title: str, content: Any) -> html.A:
        return build_resume_link(
            content,
            join_url(f"/learn/{slug}", field_query),
            title=title,
            aria_current="page" if slug == current_slug else None,
        )

    links = []
    for number in LESSONS:
        title = load_lesson_text(number).title
        links.append(build_link(str(number), title, [html.B(number), html.Span(title)]))
    links.append(build_link(GLOSSARY_SLUG, "Glossary", "Glossary"))
    return html.Nav(links, className="contents", **to_html_attributes(aria_label="Lessons"))


def _build_next_link(number: int, field_query: str) -> html.A:
    text, path = "Now beat the algorithm", "/"
    if number + 1 in LESSONS:
        text, path = f"Next: {load_lesson_text(number + 1).title}", f"/learn/{number + 1}"
    return build_resume_link(text, join_url(path, field_query), className="button")


def build_lesson_layout(
    number: int, field_key: str, field_titles: dict[str, str], field_query: str
) -> html.Div:
    article = html.Article(
        [html.H1(load_lesson_text(number).title), build_slot("text", "prose")],
        className="card reading-card",
    )
    figures = html.Div(
        [build_slot("working", "working"), *LESSONS[number].build_layout()],
        className="stack figures",
    )
    footer = html.Div(
        [
            build_card("Check yourself", build_slot("question", "stack")),
            build_card("In scikit-learn", build_slot("code")),
            _build_next_link(number, field_query),
        ],
        className="stack after",
    )
    navigation = _build_navigation(str(number), field_query)
    return build_page(
        "Learn",
        build_sample_cloud(),
        build_row(navigation, build_slot("legend"), class_name="spread"),
        html.Div([article, figures, footer], className="lesson"),
        field_picker=build_field_picker(field_key, field_titles),
        field_query=field_query,
    )


def build_glossary_layout(field_query: str) -> html.Div:
    cards = [
        build_card(
            entry.title,
            html.P(entry.definition),
            build_note("In scikit-learn: ", html.Code(entry.sklearn_name)),
        )
        for entry in sorted(load_glossary(), key=lambda entry: entry.title)
    ]
    return build_page(
        "Learn",
        _build_navigation(GLOSSARY_SLUG, field_query),
        html.H1("Glossary"),
        html.Div(cards, className="glossary"),
        field_query=field_query,
    )
