"""A lesson's text: Markdown in a Jinja template, rendered with the results on the current field.

Rendering has three stages. Jinja evaluates the conditions and writes each `{{ value }}` as a
placeholder. The Markdown is parsed. Then each placeholder is replaced by its value, so that the
name of a user's facies, well or log is never interpreted as Markdown or as a glossary term.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from dash import html
from jinja2 import Environment, StrictUndefined, Template
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from components.common.glossary import LESSONS_DIRECTORY, link_terms
from data.cache_keys import FieldsCacheKey

type TemplateContext = Mapping[str, str | int | bool | None]

_ELEMENT_TYPES = frozendict(paragraph=html.P, strong=html.Strong, em=html.Em)
_PLACEHOLDER_PATTERN = re.compile(r"⟦([0-9a-f]*)⟧")


@dataclass(frozen=True)
class LessonText(FieldsCacheKey):
    """The title of a lesson, and the template of each of its sections."""

    title: str
    body: str
    question: str
    answer: str


@cache
def load_lesson_text(number: int) -> LessonText:
    source = (LESSONS_DIRECTORY / f"{number}.md").read_text("utf-8")
    _, title, body, _, question, _, answer = re.split(r"(?m)^##? (.+)\n", source)
    return LessonText(title, body, question, answer)


def _encode_placeholder(value: object) -> str:
    """Return `value` in hexadecimal, which contains no character that Markdown interprets."""
    return f"⟦{str(value).encode().hex()}⟧"


@cache
def _compile_template(source: str) -> Template:
    # The output becomes Dash text nodes and never HTML, so it needs no autoescaping.
    return Environment(undefined=StrictUndefined, finalize=_encode_placeholder).from_string(source)


@cache
def _get_markdown_parser() -> MarkdownIt:
    return MarkdownIt()


def _render_text(text: str, linked_titles: set[str]) -> list[Any]:
    children: list[Any] = []
    for index, segment in enumerate(_PLACEHOLDER_PATTERN.split(text)):
        is_placeholder = index % 2 == 1
        if is_placeholder:
            children.append(bytes.fromhex(segment).decode())
        else:
            children += link_terms(segment, linked_titles)
    return children


def _render_node(node: SyntaxTreeNode, linked_titles: set[str]) -> list[Any]:
    if node.type == "text":
        return _render_text(node.content, linked_titles)
    if node.type == "paragraph":  # each paragraph links its own first use of a term
        linked_titles = set()
    children = [item for child in node.children for item in _render_node(child, linked_titles)]
    if node.type in _ELEMENT_TYPES:
        return [_ELEMENT_TYPES[node.type](children)]
    return children or [node.content or " "]


def render_paragraphs(source: str, context: TemplateContext) -> list[Any]:
    """Render the template `source`. Raises jinja2.UndefinedError if `context` lacks a variable."""
    markdown = _compile_template(source).render(context)
    return _render_node(SyntaxTreeNode(_get_markdown_parser().parse(markdown)), set())


def render_plain_text(source: str, context: TemplateContext) -> str:
    """Render the template `source` as one line, without formatting or glossary terms."""
    root = SyntaxTreeNode(_get_markdown_parser().parse(_compile_template(source).render(context)))
    text = "".join(node.content or " " for node in root.walk() if not node.children)
    return _PLACEHOLDER_PATTERN.sub(lambda match: bytes.fromhex(match[1]).decode(), text)
