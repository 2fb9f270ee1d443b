"""Validate the text that students write, and compare names by what a reader can see."""

import re
import unicodedata

from core.classroom.models import MAX_NAME_LENGTH, MAX_REASONING_LENGTH
from core.errors import InvalidActionError
from data.models.names import clean_name

# Code points outside category Cf that draw nothing: fillers, variation selectors and blanks.
_BLANK_GLYPHS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffc"
    "\U0001d159\U000e0000-\U000e0fff]"
)
# Bidirectional controls reorder the text around them. Joiners stay: emoji and Persian need them.
_UNSAFE_CHARACTERS = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_CYRILLIC_AND_GREEK_TO_LATIN = str.maketrans("авеіорѕстуαβειορτυ", "abeiopsctyabeiopty")


def compute_name_key(name: str) -> str:
    """Return `name` without case, compatibility forms or invisible characters."""
    visible_characters = (
        character
        for character in _BLANK_GLYPHS.sub("", name)
        if unicodedata.category(character) != "Cf"
    )
    return " ".join(unicodedata.normalize("NFKC", "".join(visible_characters)).casefold().split())


def clean_text(text: str) -> str:
    """Return `text` as it is stored: on one line, without control characters."""
    return clean_name(_UNSAFE_CHARACTERS.sub("", text))


def validate_text(text: str, description: str, max_length: int) -> str:
    """Return the cleaned `text`, unless it is blank or too long. `description` names it."""
    text = clean_text(text)
    categories = {unicodedata.category(character)[0] for character in compute_name_key(text)}
    if categories.isdisjoint("LNPS") or len(text) > max_length:
        raise InvalidActionError(f"Give {description} of at most {max_length} characters.")
    return text


def validate_reasoning(text: str) -> str:
    """Return the cleaned `text`, unless it is blank or longer than MAX_REASONING_LENGTH."""
    return validate_text(text, "a line of geological reasoning", MAX_REASONING_LENGTH)


def validate_name(name: str) -> str:
    """Return the cleaned `name`, unless it is blank, too long, or reads as a reserved one."""
    name = validate_text(name, "a name", MAX_NAME_LENGTH)
    letters = compute_name_key(name).replace(" ", "").translate(_CYRILLIC_AND_GREEK_TO_LATIN)
    if letters in ("cart", "you") or letters.startswith(("bestpossible", "bestfound")):
        raise InvalidActionError(f"The name {name} is reserved. Choose another.")
    return name
