from itertools import count

import pytest

from data.errors import DataError
from tests.helpers.input_cases import BASE_CSV, BASE_LAS, create_workbook


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        ("", "empty"),
        (bytes(range(256)) * 9, "not text"),
        ("name,age\nAda,3\n", "no header"),
        ("GR,RHOB\n1,2\n", "is a depth"),
        ("DEPTH,GR\n", "no rows"),
        (BASE_CSV.replace("40.25", "40,25"), "line 2 has 6 values under 5"),
        (BASE_CSV.replace(",,", ","), "line 3 has 4 values under 5"),
        (BASE_CSV.replace("1001.5", "10o1.5"), "line 3 is '10o1.5'"),
        (BASE_CSV.replace("Shale", '"Shale'), "quotation mark"),
        ("DEPTH;GR\n1,524;40\n1,525;41\n", "could be 1.524 or 1524"),
        ("DEPTH (ms),GR\n1,55.5\n", "not a known length"),
        (BASE_LAS.replace("42.70 ", "").replace("47.90", "47.90 1"), "line 18 has 4 values"),
        (BASE_LAS.replace("38.20", "38.20 7"), "line 17 has 6 values"),
        (BASE_LAS.replace("~ASCII", "~A DEPT RHOB GR NPHI FACIES"), "different orders"),
        (
            "DEPTH,GR\n" + "".join(f"{index % 9},{index}\n" for index in range(18)),
            "start again on line 11",
        ),
        ("Well,Top,Facies\nA,1,Sand\n", "for A, but no file has logs"),
        (create_workbook(Logs=[["DEPTH", "GR"], [1, "=A2*2"]]), "B2 of sheet Logs is a formula"),
        (BASE_CSV + BASE_CSV.replace("GR,RHOB", "RHOB,GR"), "header on line 4 differs"),
        ("MD,GR\n1,5\n2,6\nMD,GR\n1,7\n", "second table starts on line 4"),
        ("DEPTH (m),GR\n100 ft,5\n", "feet and also in metres"),
        (BASE_LAS + BASE_LAS, "second ~Version"),
        (
            "DEPTH,FACIES\n" + "".join(f"{index},{index / 7}\n" for index in range(99)),
            "continuous log",
        ),
    ],
    ids=count(),
)
def test_invalid_or_ambiguous_file_is_rejected_with_its_name_and_the_cause(
    read_contents, content, expected_message
):
    with pytest.raises(DataError, match=f"^file0.txt: .*{expected_message}"):
        read_contents(content)
