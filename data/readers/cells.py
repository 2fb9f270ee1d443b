"""Split text into cells, and parse columns of cells as numbers or names."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from unicodedata import normalize

import numpy as np
import pandas as pd

from data.errors import DataError
from data.models.columns import CATEGORICAL_COLUMNS
from data.models.mnemonics import get_curve_type
from data.models.names import clean_name
from data.readers.missing_values import is_null_word

WHITESPACE = r"\s+"
"""The separator of a table whose cells are separated by runs of whitespace."""

_DECIMAL_MARK_SAMPLE_LENGTH = 50_000  # characters


def _compile_decimal_pattern(mark: str) -> re.Pattern[str]:
    """Return a pattern for the numbers in which `mark` cannot be a thousands separator."""
    other_mark = "," if mark == "." else r"\."
    mark = re.escape(mark)
    return re.compile(
        rf"[-+−]?(\d+{mark}(\d\d?|\d{{4,}})|(0|\d{{4,}}){mark}\d+"
        rf"|\d+([{other_mark} ']\d{{3}})+{mark}\d+)"
    )


_DECIMAL_PATTERNS = frozendict((mark, _compile_decimal_pattern(mark)) for mark in ".,")


def split_row(line: str, separator: str) -> list[str]:
    if separator == WHITESPACE:
        return [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', line)]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def iterate_nonblank_lines(body: str, first_line_number: int) -> Iterator[tuple[int, str]]:
    """Yield the number and the text of each line of `body` that is not blank."""
    numbered_lines = enumerate(body.split("\n"), first_line_number)
    return ((line_number, line) for line_number, line in numbered_lines if line.strip())


def detect_decimal_mark(body: str, separator: str) -> str | None:
    """Return the decimal mark of most unambiguous numbers near the start of `body`, or None."""
    lines = normalize("NFKC", body[:_DECIMAL_MARK_SAMPLE_LENGTH]).split("\n")
    cells = (cell.strip() for line in lines for cell in split_row(line, separator))
    if not any("," in line for line in lines):
        return "." if any(map(_DECIMAL_PATTERNS["."].fullmatch, cells)) else None
    patterns = tuple(_DECIMAL_PATTERNS.items())
    counts = Counter(
        mark for cell in cells for mark, pattern in patterns if pattern.fullmatch(cell)
    )
    return counts.most_common(1)[0][0] if counts else None


def find_text_columns(column_names: Sequence[str]) -> list[int]:
    """Return the indices of the columns that must be read as text, to keep names such as 007."""
    return [
        index
        for index, name in enumerate(column_names)
        if get_curve_type(name) in CATEGORICAL_COLUMNS
    ]


def read_columns(
    body: str,
    separator: str,
    column_count: int,
    first_line_number: int,
    decimal_mark: str | None,
    text_columns: Collection[int],
) -> pd.DataFrame:
    """Parse `body` into `column_count` columns, indexed by line number, without empty rows.

    A short row is padded. A long row raises `pandas.errors.ParserError`.
    """
    # pandas silently truncates a long first row, so a row of empty cells precedes it.
    empty_cell = '"" ' if separator == WHITESPACE else separator
    empty_row = empty_cell * (column_count - 1) + '""\n'
    table = pd.read_csv(
        io.BytesIO((empty_row + body).encode()),
        sep=separator,
        header=None,
        decimal="," if decimal_mark == "," and separator != "," else ".",
        dtype=dict.fromkeys(text_columns, str),
        keep_default_na=False,
        na_values=[""],
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
    )
    table.index = table.index + first_line_number - 1
    rows = table.iloc[1:]
    return rows.dropna(how="all") if rows[0].hasnans else rows


def parse_numbers(values: pd.Series, decimal_mark: str | None) -> tuple[pd.Series, pd.Series]:
    """Return `values` as floats, and the cells that are neither numbers nor empty.

    `decimal_mark` is that of the table. A column that unambiguously uses another keeps its own.
    """
    if values.dtype.kind in "fiu":
        return values.astype(float), values[:0]
    codes, unique_values = pd.factorize(values)
    texts = pd.Series(unique_values).astype(str).str.normalize("NFKC").str.strip()
    column_marks = [
        mark
        for mark, pattern in _DECIMAL_PATTERNS.items()
        if texts.str.fullmatch(pattern.pattern).any()
    ]
    if column_marks:
        decimal_mark = column_marks[0] if len(column_marks) == 1 else None
    if decimal_mark is None:
        decimal_mark = "."
        ambiguous_texts = texts[texts.str.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}")]
        if len(ambiguous_texts) and texts.str.contains(r"^\D*$").sum() > max(len(texts) / 2, 1):
            texts[ambiguous_texts.index] = "text"  # the column holds remarks, not numbers
        elif len(ambiguous_texts):
            text = ambiguous_texts.iloc[0]
            line_number = values.index[codes == ambiguous_texts.index[0]][0]
            raise DataError(
                f"{text} on line {line_number} could be {text.replace(',', '.')} or "
                f"{text.replace(',', '')}. Save the file with decimal points and no thousands "
                "separators."
            )
    thousands_separator = "[., '’]".replace(decimal_mark, "", 1)
    is_grouped = texts.str.match(
        rf"[-+−]?[1-9]\d{{0,2}}({thousands_separator}\d{{3}})+(\{decimal_mark}\d*)?$"
    )
    ungrouped_texts = texts[is_grouped].str.replace(thousands_separator, "", regex=True)
    literals = texts.mask(is_grouped, ungrouped_texts).str.replace(",", ".").str.replace("−", "-")
    is_valid = literals.str.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
    # An empty cell has code -1, which selects the appended element.
    numbers = np.append(literals.where(is_valid).astype(float), np.nan)
    is_unparsed = np.append(~is_valid & (texts != ""), values=False)
    return pd.Series(numbers[codes], values.index), values[is_unparsed[codes]]


def parse_names(values: pd.Series, sentinels: Collection[float] | None) -> pd.Series:
    """Return `values` as categorical text.

    Pass `sentinels` for facies or zones: integer codes then lose their decimals, and `sentinels`
    and null words become missing. Pass None for well names, which are kept as written.
    """
    codes, unique_values = pd.factorize(values)
    names = [clean_name(value) for value in unique_values]
    if sentinels is not None:
        names = [_normalise_label(name, sentinels) for name in names]
    # An empty cell has code -1, which selects the appended None.
    names_or_none = np.array([*(name or None for name in names), None], dtype=object)
    merged_codes, categories = pd.factorize(names_or_none)
    return pd.Series(pd.Categorical.from_codes(merged_codes[codes], categories), values.index)


def _normalise_label(label: str, sentinels: Collection[float]) -> str:
    """Return the canonical text of a facies or zone `label`, or "" if it means missing."""
    if re.fullmatch(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?", label):
        number = float(label.replace(",", "."))
        if number in sentinels:
            return ""
        return f"{number:.15g}" if number.is_integer() else label
    return "" if is_null_word(label) else label
