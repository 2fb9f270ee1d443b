from tests.helpers.input_cases import create_workbook


def test_merged_cell_labels_every_row_in_its_range(read_contents):
    rows = [["MD", "GR", "Facies"], [1, 5, "Sand"], [2, 6], [3, 7], [4, 8, "Shale"]]
    field, _ = read_contents(create_workbook(["C2:C3"], Logs=rows))
    assert list(field.wells[0].table["FACIES"].cat.codes) == [0, 0, -1, 1]
