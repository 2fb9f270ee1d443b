"""The standard logs, with their units and the ranges of their values."""

from dataclasses import dataclass, replace
from functools import cached_property

from data.models import units
from data.models.auxiliary_logs import is_auxiliary_log
from data.models.columns import BASE, DEPTH, TOP
from data.models.log import Log
from data.models.names import normalise_name
from data.models.units import Unit


@dataclass(frozen=True)
class Quantity:
    """A physical quantity that a curve in a file can measure.

    Attributes
    ----------
    log
        The log that such a curve becomes.
    units
        The accepted units. The first is the standard unit.
    median_range
        Bounds on a curve's median in the standard unit, used to detect a missing or wrong unit.
    valid_range
        Bounds on any single measurement in the standard unit.
    """

    log: Log
    units: tuple[Unit, ...] = ()
    median_range: tuple[float, float] | None = None
    valid_range: tuple[float, float] | None = None

    @cached_property
    def units_by_spelling(self) -> frozendict[str, Unit]:
        return frozendict(
            (spelling, unit) for unit in self.units for spelling in unit.spellings.split()
        )

    def find_unit(self, spelling: str) -> Unit | None:
        """Return the unit that a file writes as `spelling`, or None if it is not in `units`."""
        return self.units_by_spelling.get(normalise_name(spelling))


DEPTH_QUANTITY = Quantity(Log(DEPTH, "Depth", "m"), units.DEPTH_UNITS)

_LOG_QUANTITIES = (
    Quantity(
        Log("GR", "Gamma ray", "API", 0, 150, colour="#15803d"),
        units.GAMMA_RAY_UNITS,
        valid_range=(-20, 20_000),
    ),
    Quantity(
        Log("RHOB", "Density", "g/cm³", 1.95, 2.95, increases_downwards=True, colour="#dc2626"),
        units.DENSITY_UNITS,
        median_range=(0.9, 5),
        valid_range=(0.1, 12),
    ),
    Quantity(
        Log(
            "NPHI",
            "Neutron",
            "v/v",
            -0.15,
            0.45,
            increases_leftwards=True,
            colour="#2563eb",
            is_dashed=True,
        ),
        units.FRACTION_UNITS,
        median_range=(-0.15, 1),
        valid_range=(-1, 3),
    ),
    Quantity(
        Log("DTC", "Sonic", "µs/ft", 40, 160, increases_leftwards=True, colour="#7e22ce"),
        units.SLOWNESS_UNITS,
        median_range=(35, 220),
        valid_range=(1, 1000),
    ),
    Quantity(
        Log("RDEP", "Resistivity", "ohm·m", 0.2, 2000, is_logarithmic=True, colour="#0f172a"),
        units.RESISTIVITY_UNITS,
    ),
    Quantity(
        Log("RMED", "Medium resistivity", "ohm·m", 0.2, 2000, is_logarithmic=True),
        units.RESISTIVITY_UNITS,
    ),
    Quantity(
        Log("PHIE", "Porosity", "v/v", 0, 0.4, increases_leftwards=True, colour="#0e7490"),
        units.FRACTION_UNITS,
        median_range=(-0.15, 1),
    ),
    Quantity(Log("PEF", "Photoelectric factor", "b/e", 0, 10), units.PHOTOELECTRIC_UNITS),
    Quantity(Log("CALI", "Caliper", "in", 6, 20), units.DIAMETER_UNITS, median_range=(2, 40)),
    # Last, because version-1 links refer to the logs above by position.
    Quantity(
        Log("RSHA", "Shallow resistivity", "ohm·m", 0.2, 2000, is_logarithmic=True),
        units.RESISTIVITY_UNITS,
    ),
)

QUANTITIES = frozendict((quantity.log.name, quantity) for quantity in _LOG_QUANTITIES)
"""The standard logs by name, in display order. `mnemonics.ALIASES` has an entry for each."""

RESISTIVITY_LOGS = ("RDEP", "RMED", "RSHA")

_UNIT_SPELLINGS = frozenset(
    spelling
    for quantity in (DEPTH_QUANTITY, *_LOG_QUANTITIES)
    for spelling in quantity.units_by_spelling
)


def is_known_unit(text: str) -> bool:
    """Return whether `text` spells a unit of depth or of any standard log."""
    return normalise_name(text) in _UNIT_SPELLINGS


def get_quantity(curve_type: str | None) -> Quantity | None:
    """Return the quantity that a curve of `curve_type` measures, or None if it has none."""
    if curve_type in (DEPTH, TOP, BASE):
        return DEPTH_QUANTITY
    return QUANTITIES.get(curve_type or "")


def create_log(name: str, unit: str = "") -> Log:
    """Return the standard log called `name`, or a generic one. `unit` overrides its unit."""
    log = QUANTITIES[name].log if name in QUANTITIES else Log(name, name)
    return replace(log, unit=unit or log.unit, is_auxiliary=is_auxiliary_log(name, unit))
