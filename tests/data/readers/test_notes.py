from data.readers.notes import DecisionNote, NoteGroup, group_notes


def test_notes_are_grouped_across_wells_and_numbers_with_decisions_first():
    notes = [
        ("a.las", "3 row(s) of Alpha were left out."),
        ("b.las", "1,200 row(s) of Beta were left out."),
        *((source, DecisionNote("GR is in CPS.")) for source in "wxyz"),
        ("", "GR was normalised."),
    ]
    assert group_notes(notes, {"Alpha", "Beta"}) == (
        NoteGroup(("4 files: GR is in CPS.",), needs_decision=True),
        NoteGroup(tuple(f"{source}: {note}" for source, note in notes[:2])),
        NoteGroup(("GR was normalised.",)),
    )
