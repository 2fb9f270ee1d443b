"""The glossary in assets/lessons, and text whose terms expand to their entries.

An entry is a heading; a line with a pattern for the term, " | ", and scikit-learn's name; and a
paragraph. Where two patterns match at the same position, the earlier entry is used.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from components.common.widgets import Term

LESSONS_DIRECTORY = Path(__file__).parents[2] / "assets" / "lessons"


@dataclass(frozen=True)
class GlossaryEntry:
    """A term. `pattern` is the regular expression that finds it in text."""

    title: str
    pattern: str
    sklearn_name: str
    definition: str


@cache
def load_glossary() -> tuple[GlossaryEntry, ...]:
    text = (LESSONS_DIRECTORY / "glossary.md").read_text("utf-8")
    matches = re.findall(r"## (.+)\n(.+) \| (.+)\n\n(.+)", text.replace("`", ""))
    return tuple(GlossaryEntry(*groups) for groups in matches)


@cache
def _compile_term_pattern() -> re.Pattern[str]:
    groups = (f"(?P<t{index}>{entry.pattern})" for index, entry in enumerate(load_glossary()))
    return re.compile(rf"\b(?:{'|'.join(groups)})\b(?!')", re.IGNORECASE)


def link_terms(text: str, linked_titles: set[str] | None = None) -> list[Any]:
    """Return `text` as children in which the first use of each term is a `Term`.

    Terms in `linked_titles` are skipped, and each one that is linked is added to it.
    """
    children: list[Any] = []
    linked_titles = set() if linked_titles is None else linked_titles
    position = 0
    for match in _compile_term_pattern().finditer(text):
        entry = load_glossary()[int(str(match.lastgroup).removeprefix("t"))]
        if entry.title not in linked_titles:
            linked_titles.add(entry.title)
            term = Term(
                word=match[0], title=entry.title, meaning=entry.definition, code=entry.sklearn_name
            )
            children += [text[position : match.start()], term]
            position = match.end()
    return [*children, text[position:]]
