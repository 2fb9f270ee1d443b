import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.modeling.scales import fit_scale
from data.models.quantities import create_log


@given(st.integers(1_500_000, 3_000_000))
def test_quantized_values_fall_on_the_same_side_of_a_cutoff_as_floats(tick):
    scale = fit_scale(create_log("RHOB"), np.array([2.0, 2.9]))
    cutoff = round(tick / 1e6, scale.decimals)
    values = np.array(
        [np.nextafter(cutoff, 0), cutoff, np.nextafter(cutoff, 9), np.float32(cutoff)]
    )
    goes_left = scale.quantize_values(values) <= round(cutoff * 10**scale.decimals)
    assert list(goes_left) == list(values <= cutoff)
