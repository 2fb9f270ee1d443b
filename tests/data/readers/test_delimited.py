from itertools import count

import pytest

from tests.helpers.input_cases import BASE_CSV, create_workbook


@pytest.mark.parametrize(
    "content",
    [
        BASE_CSV.encode("utf-16"),
        BASE_CSV.encode("utf-8-sig"),
        BASE_CSV.replace("\n", "\r"),
        BASE_CSV.replace("\n", ",,\r\n,,,,,,\r\n"),
        BASE_CSV.replace(",", " , ").lower().replace("a ,", "A ,").replace(" s", " S"),
        "Survey of depth and GR, 2020\n\n" + BASE_CSV + "\nTotal\n",
        "sep=;\n" + BASE_CSV.replace(",", ";").replace(".", ","),
        BASE_CSV.replace(",", "|"),
        BASE_CSV + BASE_CSV,
        BASE_CSV + "Total,2002,40.25,4.812,\n",
        BASE_CSV.replace(".5,4", ".5 m,4").replace("1001.5", "１００１.５ m"),
        BASE_CSV.replace("\nA,1001", "\n,1001"),
        BASE_CSV.replace(",,", ",-999.25,"),
        BASE_CSV.replace(",,", ",#N/A,"),
        BASE_CSV.replace("1000.5", '"1,000.50"').replace("1001.5", '"1,001.50"'),
        "WELL;DEPTH;GR;RHOB;FACIES\nA;1.001,50;;2.500;Shale\nA;1 000,5;40,25;2.312;Sand\n",
        'WELL DEPTH GR RHOB FACIES\nA 1000.5 40.25 2.312 "Sand"\nA  1001.5 -999 2.5 Shale\n',
        "Well,Depth [cm],Gamma Ray,DEN_KG/M3,Lith\nA,100050,40.25,2312,Sand\nA,100150,,2500,Shale",
        BASE_CSV.replace("RHOB", "RHOB (kg/m3)"),
        create_workbook(Notes=[["read me"]], Logs=[row.split(",") for row in BASE_CSV.split()]),
    ],
    ids=count(),
)
def test_formatting_variants_give_the_same_field_as_the_base_csv(convert_to_csv, content):
    assert convert_to_csv(content) == convert_to_csv(BASE_CSV)
