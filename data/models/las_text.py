"""Names in LAS headers, which hold only ASCII.

A name that has to be transliterated is also given exactly, percent-encoded, at the end of its
line: `WELL. Blabaer : WELL (UTF-8 Bl%C3%A5b%C3%A6r)`.
"""

import re
import unicodedata
from urllib.parse import quote, unquote

# Characters that Unicode does not decompose into an ASCII letter and accents.
_REPLACEMENTS = str.maketrans(
    dict(zip("øØðÐđĐłŁıµμ·–—‘’“”", "oOdDdDlLiuu.--''\"\"", strict=True))
    | {"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ß": "ss", "þ": "th", "Þ": "Th"}
    | {"Ω": "ohm", "°": "deg", "≤": "<=", "≥": ">="}
)


def transliterate_text(text: str) -> str:
    """Return `text` as one line of printable ASCII. A character with no equivalent is `U+XXXX`."""
    decomposed = unicodedata.normalize("NFKD", " ".join(text.split())).translate(_REPLACEMENTS)
    letters = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return re.sub(r"[^ -~]", lambda match: f"U+{ord(match[0]):04X}", letters)


def format_exact_name(name: str) -> str:
    """Return the suffix of a description from which `parse_exact_name` recovers `name`."""
    return f" (UTF-8 {quote(name, safe='')})"


def parse_exact_name(description: str) -> str | None:
    match = re.search(r"\(UTF-8 (\S+)\)\s*$", description)
    return unquote(match[1]) if match else None
