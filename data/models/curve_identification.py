"""Identify the standard log that a curve measures. Its unit and description outrank its name."""

import re
from dataclasses import dataclass
from functools import lru_cache

from data.models.mnemonics import look_up_mnemonic
from data.models.names import normalise_name, split_words
from data.models.quantities import QUANTITIES, is_known_unit

# The lowest rank wins. A listed mnemonic's rank is its index in its type's aliases.
_STEM_RANK, _DESCRIPTION_RANK, _UNIT_RANK = 100, 200, 300

# Matched against a normalised unit: count and dose rates, conductivity, and other quantities.
_FOREIGN_UNIT_PATTERN = re.compile(
    r"CP[SM]$|CNT|COUNT|^CTS|^C(S|SEC|MIN)$|^IMP|^NAPI|APIN$|^[UM]K?RH|^UGRA|^[NU](SV|GY)H|MHO"
    r"|^(M?SM|MV|PPM|DEG[CF]?|PSI|LBF?|LBGAL|PPG|K?MS|FTS|HZ|NU|CU)$"
)
# Words that may follow a mnemonic without changing its meaning, as in NPHI_LIM.
_QUALIFIER_PATTERN = re.compile(
    r"LIME?|LS|LST|LIMESTONE|SAND?|SS|DOLO?|ED|EDIT(ED)?|CORR?|CORRECTED|RAW|FINAL|MERGED?"
    r"|SPLICED?|COMP|MAIN|RUN|WL|LWD|MWD|EDTC|HR"
)
_STEM_PATTERN = re.compile(r"RHO[BZ]|ZDEN|NPHI|TNPH|NPOR|DTCO|CALI")


@dataclass(frozen=True)
class _Wording:
    """Patterns for the upper-case words of a description, which are joined by single spaces."""

    sufficient: str
    sufficient_with_unit: str = "(?!)"
    contradiction: str = "(?!)"  # rules the log out, whatever the mnemonic


_RESISTIVITY = r"(RES|RESIST\w*|INDUCTION|LATEROLOG)"
_OTHER_RESISTIVITY = r"CONDUCTIVITY|(MUD|WATER|FILTRATE) RESIST\w*"
_WORDINGS = frozendict(
    {
        "GR": _Wording(r"GAMMA ?RAY|NATURAL GAMMA", r"GAMMA|GR", r"GAMMA GAMMA|COUNTS|COUNT RATE"),
        "RHOB": _Wording(
            r"BULK DENSITY|(COMPENSATED|FORMATION) DENSITY",
            r"DENSITY|DENSITE|DICHTE",
            r"(MATRIX|GRAIN|FLUID|MUD) DENSITY|DENSITY (CORRECTION(?! APPLIED)|POROSITY)|DELTA RHO",
        ),
        "NPHI": _Wording(
            r"NEUTRON( \w+)? POR\w*",
            r"NEUTRON",
            r"COUNTS|COUNT RATE|^(DENSITY|SONIC|ACOUSTIC|NMR|CORE) POR\w*",
        ),
        "DTC": _Wording(
            r"(COMPRESSIONAL|P WAVE)( \w+)? (SLOWNESS|SONIC|TRANSIT)|DELTA T COMPRESSIONAL",
            r"SONIC|ACOUSTIC|COMPRESSIONAL|TRANSIT TIME|DELTA T",
            r"SHEAR|STONELEY|S WAVE",
        ),
        "RDEP": _Wording(rf"(DEEP|TRUE)( \w+)? {_RESISTIVITY}", r"DEEP", _OTHER_RESISTIVITY),
        "RMED": _Wording(rf"MEDIUM( \w+)? {_RESISTIVITY}", r"MEDIUM", _OTHER_RESISTIVITY),
        "RSHA": _Wording(rf"SHALLOW( \w+)? {_RESISTIVITY}", r"SHALLOW", _OTHER_RESISTIVITY),
        "PHIE": _Wording(r"EFFECTIVE POROSITY"),
        "PEF": _Wording(r"PHOTO ?ELECTRIC (FACTOR|EFFECT)", r"PHOTO ?ELECTRIC"),
        "CALI": _Wording(r"CALL?IPER", r"(BORE)?HOLE DIAMETER", r"BIT SIZE|DIFFERENTIAL"),
    }
)
# A curve with one of these words is about a log, or derived from it, and is not the log.
_DERIVED_PATTERN = (
    r"FLAG|QUALITY|QC|ERR|ERROR|UNCERTAINTY|STD|DEVIATION|DIFF\w*|RATIO|INDEX|NORM\w*|CORRECTION"
    r"|SEPARATION|CROSSPLOT|NEUTRON DENSITY|DENSITY NEUTRON|VOLUME|VSH|VCL|BASELINE|CUTOFF|MIN|MAX"
    r"|THORIUM|URANIUM|POTASSIUM|CORE|SYNTHETIC|PREDICTED|GRAVITY|MATRIX TRANSIT|LOG OF|TENSION"
)


@dataclass(frozen=True)
class Identification:
    """`curve_type` is None if unknown. `objection` says why the mnemonic's type was rejected."""

    curve_type: str | None
    rank: int = 0
    objection: str = ""


@lru_cache(4096)
def identify_curve(name: str, unit: str, description: str) -> Identification:
    """Return the type of a curve with this mnemonic or heading, unit and LAS description."""
    named_type, rank = look_up_mnemonic(name)
    if named_type and named_type not in QUANTITIES:
        return Identification(named_type, rank)
    if named_type is None:
        named_type, rank = _look_up_stem(name, unit), _STEM_RANK
    words = " ".join(split_words(description))
    all_words = " ".join([*split_words(name), words])
    described_types = _match_description(all_words, unit)
    objection = ""
    if named_type:
        objection = _find_objection(named_type, unit, words, described_types)
        if not objection:
            return Identification(named_type, rank)
    if len(described_types) == 1:
        return Identification(described_types[0], _DESCRIPTION_RANK, objection)
    # Old neutron logs are in API units too.
    is_other_log = _contains(rf"{_DERIVED_PATTERN}|^N\w*|NEUT\w*", all_words)
    if _has_unit("GR", unit) and not (named_type or is_other_log):
        return Identification("GR", _UNIT_RANK)
    return Identification(None, objection=objection)


def _contains(pattern: str, words: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", words))


def _has_unit(log_name: str, unit: str) -> bool:
    return QUANTITIES[log_name].find_unit(unit) is not None


def _is_foreign_unit(unit: str) -> bool:
    return bool(_FOREIGN_UNIT_PATTERN.search(normalise_name(unit)))


def _look_up_stem(name: str, unit: str) -> str | None:
    """Return the standard log whose mnemonic starts `name`, if the rest only qualifies it."""
    stem, *qualifiers = split_words(name) or [""]
    if _contains(_DERIVED_PATTERN, " ".join(qualifiers)):
        return None
    curve_type, _ = look_up_mnemonic(stem)
    # A number in a resistivity's name is a depth of investigation, so digits must be set off.
    has_qualifiers = all(map(_QUALIFIER_PATTERN.fullmatch, qualifiers))
    if curve_type in QUANTITIES and has_qualifiers and re.match(r"[^\W\d_]+[\W_]", name):
        return curve_type
    if match := _STEM_PATTERN.match(stem):
        curve_type, _ = look_up_mnemonic(match[0])
    return curve_type if curve_type in QUANTITIES and _has_unit(curve_type, unit) else None


def _match_description(words: str, unit: str) -> list[str]:
    """Return the standard logs that `words` describe and that can be in `unit`."""
    if _contains(_DERIVED_PATTERN, words):
        return []
    log_names = []
    for log_name, wording in _WORDINGS.items():
        if _has_unit(log_name, unit):
            is_match = _contains(f"{wording.sufficient}|{wording.sufficient_with_unit}", words)
        else:
            is_match = not normalise_name(unit) and _contains(wording.sufficient, words)
        if is_match and not _is_contradicted(log_name, unit, words):
            log_names.append(log_name)
    return log_names


def _is_contradicted(log_name: str, unit: str, words: str) -> bool:
    """Return whether `words` rule the log out. A remark after the log's own wording does not."""
    wording = _WORDINGS[log_name]
    if not (match := re.search(rf"\b({wording.contradiction})\b", words)):
        return False
    return not (_has_unit(log_name, unit) and _contains(wording.sufficient, words[: match.start()]))


def _find_objection(log_name: str, unit: str, words: str, described_types: list[str]) -> str:
    """Return why a curve that is named like `log_name` is not that log, or ""."""
    wording = _WORDINGS[log_name]
    if not _has_unit(log_name, unit):
        if _is_foreign_unit(unit):
            is_count_rate = re.search(r"CP[SM]|CNT|CTS", normalise_name(unit))
            return f"is in counts ({unit})" if is_count_rate else f"is in {unit}"
        # Another log's unit may be a typing error, if the description and the values agree.
        is_verifiable = QUANTITIES[log_name].median_range and _contains(wording.sufficient, words)
        if is_known_unit(unit) and (_has_unit("GR", unit) or not is_verifiable):
            return f"is in {unit}"
    is_other_log = bool(described_types) and log_name not in described_types
    is_other_tool = not normalise_name(unit) and log_name == "GR" and _contains(_RESISTIVITY, words)
    if is_other_log or is_other_tool or _is_contradicted(log_name, unit, words):
        return f'is described as "{words.lower()}"'
    return ""
