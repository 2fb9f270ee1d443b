"""Units of measurement, with their spellings in files. Each tuple starts with its standard unit."""

from dataclasses import dataclass

NORMALISED_GR_UNIT = "normalised API"


@dataclass(frozen=True)
class Unit:
    """A unit of measurement.

    A value multiplied by `factor` is in the standard unit. `spellings` is a space-separated list
    in the form that `normalise_name` returns.
    """

    name: str
    factor: float
    spellings: str


METRES = Unit("metres", 1, "M METER METERS METRE METRES MTR MTRS MMD MRKB MKB MDRT")
VOLUME_FRACTION = Unit(
    "v/v", 1, "VV M3M3 FT3FT3 CFCF DEC DECP DECIMAL FRAC FRACTION FRACT VOLVOL VVDECIMAL"
)
PERCENT = Unit("percent", 0.01, "% PU PERCENT PERC PCT PC LPU SPU DPU %VV")

DEPTH_UNITS = (
    METRES,
    Unit("feet", 0.3048, "F FT FEET FOOT FTS USFT FTMD FTKB"),
    Unit("tenths of an inch", 0.00254, "01IN 1IN 01INCH"),
    Unit("centimetres", 0.01, "CM"),
    Unit("inches", 0.0254, "IN INCH INCHES"),
    Unit("millimetres", 0.001, "MM"),
)
DIAMETER_UNITS = (
    Unit("inches", 1, "IN INCH INCHES"),
    Unit("millimetres", 1 / 25.4, "MM"),
    Unit("centimetres", 1 / 2.54, "CM"),
)
FRACTION_UNITS = (VOLUME_FRACTION, PERCENT)
DENSITY_UNITS = (
    Unit("g/cm³", 1, "GCM3 GC3 GCC GMCC GRCC GMCM3 GRCM3 GCM G3 GML SG TM3"),
    Unit("kg/m³", 0.001, "KGM3 KM3 KGM KGCUM"),
)
SLOWNESS_UNITS = (
    Unit("µs/ft", 1, "USFT USF USECFT USECF USPF"),
    Unit("µs/m", 0.3048, "USM USECM"),
)
GAMMA_RAY_UNITS = (Unit("API", 1, "API GAPI APIU APIGR APIUNITS"),)
RESISTIVITY_UNITS = (Unit("ohm·m", 1, "OHMM OHM OHMSM OHMMETER OHMM2M"),)
PHOTOELECTRIC_UNITS = (Unit("b/e", 1, "BE BELEC BARN BARNS BARNE BARNSE BARNSELECTRON"),)
