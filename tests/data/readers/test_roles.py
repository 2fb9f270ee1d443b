import pytest

ROLES_BY_LETTER = {"t": "training", "v": "validation", "b": "blind", "u": "unused"}
CSV = "WELL,MD,GR,FACIES\n" + "".join(
    f"{name},{depth},5,Sand\n" for name in "ABCD" for depth in range(10)
)


@pytest.mark.parametrize(
    ("chosen_letters", "expected_letters", "expected_note"),
    [
        ("....", "tttv", "D is held out"),
        ("bb..", "bbtv", "D is held out"),
        ("vv..", "vvtt", ""),
        ("...t", "ttvt", "C is held out"),
        ("tttt", "tttt", "no validation well"),
        ("vvvb", "vvvb", "no training well"),
        ("vbuu", "vbuu", "no training well"),
        ("bbb.", "bbbt", "its deepest 30%"),
    ],
)
def test_a_chosen_role_is_kept(read_contents, chosen_letters, expected_letters, expected_note):
    well_roles = {
        name: ROLES_BY_LETTER[letter]
        for name, letter in zip("ABCD", chosen_letters, strict=True)
        if letter != "."
    }
    field, result = read_contents(CSV, well_roles=well_roles)
    assert "".join(well.role[0] for well in field.wells) == expected_letters
    assert len(result.role_notes) == bool(expected_note)
    assert expected_note in "".join(result.role_notes)


def test_an_unlabelled_well_with_a_chosen_role_gets_a_note(read_contents):
    field, result = read_contents(CSV + "E,1,5,\n", well_roles={"E": "blind"})
    assert field.get_well("E").role == "unused"
    assert "E has no facies labels" in result.role_notes[0]


def test_the_labels_of_a_blind_well_are_not_counted(read_contents):
    _, result = read_contents(CSV + "E,1,5,Coal\nE,2,5,Sand\n", well_roles={"E": "blind"})
    assert result.label_counts == {"Sand": 40, "Coal": 0}
