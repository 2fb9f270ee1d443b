from data.models.mnemonics import ALIASES, get_curve_type
from data.models.quantities import QUANTITIES


def test_every_standard_log_is_recognised_by_its_own_name():
    assert [get_curve_type(name) for name in QUANTITIES] == list(QUANTITIES)


def test_every_alias_is_normalised_and_has_one_curve_type():
    for curve_type, aliases in ALIASES.items():
        assert {get_curve_type(alias) for alias in aliases.split()} == {curve_type}
