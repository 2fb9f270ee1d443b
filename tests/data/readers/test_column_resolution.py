from data.readers.resolved_table import CurveMapping


def test_units_are_inferred_for_each_well_of_a_table(read_contents):
    field, _ = read_contents("WELL,MD,RHOB,NPHI\nA,1,2.4,0.2\nA,2,2.4,0.2\nB,1,2400,20\n")
    assert [list(well.table.loc[0, ["RHOB", "NPHI"]]) for well in field.wells] == [[2.4, 0.2]] * 2


def test_similar_well_names_curve_names_and_zone_codes_stay_distinct(read_contents):
    field, _ = read_contents(
        "WELL;MD;GR;GR;GR_2;RT;FM\nW1_1;1,5;1,5;2,5;3,5;2.310;3.1\nW11;1,5;1;2;3;2.32;3.10\n"
    )
    rows = [list(well.table.drop(columns=["DEPTH", "FACIES"]).iloc[0]) for well in field.wells]
    assert rows == [[1.5, 2.31, 2.5, 3.5, "3.1"], [1, 2.32, 2, 3, "3.10"]]


def test_curve_mappings_report_the_type_and_source_unit_of_each_curve(read_contents):
    _, result = read_contents("MD (ft),DEN,SP (mV),REMARK\n10,2400,-5,cored\n")
    assert result.curve_mappings == (
        CurveMapping("MD (ft)", "MD", "DEPTH", "feet", source="file0.txt"),
        CurveMapping("DEN", "DEN", "RHOB", "kg/m³", source="file0.txt"),
        CurveMapping("SP (mV)", "SP", "keep", source="file0.txt"),
        CurveMapping("REMARK", "REMARK", "ignore", source="file0.txt"),
    )
