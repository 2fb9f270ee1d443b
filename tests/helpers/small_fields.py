"""Fields that are small enough to score by hand, read from CSV text as a user's would be."""

from data.readers.assembly import read_field
from data.readers.overrides import ImportOverrides

# A depth-1 tree on A splits at GR 50. B reads 40 API higher than A, and C has no NPHI.
THREE_WELLS = """WELL,DEPTH,GR,RHOB,NPHI,FACIES
A,1,10,2.3,0.1,7
A,2,30,2.3,0.1,7
A,3,70,2.3,0.1,3
A,4,90,2.3,0.1,3
A,5,110,2.3,0.1,3
B,1,50,2.3,0.1,7
B,2,70,2.3,,7
B,3,110,2.3,0.1,3
B,4,130,2.3,0.1,3
B,5,150,2.3,0.1,3
C,1,10,2.3,,3
C,2,90,2.3,,3
C,3,,2.3,,3
"""
THREE_WELL_OVERRIDES = frozendict(
    facies_names={"7": "Sand", "3": "Shale"}, well_roles={"B": "validation", "C": "validation"}
)


def read_csv_field(directory, text, **overrides):
    path = directory / "wells.csv"
    path.write_text(text, "utf-8")
    return read_field([path], ImportOverrides(**overrides))[0]


def read_three_wells(directory, **overrides):
    return read_csv_field(directory, THREE_WELLS, **(THREE_WELL_OVERRIDES | overrides))


def predict_names(model, well):
    return [model.classes[index].name if index >= 0 else "" for index in model.predict_well(well)]


# In A, the row at depth 2 has a large density correction, and that at depth 4 is washed out.
HOLE_WELLS = """WELL,DEPTH,GR,RHOB,NPHI,CALI,BS,DRHO,ZONE,FACIES
A,1,20,2.32,0.2,8.5,8.5,0.01,Upper,Sand
A,2,40,2.30,0.2,8.6,8.5,-0.2,Upper,Sand
A,3,60,2.35,0.2,10.5,8.5,0.1,Upper,Sand
A,4,80,2.34,0.3,12,8.5,0.02,Lower,Shale
A,5,100,2.33,0.3,,8.5,,Lower,Shale
A,6,120,2.36,0.3,9,8.5,0.03,,Shale
B,1,30,2.31,0.2,8.5,8.5,0.01,Upper,Sand
B,2,100,2.40,0.3,8.5,8.5,0.02,Upper,Shale
B,3,50,2.30,0.2,8.7,8.5,0.01,Lower,Sand
B,4,90,2.40,0.3,8.5,8.5,0.03,Lower,Shale
"""


def create_overburden_table():
    """Return two wells with one reservoir. B reads 10 API high, under a far hotter overburden."""
    lines = ["WELL,DEPTH (m),GR,RHOB,ZONE,FACIES"]
    for well, offset, overburden_gr in ("A", 0, 100), ("B", 10, 400):
        for index in range(60):
            facies, gr = [("Sand", 20), ("Shale", 100)][index % 2]
            row = f"{overburden_gr},2.3,Cover," if index < 20 else f"{gr + offset},2.3,Pay,{facies}"
            lines.append(f"{well},{index},{row}")
    return "\n".join(lines)
