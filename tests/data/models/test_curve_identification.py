import pytest

from data.models.curve_identification import identify_curve
from data.models.quantities import create_log


@pytest.mark.parametrize(
    ("name", "unit", "description", "expected_type"),
    [
        ("GRD", "OHMM", "", None),
        ("GRD", "", "guard resistivity", None),
        ("GRD", "GAPI", "", "GR"),
        ("GR", "CPS", "gamma ray", None),
        ("GAM", "c/s", "", None),
        ("GR", "uR/h", "", None),
        ("GR", "GAPI", "gamma ray, hole size correction applied", "GR"),
        ("XYZ1", "API", "", "GR"),
        ("XYZ1", "", "4 Natural gamma radiation", "GR"),
        ("Gamma Ray Corrected", "API", "", "GR"),
        ("GR_EDIT", "", "", "GR"),
        ("GR_NORMALISED", "API", "", None),
        ("GR_FLAG", "", "gamma ray quality flag", None),
        ("NEUT", "CPS", "neutron porosity", None),
        ("NEUT", "API", "", None),
        ("NL1", "API", "", None),
        ("NPHI_LIM", "", "", "NPHI"),
        ("TNPH_CH", "V/V", "", "NPHI"),
        ("POR", "%", "neutron porosity", "NPHI"),
        ("DPHI", "V/V", "density porosity", None),
        ("PHIND", "V/V", "neutron-density porosity", None),
        ("HDB", "K/M3", "compensated density", "RHOB"),
        ("RHOB", "V/V", "bulk density", "RHOB"),
        ("RHOM", "G/C3", "apparent matrix density", None),
        ("DRHO", "G/C3", "bulk density correction", None),
        ("NPHI", "V/V", "density porosity", None),
        ("NPOR", "%", "sonic porosity", None),
        ("NPHI", "V/V", "neutron porosity, to overlay density porosity", "NPHI"),
        ("DT", "US/F", "shear slowness", None),
        ("DT", "US/F", "compressional slowness from the shear imager", "DTC"),
        ("RHOB", "G/C3", "bulk density, density correction applied", "RHOB"),
        ("GR", "API", "gamma ray counts", "GR"),
        ("GR", "", "gamma ray counts", None),
        ("DTS", "US/F", "", None),
        ("AC", "OHMM", "", None),
        ("RES", "OHMM", "", "RSHA"),
        ("RES", "OHMM", "deep resistivity", "RDEP"),
        ("ILD", "MMHO/M", "", None),
        ("ILD_log10", "", "", None),
        ("RT", "MS", "", None),
    ],
)
def test_unit_and_description_outrank_the_name(name, unit, description, expected_type):
    assert identify_curve(name, unit, description).curve_type == expected_type


@pytest.mark.parametrize(
    "name",
    ["x_loc", "Z_LOC", "Easting", "DEPTH_MD", "TVDSS", "ROP", "MUDWEIGHT", "BS", "CALI", "DRHO"],
)
def test_coordinates_and_drilling_curves_are_auxiliary(name):
    assert create_log(name).is_auxiliary


def test_label_confidence_is_auxiliary_and_rock_logs_are_not():
    assert create_log("FORCE_2020_LITHOFACIES_CONFIDENCE").is_auxiliary
    for name in "GR", "GR_X", "SP", "DTS", "RXO", "ILD_log10", "PHIND":
        assert not create_log(name).is_auxiliary
