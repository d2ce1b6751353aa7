"""Writes the STEP files in tests/data: one for each kind of surface and structure, all with a closed form.

Run it with build123d installed: python assets/make_test_parts.py
"""

from pathlib import Path

from build123d import (
    Axis,
    Bezier,
    Box,
    Color,
    Compound,
    Cone,
    Cylinder,
    Ellipse,
    Face,
    Line,
    Part,
    Polyline,
    Pos,
    Rectangle,
    Rot,
    Shape,
    Solid,
    Sphere,
    ThreePointArc,
    Torus,
    Wire,
    export_step,
    extrude,
    revolve,
)
from make_arm import DATE, ON_FLOOR
from OCP.BRepBuilderAPI import BRepBuilderAPI_NurbsConvert


def as_splines(shape: Part) -> Solid:
    return Compound.cast(BRepBuilderAPI_NurbsConvert(shape.solid().wrapped, True).Shape())


def paraboloid() -> Part:
    """z = 20 - r^2 / 5, down to z = 0."""
    outline = Bezier((0, 0, 20), (5, 0, 20), (10, 0, 0)) + Polyline((10, 0, 0), (0, 0, 0), (0, 0, 20))
    return revolve(Face(Wire(outline.edges())), Axis.Z)


def lemon() -> Part:
    """An arc of radius 25 about an axis 20 from its centre, so that the whole circle would cross the axis."""
    outline = ThreePointArc((0, 0, 15), (5, 0, 0), (0, 0, -15)) + Line((0, 0, -15), (0, 0, 15))
    return revolve(Face(Wire(outline.edges())), Axis.Z)


def named(shape: Shape, label: str, color: Color | None = None) -> Shape:
    shape.label, shape.color = label, color
    return shape


def assembly() -> Compound:
    """Two copies of a pair of blocks, the second turned a quarter about z and raised."""
    block = Box(10, 20, 30)

    def pair() -> Compound:
        left, right = Pos(-20, 0, 0) * block, Pos(40, 0, 0) * block
        return Compound(children=[named(left, "block", Color(1, 0, 0)), named(right, "block", Color(1, 0, 0))])

    return Compound(children=[named(pair(), "lower"), named(Pos(0, 0, 100) * Rot(0, 0, 90) * pair(), "upper")])


def holes_by_a_rod() -> Compound:
    """Four arms on a rod that is pressed into a foot. The holes across them clamp all but the last."""
    bore = Cylinder(4, 100)
    arm = Pos(30, 0, 0) * Box(90, 24, 12) - bore
    passing_by = Pos(9, 0, 0) * Cylinder(1.5, 30, rotation=(90, 0, 0))
    arms = {
        "set screw": arm - Pos(0, 10, 0) * Cylinder(1.5, 20, rotation=(90, 0, 0)),
        "cross pin": arm - Cylinder(1.5, 30, rotation=(90, 0, 0)),
        "slit": arm - passing_by - Pos(10, 0, 0) * Box(20, 1, 20),
        "free": arm - passing_by,
    }
    children = [named(Box(100, 100, 12) - Cylinder(3.7, 20), "foot"), named(Pos(0, 0, 34) * Cylinder(4, 80), "rod")]
    for level, (name, part) in enumerate(arms.items(), 1):
        children.append(named(Pos(0, 0, 15 * level) * Rot(0, 0, 90 * level) * part, name))
    return Compound(children=children)


PARTS: dict[str, Shape] = {
    "tube": Cylinder(20, 50) - Cylinder(15, 50),
    "cone": Cone(10, 0, 30, align=ON_FLOOR),
    "frustum": Cone(10, 1, 30, align=ON_FLOOR),
    "spline_cone": as_splines(Cone(10, 0, 30, align=ON_FLOOR)),
    "lemon": lemon(),
    "nose": lemon() & Box(40, 40, 20, align=ON_FLOOR),
    "sphere": Sphere(10),
    "hemisphere": Sphere(10) & Box(40, 40, 20, align=ON_FLOOR),
    "torus": Torus(30, 5),
    "void": Box(40, 40, 40) - Sphere(10),
    "elliptic_prism": extrude(Ellipse(20, 10), 15, both=True),
    "paraboloid": paraboloid(),
    "spline_sphere": as_splines(Sphere(10)),
    "spline_torus": as_splines(Torus(30, 5)),
    "crossed_cylinders": Cylinder(10, 60) & Cylinder(10, 60, rotation=(90, 0, 0)),
    "assembly": assembly(),
    "holes_by_a_rod": holes_by_a_rod(),
    "overlapping": Compound(children=[named(Box(20, 20, 20), "cube"), named(Pos(10, 0, 0) * Sphere(8), "ball")]),
    "with_sheet": Compound(
        children=[named(Box(10, 10, 10), "cube"), named(Pos(0, 0, 20) * Rectangle(30, 40), "label")]
    ),
    "cup": Cylinder(40, 90, align=ON_FLOOR) - Pos(0, 0, 5) * Cylinder(36, 90, align=ON_FLOOR),
}

if __name__ == "__main__":
    for name, part in PARTS.items():
        path = Path(__file__).parent.parent / "tests" / "data" / f"{name}.step"
        export_step(named(part, name), path, write_pcurves=False, timestamp=DATE)
