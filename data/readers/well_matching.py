"""Match the well names in a table to those of the field, where only one well can be meant."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from data.models.names import normalise_well_name

_COUNTRY_PATTERN = re.compile("nor?|uk|gbr?|dn?k|nld?|deu?|ie|irl|fo|usa?|can?|aus?|nzl?|bra?")
_API_NUMBER_PATTERN = re.compile(r"(\d{2})\W?(\d{3})\W?(\d{5})(?:\W?(\d\d))?(?:\W?\d\d)?")
_CACHED_NAME_COUNT = 2048
_MAX_CANDIDATES = 3
_MIN_CANDIDATE_SIMILARITY = 0.7

type _Tokens = tuple[str, ...]


@lru_cache(_CACHED_NAME_COUNT)
def _split_tokens(name: str) -> _Tokens:
    """Return the runs of letters and of digits: `15/9-F-1A` and `15_9_f_1 a` are equal."""
    return tuple(re.findall(r"\d+|[^\W\d_]+", name.casefold())) or (name,)


@lru_cache(_CACHED_NAME_COUNT)
def _split_country(name: str) -> tuple[str, _Tokens]:
    """Return the country prefix of `name` or "", and its other tokens without zero padding."""
    if match := _API_NUMBER_PATTERN.fullmatch(name):
        return "", (*match.groups()[:3], match[4] or "00")
    tokens = _split_tokens(name)
    country = tokens[0] if len(tokens) > 1 and _COUNTRY_PATTERN.fullmatch(tokens[0]) else ""
    if country:
        tokens = tokens[1:]
    if len(tokens) > 1:  # the wells 007 and 7 are different
        tokens = tuple(token.lstrip("0") or "0" for token in tokens)
    return country, tokens


def _compute_loose_key(name: str) -> _Tokens:
    _, tokens = _split_country(name)
    return tokens


# From the strictest comparison to the loosest.
_KEY_FUNCTIONS: tuple[Callable[[str], object], ...] = (
    normalise_well_name,
    _split_tokens,
    _compute_loose_key,
)


def match_well_names(
    names: Iterable[str], aliases_by_well: Sequence[Sequence[str]], *, is_exact: bool = False
) -> dict[str, int]:
    """Return the index in `aliases_by_well` of the well that each of `names` means.

    A name is absent if it fits no well or several, or if another name fits its well as closely.
    With `is_exact`, only case and spacing may differ.
    """
    indices_by_name: dict[str, int] = {}
    pending_names = list(names)
    for compute_key in _KEY_FUNCTIONS[: 1 if is_exact else None]:
        wells_by_key = defaultdict(set)
        for index, aliases in enumerate(aliases_by_well):
            for alias in aliases:
                wells_by_key[compute_key(alias)].add(index)
        names_by_well = defaultdict(list)
        for name in pending_names:
            if len(indices := wells_by_key.get(compute_key(name), set())) == 1:
                names_by_well[min(indices)].append(name)
        matched_indices = set(indices_by_name.values())
        for index, well_names in names_by_well.items():
            if compute_key is _compute_loose_key:
                all_names = (*well_names, *aliases_by_well[index])
                countries = {_split_country(name)[0] for name in all_names} - {""}
                if index in matched_indices or len(well_names) > 1 or len(countries) > 1:
                    continue
            indices_by_name |= dict.fromkeys(well_names, index)
        pending_names = [name for name in pending_names if name not in indices_by_name]
    return indices_by_name


def match_file_name(stem: str, aliases_by_well: Sequence[Sequence[str]]) -> int | None:
    """Return the index of the one well whose name is in `stem`, as in `15_9-19_SR_tops`."""
    padded_stem = f" {' '.join(_split_tokens(stem))} "
    lengths_by_well: dict[int, int] = {}
    for index, aliases in enumerate(aliases_by_well):
        for alias in aliases:
            text = f" {' '.join(_split_tokens(alias))} "
            _, found_text, remainder = padded_stem.partition(text)
            is_longer_name = re.match(r"(\d+|\w) ", remainder)  # such as a sidetrack's
            if found_text and not is_longer_name:
                lengths_by_well[index] = max(len(text), lengths_by_well.get(index, 0))
    max_length = max(lengths_by_well.values(), default=0)
    indices = [index for index, length in lengths_by_well.items() if length == max_length]
    return indices[0] if len(indices) == 1 else None


def list_candidates(name: str, well_names: Sequence[str]) -> tuple[str, ...]:
    """Return the `well_names` that resemble `name`, the most similar first."""
    names_by_key = {normalise_well_name(well_name): well_name for well_name in well_names}
    keys = difflib.get_close_matches(
        normalise_well_name(name)[:80], names_by_key, _MAX_CANDIDATES, _MIN_CANDIDATE_SIMILARITY
    )
    return tuple(names_by_key[key] for key in keys)
