"""One odd curve, value or line does not cost the rest of its file."""

import numpy as np
import pytest

from data.errors import DataError

NAN = np.nan
LAS = "~V\nVERS. 2.0 :\n~W\nWELL. A :\n~C\nDEPT.M :\nGR.GAPI :\n~A\n1 50\n2 60\n"


def format_table(**columns):
    rows = zip(*columns.values(), strict=True)
    lines = [",".join(map(str, [depth, *row])) for depth, row in enumerate(rows, 1)]
    return "\n".join([",".join(["MD (m)", *columns]), *lines])


def get_values(field, name):
    return field.wells[0].table[name].tolist()


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("NPHI", [0.2] * 90 + [25, 2.5, 0.8], [0.2] * 90 + [0.25, 0.025, 0.008]),
        ("NPHI (v/v)", [0.2] * 3 + [25, 2.5, 0.8], [0.2] * 3 + [0.25, 0.025, 0.008]),
        ("NPHI", [0.2] * 20 + [25, 2.5, 0.8], [0.2] * 20 + [0.25, 0.025, 0.008]),
        ("NPHI", [0.2] * 90 + [0.8, 2.5, 25], [0.2] * 90 + [0.008, 0.025, 0.25]),
        ("NPHI", [0.2] * 90 + [25, 0.8, 2.5], [0.2] * 90 + [0.25, 0.008, 0.025]),
        ("NPHI", [0.2] * 90 + [25, 22, 0.3, 0.3], [0.2] * 90 + [0.25, 0.22, 0.3, 0.3]),
        ("NPHI (%)", [25] * 90 + [0.2] * 20, [0.25] * 90 + [0.2] * 20),
        ("NPHI (%)", [20, 21, 22, 0.2, 0.21], [0.2, 0.21, 0.22, NAN, NAN]),
        ("NPHI", [0.3] * 10 + [8] + [25] * 30, [NAN] * 10 + [0.08] + [0.25] * 30),
        ("NPHI (%)", [25, 9, 2, 0.3, 0.3], [0.25, 0.09, 0.02, 0.003, 0.003]),
        ("NPHI (%)", [25, 0.3, 28], [0.25, 0.003, 0.28]),
        ("NPHI (%)", [25, 9, 1.5] + [0.4] * 20, [0.25, 0.09, 0.015] + [0.004] * 20),
        ("NPHI", [0.2] * 90 + [25, 22, 0.3, 28, 26], [0.2] * 90 + [0.25, 0.22, NAN, 0.28, 0.26]),
        ("NPHI", [0.2] * 90 + [1.4, 0.9], [0.2] * 90 + [1.4, 0.9]),
        ("NPHI", [0.2] * 90 + [25, 0.2], [0.2] * 90 + [NAN, 0.2]),
        ("RHOB", [2300, 2400, 2500, 2.6], [2.3, 2.4, 2.5, 2.6]),
    ],
)
def test_spliced_run_is_converted_as_a_whole(read_contents, heading, values, expected):
    field, _ = read_contents(format_table(**{heading: values}))
    np.testing.assert_array_equal(get_values(field, heading[:4]), expected)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([-998.9, -999.1, -999.25, -999.9, -1000.1], [-998.9, -999.1, -999.25, -999.9, -1000.1]),
        ([-999.1, -999.4, -999.7], [-999.1, -999.4, -999.7]),
        ([-990, -999.25, -991, -999.25, -999.25], [-990, NAN, -991, NAN, NAN]),
        ([5, -999, -999.25, -999.9, 6], [5, NAN, NAN, NAN, 6]),
    ],
)
def test_elevation_passes_through_the_null_value(read_contents, values, expected):
    field, _ = read_contents(format_table(Z_LOC=values))
    np.testing.assert_array_equal(get_values(field, "Z_LOC"), expected)


@pytest.mark.parametrize("word", ["#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#WERT!", "Err:502"])
def test_spreadsheet_error_is_not_a_facies(read_contents, word):
    field, _ = read_contents(format_table(GR=[1, 2, 3], FACIES=["#1", word, "Sand"]))
    assert [facies.name for facies in field.facies] == ["#1", "Sand"]


@pytest.mark.parametrize("cell", ["-1.#IND", "1.#QNAN", "****", "broken", "0", "-999.25"])
def test_dead_curve_is_left_out_or_yields_to_a_live_one(read_contents, cell):
    field, result = read_contents(format_table(GR=[50] * 6, DT=[cell] * 6))
    assert [log.name for log in field.logs] == ["GR"]
    assert any("DT has no values" in note or "DT holds text" in note for note in result.notes)
    field, _ = read_contents(format_table(DT=[cell] * 6, AC=[90] * 6))
    assert get_values(field, "DTC") == [90] * 6


@pytest.mark.parametrize(
    ("heading", "value", "expected_log"),
    [
        ("NEUT (CPS)", 70, ("NEUT", "CPS")),
        ("NEUT", 1800, ("NEUT", "")),
        ("GR (CPS)", 70, ("GR_CPS", "CPS")),
        ("RHOB", 55, ("RHOB_", "")),
    ],
)
def test_curve_that_is_not_its_namesake_keeps_its_values(
    read_contents, heading, value, expected_log
):
    field, result = read_contents(format_table(**{heading: [value]}))
    assert [(log.name, log.unit) for log in field.logs] == [expected_log]
    assert get_values(field, expected_log[0]) == [value]
    assert result.note_groups[0].needs_decision


def test_chosen_type_that_the_values_rule_out_is_rejected(read_contents):
    with pytest.raises(DataError, match="typically 55, which is not density"):
        read_contents(format_table(X=[55]), curve_types={"X": "RHOB"})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("~C\n", "~C\n=========\n"),
        ("~C\n", "~C\n....... : ....\n"),
        ("~C\n", "~C\nMNEM.UNIT  API CODE : DESCRIPTION\n"),
        ("~W\n", "~W\nLogged on the second trip\n"),
        ("~C\n", "~Comments\nnone\n~CURVE_INFORMATION_BLOCK\n"),
        ("2 60\n", "2 60\n--------\n"),
        ("~C\n", "~Crv_Info\n"),
        ("~A\n", "~A_Log_Section\nDEPT GR\n---- ---\n"),
    ],
)
def test_las_line_that_carries_nothing_is_skipped(convert_to_csv, old, new):
    assert convert_to_csv(LAS.replace(old, new)) == convert_to_csv(LAS)


@pytest.mark.parametrize("row_format", ['"{0}" {0}0 7', '"r{0}",{0}0,7', "{0}\t{0}0\t7"])
def test_row_names_without_a_heading_are_left_out(read_contents, row_format):
    rows = [row_format.format(number) for number in range(1, 5)]
    field, _ = read_contents("\n".join([f"DEPTH{row_format[-2]}GR", *rows]))
    assert get_values(field, "DEPTH") == [10, 20, 30, 40]


@pytest.mark.parametrize("name", ["Grès", "Blåbær", "Calcário", "Mergelgrün", "Sjøbunn"])
def test_one_accented_word_is_read_as_western_text(read_contents, name):
    field, _ = read_contents(format_table(GR=[1], FACIES=[name]).encode("cp1252"))
    assert field.facies[0].name == name


@pytest.mark.parametrize("name", ["拐喀督柯" * 3, "Песчаник", "Grès"])
def test_utf8_is_never_taken_for_a_code_page(read_contents, name):
    field, _ = read_contents(format_table(GR=[1], FACIES=[name]))
    assert field.facies[0].name == name


@pytest.mark.parametrize(
    ("code_heading", "name_heading"),
    [("FACIES", "FACIES_NAME"), ("Facies", "FaciesLabels"), ("LITH_CODE", "LITHOLOGY")],
)
def test_facies_take_their_names_from_a_column_and_keep_their_codes(
    read_contents, code_heading, name_heading
):
    content = format_table(GR=[1, 2, 3], **{code_heading: [7, 3, 7], name_heading: "ABA"})
    field, _ = read_contents(content)
    assert [(facies.name, facies.code) for facies in field.facies] == [("A", 7), ("B", 3)]
    assert [log.name for log in field.logs] == ["GR"]
    field, _ = read_contents(content, facies_names={"7": "Sand"})
    assert get_values(field, "FACIES") == ["Sand", "B", "Sand"]


def test_names_that_do_not_match_the_codes_are_not_used(read_contents):
    field, _ = read_contents(format_table(GR=[1, 2, 3], FACIES=[7, 3, 7], LITHOLOGY="ABB"))
    assert get_values(field, "FACIES") == ["7", "3", "7"]


def test_continuous_log_with_a_facies_mnemonic_is_kept(read_contents):
    values = [0.31, 0.32, 0.35, 0.41, 0.1]
    field, _ = read_contents(format_table(LITH=values))
    assert (field.facies, get_values(field, "LITH")) == ((), values)


def test_ambiguous_number_among_remarks_does_not_reject_the_file(read_contents):
    field, _ = read_contents(format_table(GR=[1, 2, 3], REMARK=['"2,345"', "tight", "wet"]))
    assert [log.name for log in field.logs] == ["GR"]
