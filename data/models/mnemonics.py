"""The mnemonics and column headings that vendors use for each curve type."""

from data.models.columns import BASE, DEPTH, FACIES, TOP, WELL, ZONE
from data.models.names import normalise_name

FORCE_FACIES_MNEMONIC = "FORCE2020LITHOFACIESLITHOLOGY"

ALIASES = frozendict(
    {
        WELL: (
            "WELL WELLNAME WELLID WELLBORE WELLBORENAME BOREHOLE HOLEID UWI WELLNO "
            "WELLNUMBER API APINUMBER APINO WELLIDENTIFIER UNIQUEWELLIDENTIFIER UNIQUEWELLID "
            "WLBNAME WLBWELLBORENAME WELLBOREID BOREHOLENAME BOREHOLEID BHID WELLUWI WELLLABEL "
            "COMMONWELLNAME"
        ),
        DEPTH: (
            "DEPTH DEPT MD DEPTHMD MEASUREDDEPTH MDEPTH DEPTHM DEPTHFT TDEP DEP MDKB DEPH PROF "
            "TIEFE DYP"
        ),
        "GR": (
            "GR GAMMARAY GAMMA GRC GRCORR GREDTC ECGR SGR HSGR GRD GRGC GRR GRS GAM GRN CGR HCGR "
            "GRAFM GRCM GRCO GRCX GRTO HGR EHGR GRARC GRMWD MWDGR NATURALGAMMA GRAM GRDI"
        ),
        "RHOB": (
            "RHOB RHOZ DEN DENS DENSITY BULKDENSITY ZDEN ZDNC DENB RHO RHO8 "
            "RHOM ROBB BDCM SBD2 DENC RHOL HDEN RHOBEDIT BDEN"
        ),
        "NPHI": (
            "NPHI TNPH NPOR NEU NEUT NEUTRON NEUTRONPOROSITY PHIN CNC CNCF CN CNL NPRL NPLS NPHILS "
            "APLC TNPL NPSS CNLS CNPOR CNSS HNPO HTNP TNPS SNP NPHS"
        ),
        "DTC": "DTC DT DTCO AC SONIC DT4P DTP DT24 DTLN DTCOMP",
        "RDEP": (
            "RDEP RT RD ILD LLD RESD RILD RLA5 AT90 AF90 RESISTIVITY HDRS RLLD HLLD IDPH AHT90 "
            "AO90 M2R9 RDEEP"
        ),
        "RMED": "RMED ILM RESM RILM AT30 IMPH HMRS AF30 AHT30 RLA3 M2R3",
        "RSHA": "RSHA RS RESS RSHAL LLS RLLS HLLS SFLU SFL SFLA LL8 RLL3 AT10 AF10 AHT10 SN RES",
        "PHIE": "PHIE POROSITY POR PHI PORO",
        "PEF": "PEF PE PEFZ PEF8",
        "CALI": "CALI CAL HCAL CALIPER CAL1 CALX CALS CLDC",
        FACIES: (
            "FACIES LITHOFACIES LITHOLOGY LITH LITHO FACIESNAME FACIESCODE LITHCODE LITHOLOGYCODE "
            f"ROCKTYPE FAC LFC ELECTROFACIES COREFACIES {FORCE_FACIES_MNEMONIC} FACIESPREDICTED"
        ),
        ZONE: "ZONE ZONENAME FORMATION FM GROUP",
        TOP: "TOP TOPDEPTH DEPTHTOP TOPMD MDTOP FROM DEPTHFROM FROMDEPTH START",
        BASE: (
            "BASE BASEDEPTH DEPTHBASE BASEMD MDBASE BOTTOM BOTTOMDEPTH BOT BTM TO DEPTHTO TODEPTH "
            "END"
        ),
    }
)
"""For each curve type, its normalised mnemonics: space-separated, in order of preference."""

_CURVE_TYPE_AND_RANK_BY_ALIAS = frozendict(
    (alias, (curve_type, rank))
    for curve_type, aliases in ALIASES.items()
    for rank, alias in enumerate(aliases.split())
)


def look_up_mnemonic(mnemonic: str) -> tuple[str | None, int]:
    """Return the curve type of `mnemonic` and its index in that type's aliases, or (None, 0)."""
    return _CURVE_TYPE_AND_RANK_BY_ALIAS.get(normalise_name(mnemonic), (None, 0))


def get_curve_type(mnemonic: str) -> str | None:
    """Return the key of `ALIASES` that lists `mnemonic`, or None if it is unknown."""
    curve_type, _ = look_up_mnemonic(mnemonic)
    return curve_type
