"""Seeded random wells, read from CSV with random corrections."""

import numpy as np
import pandas as pd

from data.readers.assembly import read_field
from data.readers.overrides import ImportOverrides

WELL_NAMES = ["Brønn 1", "O'Neil 2", "=3", "31/4-A", "Five"]
_SAMPLE_COUNT = 90


def _generate_well(name, generator):
    codes = generator.integers(1, 5, _SAMPLE_COUNT // 3).repeat(3)
    gain, offset = generator.uniform(0.7, 1.4), generator.uniform(20, 50)
    table = pd.DataFrame(
        {
            "WELL": name,
            "DEPTH": 1000 + 0.25 * np.arange(_SAMPLE_COUNT),
            "GR": (offset + gain * generator.normal(22 * codes, 9)).round(generator.integers(6)),
            "RHOB": generator.normal(2.2 + 0.1 * (codes % 3), 0.08).round(3),
            "NPHI": generator.normal(0.2 + 0.05 * (codes % 2), 0.03).round(3),
            "ZONE": np.array(["Upper", "-Mid", "it's", "7"])[
                (codes + generator.integers(0, 2, len(codes))) % 4
            ],
            "FACIES": codes,
        }
    )
    for column in "GR", "RHOB", "NPHI", "ZONE":
        table[column] = table[column].mask(generator.random(_SAMPLE_COUNT) < 0.03 * codes)
    hole_logs = {
        "CALI": generator.normal(9.5, 1, _SAMPLE_COUNT).round(1),
        "BS": np.full(_SAMPLE_COUNT, 8.5),
        "DRHO": generator.normal(0, 0.06, _SAMPLE_COUNT).round(2),
    }
    for column, values in hole_logs.items():
        table[column] = np.where(generator.random(_SAMPLE_COUNT) < 0.1, np.nan, values)
    return table


def write_random_wells(seed, directory):
    """Write one CSV file for each of WELL_NAMES, and return their paths."""
    generator = np.random.default_rng(seed)
    paths = [directory / f"well-{index}.csv" for index in range(len(WELL_NAMES))]
    for name, path in zip(WELL_NAMES, paths, strict=True):
        table = _generate_well(name, generator).rename(columns={"DEPTH": "DEPTH (m)"})
        table.to_csv(path, index=False)
    return paths


def create_random_overrides(seed):
    """Return renamed and merged facies, a depth range and roles. An even seed normalises GR."""
    generator = np.random.default_rng([seed, 1])
    names = generator.choice(["Sand", "Shale", 'Kalk "ø"', "a;b, 1.5"], 3).tolist()
    validation_name, blind_name, cropped_name = generator.permutation(WELL_NAMES).tolist()[:3]
    return ImportOverrides(
        facies_names=dict(zip("123", names, strict=True)),
        well_roles={validation_name: "validation", blind_name: "blind"},
        top_depths={cropped_name: 1000 + generator.uniform(0, 8)},
        normalise_gr=seed % 2 == 0,
        gr_zone="it's" if seed % 4 == 0 and seed > 7 else "",
        gr_top=1005 if seed > 9 else None,
    )


def read_random_field(paths, overrides, **changes):
    return read_field(paths, overrides.model_copy(update=changes))[0]
