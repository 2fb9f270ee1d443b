"""The teaching field: synthetic wells in which three well-placed cutoffs beat greedy CART.

Each well passes down through four zones, from deep water to a coal swamp. The split with the
lowest impurity isolates the shale, so CART takes it first and has one split left for three large
clusters. A first split through the middle does better: the next two separate sand from limestone
on one side, and shaly sand from shale on the other.

Links hold seeds, so the values in this module are a public format.
"""

from data.datasets.synthetic import Geology, Lithology, generate_field
from data.models.field import Field

DEFAULT_SEED = 0

_LITHOLOGIES = frozendict(
    {
        "Sand": Lithology((44, 16), (2.27, 0.100), 0.08, 2.65, 56, -0.02),
        "Shaly sand": Lithology((77, 17), (2.33, 0.095), 0.35, 2.63, 64, 0.0),
        "Shale": Lithology((119, 21), (2.44, 0.100), 0.80, 2.64, 82, 0.02),
        "Limestone": Lithology((26, 14), (2.65, 0.080), 0.03, 2.74, 49, 0.0),
        "Marl": Lithology((69, 19), (2.51, 0.080), 0.40, 2.70, 62, 0.0),
        "Coal": Lithology((52, 16), (1.74, 0.150), 0.15, 1.80, 118, 0.42),
    }
)

_ZONE_FACIES_FRACTIONS = frozendict(
    {
        "Offshore": (("Marl", 0.04), ("Shale", 0.12)),
        "Platform": (("Limestone", 0.18), ("Marl", 0.07)),
        "Shoreface": (("Sand", 0.14), ("Shaly sand", 0.13), ("Shale", 0.05)),
        "Delta": (("Coal", 0.08), ("Shale", 0.03), ("Shaly sand", 0.07), ("Sand", 0.09)),
    }
)


def generate_teaching_field(seed: int = DEFAULT_SEED, sample_count: int = 1000) -> Field:
    """Return four wells of `sample_count` samples each. A `seed` always gives the same field."""
    geology = Geology(_LITHOLOGIES, _ZONE_FACIES_FRACTIONS)
    return generate_field("teaching", "Teaching field", geology, seed, sample_count)
