from itertools import count

import pytest

from data.errors import DataError
from tests.helpers.input_cases import BASE_LAS, read_input_case


@pytest.mark.parametrize(
    "content",
    [
        BASE_LAS.replace("      ", "\t"),
        BASE_LAS.replace("\n", "\r\n\r\n") + "\x1a",
        BASE_LAS.lower().replace("tarn hollow", "Tarn Hollow"),
        BASE_LAS.replace("~ASCII\n", "~A DEPT GR RHOB\n# a comment\n"),
        BASE_LAS.replace("NULL. -999.25", "NULL. -1").replace("-999.25", "-1.0000"),
        BASE_LAS.replace("NULL. -999.25 : missing value\n", ""),
        BASE_LAS.replace("RHOB  .G/C3", "ZDEN  .[gm/cc]").replace("DEPT  .M", "INDEX .M"),
        BASE_LAS.replace(".V/V", ".PU"),
        BASE_LAS.replace("RHOB  .G/C3", "RHOB . G/C3").replace(" -999.25  ", " -999.2501  "),
        BASE_LAS.replace("VERS. 2.0", "VERS. 1.2"),
        BASE_LAS.replace("WELL. Tarn Hollow 7 : well name", "WELL. WELL : Tarn Hollow 7"),
        BASE_LAS.replace("2.694", "2694.").replace("-999.25      0.344", "0.0 0.344"),
        BASE_LAS + "~Other\nsome remarks\n",
    ],
    ids=count(),
)
def test_vendor_variants_give_the_same_field_as_the_base_las(convert_to_csv, content):
    assert convert_to_csv(content) == convert_to_csv(BASE_LAS)


def test_wrapped_row_with_a_missing_value_is_rejected(read_contents):
    with pytest.raises(DataError, match="5 curves"):
        read_contents(read_input_case("las_wrapped.las").replace("42.70", ""))


@pytest.mark.parametrize("rows", ['1 5 Sand\n2 6 "Shale\n', '1 5 Sand\n2 6 "Shale\n3 7 Coal"\n'])
def test_an_unclosed_quote_is_reported_with_its_line(read_contents, rows):
    with pytest.raises(DataError, match="quotation mark on line 9 is opened"):
        read_contents("~V\nVERS. 2.0 :\n~C\nDEPT.m :\nGR. :\nFACIES. :\n~A\n" + rows)
