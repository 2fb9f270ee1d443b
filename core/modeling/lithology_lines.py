"""The lines of clean, water-filled lithologies on a neutron-density crossplot."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.modeling.derivation import FLUID_DENSITY, LIMESTONE_DENSITY, SANDSTONE_DENSITY
from data.models.log import Log

TICK_POROSITIES = tuple(percent / 100 for percent in range(0, 41, 5))

_FLUID_NEUTRON = 1.0
_REQUIRED_UNITS = frozendict(NPHI="v/v", RHOB="g/cm³")


@dataclass(frozen=True)
class Lithology:
    """A matrix's density in g/cm³, and its apparent neutron porosity in limestone units."""

    name: str
    density: float
    neutron: float

    def compute_readings(self, porosity: float) -> dict[str, float]:
        """Return NPHI and RHOB as the volume-weighted means of the matrix and the fluid."""
        return {
            "NPHI": porosity * _FLUID_NEUTRON + (1 - porosity) * self.neutron,
            "RHOB": porosity * FLUID_DENSITY + (1 - porosity) * self.density,
        }


LITHOLOGIES = (
    Lithology("Sandstone", SANDSTONE_DENSITY, -0.04),
    Lithology("Limestone", LIMESTONE_DENSITY, 0.0),
    Lithology("Dolomite", 2.87, 0.04),
)


def compute_lithology_lines(logs: Sequence[Log]) -> dict[str, list[tuple[float, ...]]]:
    """Return each lithology's point at each of TICK_POROSITIES, with the axis order of `logs`.

    The result is empty unless `logs` are NPHI and RHOB in their standard units.
    """
    if {log.name: log.unit for log in logs} != _REQUIRED_UNITS:
        return {}
    return {
        lithology.name: [
            tuple(round(readings[log.name], 6) for log in logs)
            for readings in map(lithology.compute_readings, TICK_POROSITIES)
        ]
        for lithology in LITHOLOGIES
    }


def describe_lithology_assumptions() -> str:
    matrices = "; ".join(
        f"{item.name.lower()} {item.density:g} g/cm³, {item.neutron:g}" for item in LITHOLOGIES
    ).replace("-", "−")
    return (
        f"Ticks are porosity in %. The lines assume clean rock, fresh water ({FLUID_DENSITY:.1f} "
        f"g/cm³, NPHI {_FLUID_NEUTRON:g}) and a limestone-calibrated neutron log. Matrix density "
        f"and NPHI: {matrices}. Both logs mix linearly, which only approximates a tool's own chart."
    )
