import io

import openpyxl
import pytest

from data.errors import DataError
from data.readers.roster import read_roster

EXPECTED = [("007", "Zoë One"), ("0120", "Student Two")]
MOODLE = (
    '"First name","Last name","ID number",Institution,"Email address","Course total (Real)"\n'
    "Zoë,One,007,,one@example.org,-\nStudent,Two,0120,,two@example.org,-\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab (12)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"One, Zoë",51,007,one,A,\n"Student, Test",53,,9f3,A,\n'
)


def read_entries(text, encoding="utf-8"):
    return list(read_roster(text.encode(encoding), "roster.csv").entries)


@pytest.mark.parametrize(
    "text",
    [
        MOODLE,
        MOODLE.replace(",", ";").replace("\n", "\r\n"),
        f"sep=,\nPetrophysics, week 2\n\n{MOODLE},,,\n",
        "007, Zoë One\n0120, Student Two",
        "Zoë One\t007\nStudent Two\t0120\n",
        "007 Zoë One\n0120   Student Two\n",
        "Zoë One 007\nStudent Two 0120\n",
        'Student ID,Name\n="007",Zoë One\n\'0120,Student Two\n007,Zoë One\n',
        "Numéro;Prénom;Nom\n007;Zoë;One\n0120;Student;Two\n",
    ],
)
def test_every_form_gives_the_same_students_with_their_leading_zeros(text):
    assert read_entries(text) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encodings_of_a_spreadsheet_are_read(encoding):
    assert read_entries(MOODLE, encoding) == EXPECTED


def test_a_canvas_export_gives_its_sis_ids_without_its_placeholder_rows():
    roster = read_roster(CANVAS.encode(), "grades.csv")
    assert list(roster.entries) == [("007", "One, Zoë")]
    assert roster.notes[0] == "Student IDs are from the column “SIS User ID”."


def test_an_empty_id_column_gives_way_to_the_email_address():
    entries = read_entries(MOODLE.replace("007", "").replace("0120", ""))
    assert [entry.roster_id for entry in entries] == ["one@example.org", "two@example.org"]


def test_a_comma_in_a_name_does_not_hide_a_semicolon():
    assert read_entries("1;One, Zoë\n2;Two, Student") == [("1", "One, Zoë"), ("2", "Two, Student")]


def test_a_workbook_is_read():
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in ("Student ID", "Name"), *EXPECTED:
        workbook.active.append(row)
    workbook.save(buffer)
    assert list(read_roster(buffer.getvalue(), "roster.xlsx").entries) == EXPECTED


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "lists no students"),
        ("Student ID,Name\n", "lists no students"),
        (MOODLE.replace("0120", ""), r"line 3 \(Student Two\) has no student ID"),
        (MOODLE.replace("0120", "007"), r"007 is on line 2 \(Zoë One\) and on line 3"),
        (MOODLE.replace("0120", "1.23E+11"), "rounded the student ID on line 3"),
        ("007, One\n008\tTwo, Student\n009, Three", "line 2 would have the student ID “008 Two”"),
        ("007, One\n008 Two", "line 2 would have the student ID “008 Two”"),
        ('1,"One\n2,Two\n', "never closed"),
    ],
)
def test_an_unusable_roster_is_refused_with_its_cause(text, expected_message):
    with pytest.raises(DataError, match=expected_message):
        read_entries(text)
