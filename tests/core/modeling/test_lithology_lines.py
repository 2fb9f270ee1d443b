from dataclasses import replace

import pytest

from core.fields import load_field
from core.modeling.lithology_lines import TICK_POROSITIES, compute_lithology_lines


def get_logs(*names):
    return [load_field("teaching").get_log(name) for name in names]


@pytest.mark.parametrize(
    ("name", "porosity", "neutron", "density"),
    [
        ("Sandstone", 0, -0.04, 2.65),
        ("Sandstone", 0.2, 0.168, 2.32),  # 0.2 - 0.8 * 0.04, and 0.2 + 0.8 * 2.65
        ("Limestone", 0, 0, 2.71),
        ("Limestone", 0.3, 0.3, 2.197),
        ("Dolomite", 0, 0.04, 2.87),
        ("Dolomite", 0.4, 0.424, 2.122),
    ],
)
def test_a_tick_has_its_hand_value_in_either_axis_order(name, porosity, neutron, density):
    index = TICK_POROSITIES.index(porosity)
    assert compute_lithology_lines(get_logs("NPHI", "RHOB"))[name][index] == (neutron, density)
    assert compute_lithology_lines(get_logs("RHOB", "NPHI"))[name][index] == (density, neutron)


def test_other_logs_and_other_units_have_no_lines():
    neutron, density = get_logs("NPHI", "RHOB")
    assert not compute_lithology_lines(get_logs("GR", "RHOB"))
    assert not compute_lithology_lines([replace(neutron, unit="cps"), density])
