"""Read LAS files. lasio parses the header sections, and `las_data` parses the values."""

import io
import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePath

import lasio
import pandas as pd
from lasio.reader import read_header_line

from data.errors import DataError
from data.models.columns import DEPTH, WELL
from data.models.las_text import parse_exact_name
from data.models.mnemonics import get_curve_type
from data.models.names import clean_name
from data.models.quantities import DEPTH_QUANTITY, is_known_unit
from data.readers.cells import iterate_nonblank_lines
from data.readers.las_data import read_data_section
from data.readers.raw_table import Curve, RawTable, number_duplicate_curves, select_depth_unit

logging.getLogger("lasio").setLevel(logging.ERROR)  # relevant problems are reported as notes

# By section letter: the usual start of its title in LAS 1.2, 2.0 and 3.0. Any other title names a
# section by its first letter, unless it is a further data set of LAS 3.0.
_SECTION_TITLE_PATTERNS = frozendict(
    {
        "V": r"V\b|VERS",
        "W": r"W\b|WELL(?!.*(TOP|PICK))",
        "O": r"O\b|OTHER",
        "P": r"P\b|PARAM",
        "C": r"C\b|CURVE|LOG_DEFINITION",
        "A": r"A\b|ASC|LOG_DATA",
    }
)
_DATA_SET_TITLE_PATTERN = re.compile(r"\w+_(DEFINITION|DATA|PARAMETER)")
_HEADER_CAPTION_PATTERN = re.compile(r"(?i)\s*MNEM\w*\W+UNITS?\b")

# By section letter. Release 0.1 wrote `FACIES 1 = Sand` in ~Other.
_LEGEND_PATTERNS = frozendict(
    {
        "O": re.compile(r"(?m)^(?P<curve>\S+) (?P<code>\d{1,15}) = (?P<name>.*\S)"),
        "P": re.compile(
            r"(?m)^[ \t]*[^\s.]+[ \t]*\.[ \t](?P<name>[^:\n]+): "
            r"Name of (?P<curve>\S+) code (?P<code>-?\d{1,15})\b.*"
        ),
    }
)

type _HeaderItems = Iterable[lasio.HeaderItem]


@dataclass(frozen=True)
class _Section:
    title: str  # the rest of the line after "~"
    body: str
    first_line_number: int  # of `body`


def is_las_text(text: str) -> bool:
    """Return whether a LAS header section begins near the start of `text`."""
    return bool(re.search(r"(?im)^[ \t]*~[VWC]", text[:20_000]))


def read_las(text: str, source: str) -> RawTable:
    """Parse `text`, the contents of the file called `source`."""
    sections, notes = _split_sections(text)
    for letter, section_name in ("C", "~Curve"), ("A", "~A (data)"):
        if letter not in sections:
            raise DataError(f"it has no {section_name} section.")
    header = _parse_header(sections, notes)
    well_items = header.well if "W" in sections else ()
    mnemonics = [curve.original_mnemonic for curve in header.curves]

    data_section = sections["A"]
    title_mnemonics = data_section.title.upper().split()[1:]
    if title_mnemonics != mnemonics and sorted(title_mnemonics) == sorted(mnemonics):
        raise DataError("its ~A line and its ~Curve section list the curves in different orders.")
    table, decimal_mark = read_data_section(
        data_section.body,
        data_section.first_line_number,
        mnemonics,
        str(_get_header_value(header.version, "DLM")),
        is_wrapped=str(_get_header_value(header.version, "WRAP")).upper().startswith("Y"),
    )
    curves = [
        Curve(item.original_mnemonic, _get_curve_unit(item), table[index], description=item.descr)
        for index, item in enumerate(header.curves)
    ]
    range_units = [
        item.unit for item in well_items if item.original_mnemonic in ("STRT", "STOP", "STEP")
    ]
    depth_unit, conflicting_unit = select_depth_unit([curves[0].unit, *range_units])
    curves[0] = replace(curves[0], unit=depth_unit, conflicting_unit=conflicting_unit)

    first_curve_type = get_curve_type(mnemonics[0])
    if first_curve_type == DEPTH and table[0].dtype.kind == "f":
        notes += _check_stop_depth(well_items, table[0])
    null_value = _get_header_value(well_items, "NULL")
    return RawTable(
        source=source,
        curves=number_duplicate_curves(curves),
        fallback_well_name=PurePath(source).stem,
        decimal_mark=decimal_mark,
        well_names=_read_well_names(well_items, sections["W"].body) if "W" in sections else (),
        uwi=_read_header_name(well_items, "UWI") or _read_header_name(well_items, "API"),
        null_value=None if isinstance(null_value, str) else float(null_value),
        is_first_curve_depth=(
            first_curve_type is None and DEPTH_QUANTITY.find_unit(depth_unit) is not None
        ),
        has_zero_step=_get_header_value(well_items, "STEP") == 0,
        notes=tuple(notes),
        legends=_parse_legends(sections),
    )


def _split_sections(text: str) -> tuple[dict[str, _Section], list[str]]:
    """Return the supported sections by letter, and a note for each skipped data section."""
    offsets = [
        match.start()
        for match in re.finditer("~", text)
        if re.search(r"(^|\n)[ \t]*\Z", text[max(match.start() - 40, 0) : match.start()])
    ]
    candidates: dict[str, list[_Section]] = {}
    notes = []
    for start, stop in pairwise([*offsets, len(text)]):
        title, _, body = text[start + 1 : stop].partition("\n")
        title = title.strip()
        if letter := _get_section_letter(title):
            section = _Section(title, body, text.count("\n", 0, start) + 2)
            candidates.setdefault(letter, []).append(section)
        elif "_DATA" in title.upper():
            notes.append(f"the section ~{title.split()[0]} was not read.")
    sections = {}
    for letter, alike in candidates.items():
        pattern = _SECTION_TITLE_PATTERNS[letter]
        usual = [section for section in alike if re.match(pattern, section.title.upper())] or alike
        if len(usual) > 1 and letter not in ("O", "P"):
            raise DataError(f"it has a second ~{usual[1].title} section. Save each log as a file.")
        sections[letter] = usual[-1]
        notes += [
            f"the section ~{section.title} was not read."
            for section in alike
            if section not in usual
        ]
    return sections, notes


def _get_section_letter(title: str) -> str | None:
    title = title.upper()
    for letter, pattern in _SECTION_TITLE_PATTERNS.items():
        if re.match(pattern, title):
            return letter
    is_named_by_letter = title[:1] in _SECTION_TITLE_PATTERNS
    return title[0] if is_named_by_letter and not _DATA_SET_TITLE_PATTERN.match(title) else None


def _list_header_items(section: _Section, notes: list[str]) -> str:
    """Return the lines of `section` that are items. Skipped lines with words add to `notes`."""
    item_lines = []
    for line_number, line in iterate_nonblank_lines(section.body, section.first_line_number):
        is_comment = line.lstrip().startswith("#") or _HEADER_CAPTION_PATTERN.match(line)
        if is_comment or not re.search(r"[^\W_]", line):
            continue
        is_prose = ":" not in line and not re.match(r"\s*[^\s.]+( \S+)?\s*\.", line)
        if is_prose:
            notes.append(f"line {line_number} is not a header item, and was skipped.")
        else:
            item_lines.append(line)
    return "\n".join(item_lines)


def _parse_header(sections: Mapping[str, _Section], notes: list[str]) -> lasio.LASFile:
    text = "".join(
        f"~{letter}\n{_list_header_items(sections[letter], notes)}\n"
        for letter in "VWC"
        if letter in sections
    )
    try:
        header = lasio.read(io.StringIO(text), ignore_data=True, mnemonic_case="upper")
    except Exception as error:  # lasio raises several types, including KeyError
        detail = str(error).partition("): ")[2] or str(error)
        raise DataError(f"its header cannot be read: {detail}.") from error
    if not header.curves:
        raise DataError("its ~Curve section lists no curves.")
    return header


def _get_header_value(items: _HeaderItems, mnemonic: str) -> str | float:
    """Return the value of the item called `mnemonic`, or "" if there is none."""
    return next((item.value for item in items if item.original_mnemonic == mnemonic), "")


def _get_curve_unit(item: lasio.HeaderItem) -> str:
    """Return the unit of a ~Curve item. After `RHOB . G/C3`, lasio parses it as the value."""
    unit_in_value = str(item.value) if is_known_unit(str(item.value)) else ""
    return str(item.unit).strip("_") or unit_in_value


def _check_stop_depth(well_items: _HeaderItems, depths: pd.Series) -> list[str]:
    """Return a note if the STOP item is outside the range of `depths`, as in a truncated file."""
    null_value, stop, step = (
        _get_header_value(well_items, mnemonic) for mnemonic in ("NULL", "STOP", "STEP")
    )
    if isinstance(stop, str) or stop == null_value:
        return []
    tolerance = max(0.0 if isinstance(step, str) else abs(step), 0.5)
    if depths.min() - tolerance <= stop <= depths.max() + tolerance:
        return []
    return [f"the header says that the log stops at {stop:g}, but no row is there."]


def _parse_legends(sections: Mapping[str, _Section]) -> dict[str, dict[str, str]]:
    """Return the name of each code by curve, from the lines that `writers.las` writes."""
    legends: dict[str, dict[str, str]] = {}
    for letter, pattern in _LEGEND_PATTERNS.items():
        for match in pattern.finditer(sections[letter].body if letter in sections else ""):
            name = clean_name(parse_exact_name(match[0]) or match["name"])
            legends.setdefault(match["curve"].upper(), {})[match["code"]] = name
    return legends


def _read_header_name(items: _HeaderItems, mnemonic: str) -> str:
    """Return the text of the item called `mnemonic`, as it was before any transliteration."""
    for item in items:
        if item.original_mnemonic == mnemonic:
            return clean_name(parse_exact_name(item.descr) or item.value)
    return ""


def _read_well_names(well_items: _HeaderItems, well_section: str) -> tuple[str, ...]:
    """Return the WELL and UWI values that are not empty, with the preferred name first."""
    value = _get_header_value(well_items, "WELL")
    uwi = _read_header_name(well_items, "UWI")
    if isinstance(value, str):
        value = _read_header_name(well_items, "WELL")
    # lasio parses 0070 as a number, and reads the wrong side of the colon if VERS is wrong.
    if not isinstance(value, str) or get_curve_type(value) == WELL:
        line = re.findall(r"(?im)^[ \t]*(WELL[ \t]*[.:].*)", well_section)[0]
        parts = read_header_line(line, section_name="Well")
        is_placeholder = not parts["value"] or get_curve_type(parts["value"]) == WELL
        text = parts["descr"] if is_placeholder else parts["value"]
        value = "" if get_curve_type(text) == WELL else text
    well_name = clean_name(value)
    # The UWI "16/2-16" is preferred to the name "16/2-16 Johan Sverdrup".
    names = (uwi, well_name) if well_name.startswith(f"{uwi} ") else (well_name, uwi)
    return tuple(name for name in names if name)
