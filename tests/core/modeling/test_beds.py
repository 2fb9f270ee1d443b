import numpy as np
import pytest

from core.modeling.beds import find_beds, merge_thin_beds


def merge_facies_string(facies, min_thickness, depths=None):
    """Merge samples 0.1 m apart, with one letter for each facies and "@" for no prediction."""
    indices = np.array([ord(letter) - ord("A") for letter in facies], dtype=int)
    depths = 1500 + 0.1 * np.array(range(len(facies)) if depths is None else depths)
    merged = merge_thin_beds(depths, indices, min_thickness)
    return "".join(chr(ord("A") + index) for index in merged)


@pytest.mark.parametrize(
    ("facies", "min_thickness", "expected"),
    [
        ("AAABAAA", 0, "AAABAAA"),
        ("AAABAAA", 0.3, "AAAAAAA"),
        ("AAABBBCCC", 0.3, "AAABBBCCC"),
        ("AAABCCCC", 0.3, "AAACCCCC"),
        ("AAABCCC", 0.3, "AAAACCC"),
        ("AAAABBCBBAAAA", 0.4, "AAAABBBBBAAAA"),
        ("AAAA@B@AAAA", 0.3, "AAAA@B@AAAA"),
        ("AAAAA@BCCC", 0.3, "AAAAA@CCCC"),
        ("A", 5, "A"),
        ("", 5, ""),
    ],
)
def test_thinnest_bed_joins_its_thicker_neighbour(facies, min_thickness, expected):
    assert merge_facies_string(facies, min_thickness) == expected


def test_no_bed_merges_across_a_depth_gap():
    depths = [0, 1, 2, 3, 4, 50, 51, 52, 53, 90]
    assert merge_facies_string("AAAAABCCCB", 0.3, depths) == "AAAAACCCCB"


@pytest.mark.parametrize("seed", range(5))
def test_no_thin_bed_remains_and_thick_beds_keep_their_facies(seed):
    generator = np.random.default_rng(seed)
    indices = generator.integers(0, 4, 300).repeat(generator.integers(1, 7, 300))
    depths = 0.152 * np.arange(len(indices))
    merged = merge_thin_beds(depths, indices, 0.5)
    assert find_beds(depths, merged).sample_counts.min() >= 4
    sample_counts = find_beds(depths, indices).sample_counts
    is_in_thick_bed = (sample_counts >= 4).repeat(sample_counts)
    np.testing.assert_array_equal(merged[is_in_thick_bed], indices[is_in_thick_bed])
