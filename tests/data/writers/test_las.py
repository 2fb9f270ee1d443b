import io
import re

import lasio
import pytest

from data.writers.las import format_las

CSV = """WELL,UWI,MD (ft),GR,Kå (µD),FACIES
Blåbær: 井,007-A,3280.839895013123,10,0.00000012,7
Blåbær: 井,007-A,3281.339895013123,,3e20,0
Blåbær: 井,007-A,3281.839895013123,30,1,
"""
FACIES_NAMES = {"7": "Grès: fin", "0": "007 sand"}


@pytest.fixture
def field(read_contents):
    field, _ = read_contents(CSV, facies_names=FACIES_NAMES)
    return field


@pytest.fixture
def text(field):
    well, units = field.wells[0], {log.name: log.unit for log in field.logs}
    return format_las(well, well.table, units, "~Ås\n~A", facies=field.facies)


def test_the_file_is_printable_ascii_without_exponents(text):
    assert re.fullmatch(r"([ -~]+\r\n)+", text)
    assert text.partition("~ASCII\r\n")[2].splitlines() == [
        "3280.839895013123 10.0 0.00000012 7",
        "3281.339895013123 -999.25 300000000000000000000.0 0",
        "3281.839895013123 30.0 1.0 -999.25",
    ]


def test_lasio_reads_the_header(text):
    las = lasio.read(io.StringIO(text))
    assert las.well["WELL"].value == "Blabaer; U+4E95"
    assert las.well["UWI"].value == "007-A"
    assert (las.well["STEP"].value, las.well["STEP"].unit) == (0.5, "FT")
    assert [curve.unit for curve in las.curves] == ["FT", "API", "uD", ""]
    legend = {item.mnemonic: item.value for item in las.params}
    assert legend == {"FACIES_0": "007 sand", "FACIES_7": "Gres; fin"}


def test_names_codes_and_depths_read_back_exactly(field, text, read_contents):
    imported_field, _ = read_contents(text)
    expected, actual = field.wells[0], imported_field.wells[0]
    assert imported_field.facies == field.facies
    assert (actual.name, actual.uwi, actual.depth_unit.name) == ("Blåbær: 井", "007-A", "feet")
    assert actual.get_source_depths() == pytest.approx(expected.get_source_depths(), rel=1e-15)


@pytest.mark.parametrize("unit", ["m", "ft", "0.1in", "cm", "in", "mm"])
def test_every_depth_unit_reads_back(read_contents, unit):
    field, _ = read_contents(f"WELL,MD ({unit}),GR\nA,1000.25,5\nA,1000.5,6\n")
    well = field.wells[0]
    imported_field, _ = read_contents(format_las(well, well.table, {}))
    assert imported_field.wells[0].depth_unit == well.depth_unit
    assert list(imported_field.wells[0].get_source_depths()) == [1000.25, 1000.5]
