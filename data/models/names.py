"""Normalisation of the names, mnemonics and units that users write."""

import re
import unicodedata


def normalise_name(text: str) -> str:
    """Return `text` in upper case with only letters, digits and %: `g/cm³` becomes `GCM3`."""
    text = unicodedata.normalize("NFKC", text).upper().replace("Μ", "U").replace("Ω", "OHM")
    return re.sub(r"[^\w%]|_", "", text.replace("'", "FT"))


def split_words(text: str) -> list[str]:
    """Return the upper-case runs of letters in `text`: `x_loc2` and `xLoc` give X and LOC."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).upper())


def clean_name(name: object) -> str:
    """Return `name` without extra whitespace, control characters or a formula-escape apostrophe."""
    words = re.sub(r"[\x00-\x1f\x7f\ufeff\u200b]", " ", str(name)).split()
    return re.sub(r"^'(?=[=+\-@])", "", " ".join(words))


def compute_natural_sort_key(name: str) -> list[str | int]:
    """Return a key that sorts "2" before "10"."""
    parts = re.split(r"(\d{1,9})", name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def normalise_well_name(name: str) -> str:
    """Return `name` without case or spacing. A gap between digits is kept: W1_1 is not W11."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(name.casefold().replace("_", " ").split()))
