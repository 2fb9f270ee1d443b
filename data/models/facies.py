"""Facies, with the colour and marker symbol that each has in every figure."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, cycle

from data.cache_keys import FieldsCacheKey

MAX_FACIES = 60

SYMBOLS = ("circle", "diamond", "square", "triangle-up", "triangle-down", "cross", "x")

type _Style = tuple[str, str]  # (colour, symbol)

_LITHOLOGY_STYLES: frozendict[str, _Style] = frozendict(
    {
        "sand": ("#F0E442", "circle"),
        "shaly sand": ("#D55E00", "diamond"),
        "shale": ("#777777", "square"),
        "limestone": ("#56B4E9", "triangle-up"),
        "marl": ("#332288", "triangle-down"),
        "coal": ("#000000", "cross"),
        "chalk": ("#99DDCC", "diamond"),
        "dolomite": ("#0072B2", "circle"),
        "tuff": ("#009E73", "x"),
        "anhydrite": ("#CC79A7", "square"),
        "halite": ("#EEBB99", "cross"),
        "basement": ("#882255", "triangle-up"),
    }
)
_LITHOLOGY_SYNONYMS = frozendict(
    {"sandstone": "sand", "clean sand": "sand", "sandstone/shale": "shaly sand"}
)
_EXTRA_COLOURS = ("#999933", "#AA44EE", "#663300", "#FF4477", "#225522", "#BBBBFF")

FORCE_FACIES_BY_CODE = frozendict(
    {
        "30000": "Sandstone",
        "65030": "Sandstone/Shale",
        "65000": "Shale",
        "80000": "Marl",
        "74000": "Dolomite",
        "70000": "Limestone",
        "70032": "Chalk",
        "88000": "Halite",
        "86000": "Anhydrite",
        "99000": "Tuff",
        "90000": "Coal",
        "93000": "Basement",
    }
)


@dataclass(frozen=True)
class Facies(FieldsCacheKey):
    """A class of rock. `colour` is `#rrggbb`, and `symbol` is one of `SYMBOLS`.

    `code` stands for it in numeric files. It is the user's own code, if their files have one.
    """

    name: str
    colour: str
    symbol: str
    code: int = 0


HIDDEN_FACIES = Facies("", "#000000", SYMBOLS[0])
"""Keeps the index of a facies that may not be shown."""


def parse_code(label: str) -> int | None:
    """Return the integer that `label` spells, or None."""
    return int(label) if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", label) else None


def assign_codes(names: Sequence[str], preferred_codes: Mapping[str, int]) -> dict[str, int]:
    """Return a distinct code for each of `names`.

    A name gets the first of these that is unused: its entry in `preferred_codes`; the integer that
    it spells; its FORCE code, if all `names` are FORCE lithologies; the lowest positive integer.
    """
    force_codes = {name: int(code) for code, name in FORCE_FACIES_BY_CODE.items()}
    candidates = [(name, preferred_codes.get(name)) for name in names]
    candidates += [(name, parse_code(name)) for name in names]
    if all(name in force_codes for name in names):
        candidates += [(name, force_codes[name]) for name in names]
    codes: dict[str, int] = {}
    used_codes = set()
    for name, code in candidates:
        if code is not None and name not in codes and code not in used_codes:
            codes[name] = code
            used_codes.add(code)
    unused_codes = (code for code in count(1) if code not in used_codes)
    return {name: codes[name] if name in codes else next(unused_codes) for name in names}


def create_facies(
    names: Iterable[str],
    colours: Mapping[str, str] | None = None,
    codes: Mapping[str, int] | None = None,
) -> tuple[Facies, ...]:
    """Return one facies for each of `names`, in order.

    A standard lithology gets its conventional style, and any other name gets an unused style.
    `colours` overrides the colour by name, and `codes` the code; see `assign_codes`.
    """
    names = list(names)
    colours, codes = colours or {}, assign_codes(names, codes or {})
    standard_styles: dict[str, _Style] = {}
    for name in names:
        lithology = name.casefold()
        style = _LITHOLOGY_STYLES.get(_LITHOLOGY_SYNONYMS.get(lithology, lithology))
        if style and style not in standard_styles.values():
            standard_styles[name] = style
    all_colours = [*_EXTRA_COLOURS, *(colour for colour, _ in _LITHOLOGY_STYLES.values())]
    fallback_styles = chain(
        (style for style in _LITHOLOGY_STYLES.values() if style not in standard_styles.values()),
        zip(cycle(all_colours), cycle(SYMBOLS)),
    )
    facies = []
    for name in names:
        colour, symbol = standard_styles.get(name) or next(fallback_styles)
        facies.append(Facies(name, colours.get(name, colour), symbol, codes[name]))
    return tuple(facies)
