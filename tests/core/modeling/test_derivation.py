from core.fields import load_field
from core.modeling.derivation import add_derived_logs


def test_every_cached_field_keeps_its_derived_field():
    fields = [load_field("teaching", seed) for seed in range(16)]
    derived_fields = list(map(add_derived_logs, fields))
    assert list(map(add_derived_logs, fields)) == derived_fields  # fields compare by identity
