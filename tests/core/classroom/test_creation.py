from dataclasses import replace

import numpy as np
import pytest

from core.classroom.creation import create_classroom
from core.classroom.models import ClassroomSettings
from core.classroom.scoring import get_reference_trees, load_experiment
from core.fields import load_field
from data.errors import DataError


def test_each_classroom_has_its_own_teaching_field(repository, classroom):
    public_field = load_field("teaching")
    other_classroom = create_classroom(repository, ClassroomSettings(), public_field)
    fields = [
        public_field,
        load_experiment(repository, classroom).field,
        load_experiment(repository, other_classroom).field,
    ]
    tables = [field.wells[0].table for field in fields]
    assert len({table["GR"][0] + table["RHOB"][1] for table in tables}) == 3


def test_cart_can_be_beaten_on_a_teaching_field(repository, classroom):
    trees = get_reference_trees(load_experiment(repository, classroom), classroom)
    for role in "training", "validation":
        assert trees.optimal.compute_score(role) >= trees.cart.compute_score(role) + 0.05


@pytest.mark.parametrize("role", ["validation", "blind"])
def test_a_held_out_well_without_a_chosen_log_prevents_creation(repository, role):
    field = load_field("teaching")
    wells = tuple(
        replace(well, table=well.table.assign(RHOB=np.nan)) if well.role == role else well
        for well in field.wells
    )
    field = replace(field, key="own-1", revision=role, wells=wells)
    with pytest.raises(DataError, match=f"The {role} well Well . has no RHOB"):
        create_classroom(repository, ClassroomSettings(), field)
    assert repository.list_classrooms() == []
