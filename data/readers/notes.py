"""Notes on what the readers assumed, grouped for review."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from data.cache_keys import FieldsCacheKey

_MAX_LISTED_SOURCES = 3
_NUMBER_PATTERN = r"(?<!\w)-?\d[\d,.]*"


type NoteTopic = Literal["", "depth_unit", "well_pairs", "matched_rows"]


class Note(str):
    """A note whose `topic` tells a page where to show it, and with which control."""

    __slots__ = ()
    topic: ClassVar[NoteTopic] = ""


class MatchedRowsNote(Note):
    """How many rows of a well another table matched."""

    __slots__ = ()
    topic = "matched_rows"


class DecisionNote(Note):
    """A note on a guess that changes the results if it is wrong, so the user should check it."""

    __slots__ = ()


class DepthUnitNote(DecisionNote):
    """A decision that `ImportOverrides.depth_unit` makes."""

    __slots__ = ()
    topic = "depth_unit"


class WellPairNote(DecisionNote):
    """A decision that `ImportOverrides.well_pairs` makes."""

    __slots__ = ()
    topic = "well_pairs"


@dataclass(frozen=True)
class NoteGroup(FieldsCacheKey):
    """Notes that differ only in their files, wells and numbers. Each line names its files."""

    lines: tuple[str, ...]
    needs_decision: bool = False
    topic: NoteTopic = ""
    sources: tuple[str, ...] = field(default=(), compare=False)


def _format_line(note: str, sources: Collection[str]) -> str:
    is_short = len(sources) <= _MAX_LISTED_SOURCES
    prefix = ", ".join(sources) if is_short else f"{len(sources)} files"
    return f"{prefix}: {note}" if prefix else str(note)


def group_notes(
    notes: Iterable[tuple[str, str]], well_names: Collection[str]
) -> tuple[NoteGroup, ...]:
    """Group (source, note) pairs, those that need a decision first. A source may be ""."""
    sources_by_note: dict[str, dict[str, None]] = {}
    for source, note in notes:
        sources_by_note.setdefault(note, {})[source] = None
    longest_first = sorted(well_names, key=len, reverse=True)
    name_patterns = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in longest_first]
    variable_pattern = re.compile("|".join([*name_patterns, _NUMBER_PATTERN]))
    notes_by_key: dict[tuple[str, bool, NoteTopic], list[str]] = {}
    for note in sources_by_note:
        topic = note.topic if isinstance(note, Note) else ""
        key = variable_pattern.sub("#", note), isinstance(note, DecisionNote), topic
        notes_by_key.setdefault(key, []).append(note)
    groups = [
        NoteGroup(
            tuple(_format_line(note, sources_by_note[note]) for note in similar_notes),
            needs_decision,
            topic,
            tuple({source: None for note in similar_notes for source in sources_by_note[note]}),
        )
        for (_, needs_decision, topic), similar_notes in notes_by_key.items()
    ]
    return tuple(sorted(groups, key=lambda group: not group.needs_decision))
