import numpy as np
import pytest

from core.tracks import compute_proportional_runs, downsample_codes, downsample_curve, wrap_curve

DEPTHS_WITH_GAP = np.r_[np.arange(0, 400, 0.1), np.arange(600, 1000, 0.1)]


def test_a_downsampled_curve_keeps_spikes_and_gaps():
    values = np.where(np.arange(8000) == 77, 99.0, 1.0)
    line, _ = downsample_curve(DEPTHS_WITH_GAP, values, (0, 1000))
    assert (np.nanmax(line), np.isnan(line).sum(), len(line) < 1300) == (99, 1, True)


def test_a_gap_in_depth_ends_a_run_of_codes():
    runs = downsample_codes(DEPTHS_WITH_GAP, np.zeros(8000, int), (0, 1000))
    assert [*runs.tops, *runs.bases] == pytest.approx([-0.05, 599.95, 399.95, 999.95])


@pytest.mark.parametrize("interval", [(0, 100), (0, 1000)])
def test_proportional_runs_give_each_code_the_thickness_of_its_samples(interval):
    codes = (np.random.default_rng(0).random(8000) < 0.05).astype(int)
    runs = compute_proportional_runs(DEPTHS_WITH_GAP, codes, interval)
    sample_count = codes[interval[1] >= DEPTHS_WITH_GAP].sum()
    assert (runs.bases - runs.tops)[runs.codes == 1].sum() == pytest.approx(0.1 * sample_count)


def test_a_curve_wraps_round_both_edges_of_its_scale():
    values = np.array([2.5, 2.5, 1.3, 2.5, 2.5, 2.5, 3.1])
    wrapped, depths = wrap_curve(values, np.arange(7.0), 1.95, 2.95)
    assert wrapped == pytest.approx([3.5, 2.3, 3.5, np.nan, 1.5, 2.1, np.nan], nan_ok=True)
    assert depths == pytest.approx([1, 2, 3, np.nan, 5, 6, np.nan], nan_ok=True)


@pytest.mark.parametrize("values", [[], [1.95, np.nan, 2.95]])
def test_a_curve_within_its_scale_is_not_wrapped(values):
    wrapped, _ = wrap_curve(np.array(values), np.arange(len(values), dtype=float), 1.95, 2.95)
    assert len(wrapped) == 0
