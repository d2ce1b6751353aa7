"""Models the example arm and writes its STEP files. Lengths are in millimetres, and each part is in its link's frame.

Run it with build123d installed: python assets/make_arm.py
"""

from pathlib import Path

from build123d import (
    Align,
    Axis,
    Box,
    Circle,
    Color,
    Compound,
    Cylinder,
    GeomType,
    Part,
    Plane,
    PolarLocations,
    Polygon,
    Pos,
    Rectangle,
    RectangleRounded,
    Sketch,
    SlotCenterToCenter,
    chamfer,
    export_step,
    extrude,
    fillet,
)

ON_FLOOR = (Align.CENTER, Align.CENTER, Align.MIN)
# A fixed date keeps the files the same from run to run.
DATE = "2026-01-01T00:00:00"


def plate(outline: Sketch, thickness: float, y: float = 0) -> Part:
    """An outline in the xz plane, as a plate centred on y."""
    return Pos(0, y, 0) * extrude(Plane.XZ * outline, thickness / 2, both=True)


def slot(bottom: float, top: float, width: float) -> Sketch:
    return Pos(0, (bottom + top) / 2) * SlotCenterToCenter(top - bottom, width, rotation=90)


def base() -> Part:
    body = Cylinder(64, 10, align=ON_FLOOR) + Cylinder(42, 60, align=ON_FLOOR)
    rims = body.edges().filter_by(GeomType.CIRCLE)
    body = fillet([rim for rim in rims if abs(rim.center().Z - 10) < 1e-6 and rim.radius < 50], 8)
    body = chamfer(body.edges().filter_by(GeomType.CIRCLE).group_by(Axis.Z)[-1], 2)
    bolts = [place * Cylinder(3.3, 30) for place in PolarLocations(56.5, 6)]
    return body - Cylinder(34, 52, align=ON_FLOOR) - Cylinder(10, 200) - bolts


def turret() -> Part:
    outline = Pos(0, 58) * Circle(24) + Pos(0, 33) * Rectangle(48, 50)
    cheeks = [plate(outline - Pos(0, 58) * Circle(6), 9, y) for y in (-22.5, 22.5)]
    disc = Cylinder(42, 10, align=ON_FLOOR)
    disc = fillet(disc.edges().filter_by(GeomType.CIRCLE).group_by(Axis.Z)[-1], 3)
    return disc + cheeks - Cylinder(10, 40)


def upper_arm() -> Part:
    beam = plate(slot(0, 200, 44), 34)
    beam = fillet(beam.edges().group_by(Axis.Y)[0] + beam.edges().group_by(Axis.Y)[-1], 2)
    pockets = [plate(slot(45, 135, 28), 24, y) for y in (-17, 17)]
    fork = Pos(0, 0, 168) * Box(60, 21, 80, align=ON_FLOOR)
    return beam - pockets - fork - [plate(Pos(0, z) * Circle(6), 50) for z in (0, 200)]


def forearm() -> Part:
    outline = Circle(20) + Polygon((-20, 0), (20, 0), (14, 150), (-14, 150), align=None)
    beam = plate(outline - Circle(6) - slot(40, 70, 16) - slot(98, 124, 13), 20)
    wrist = Pos(0, 0, 145) * Cylinder(21, 25, align=ON_FLOOR)
    wrist = fillet(wrist.edges().filter_by(GeomType.CIRCLE).group_by(Axis.Z)[0], 2.5)
    return beam + wrist - Pos(0, 0, 156) * Cylinder(8, 20, align=ON_FLOOR)


def hand() -> Part:
    rail = Pos(0, 0, 10) * extrude(RectangleRounded(30, 92, 7), 20)
    groove = Pos(0, 0, 22) * extrude(RectangleRounded(14, 82, 3), 10)
    return Cylinder(21, 10, align=ON_FLOOR) + rail - groove


def finger() -> Part:
    """Its pad faces -y."""
    outline = Polygon((0, 0), (16, 0), (16, 12), (5, 56), (0, 56), align=None)
    body = extrude(Plane.YZ * outline, 9, both=True)
    body = fillet(body.edges().filter_by(Axis.X).group_by(Axis.Z)[-1], 1.5)
    return body - Pos(0, 8, 8) * Cylinder(2.5, 30, rotation=(0, 90, 0))


def motor() -> Compound:
    """An assembly of two coloured parts, with its mounting face on z = 0."""
    can = Pos(0, 0, 8) * Cylinder(17, 30, align=ON_FLOOR)
    can = fillet(can.edges().filter_by(GeomType.CIRCLE).group_by(Axis.Z)[-1], 4)
    flange = Cylinder(21, 8, align=ON_FLOOR) - [place * Cylinder(1.2, 30) for place in PolarLocations(19, 4)]
    can.label, can.color = "can", Color(0.13, 0.14, 0.16)
    flange.label, flange.color = "gearbox", Color(0.66, 0.68, 0.7)
    return Compound(children=[can, flange])


if __name__ == "__main__":
    for make in (base, turret, upper_arm, forearm, hand, finger, motor):
        shape = make()
        shape.label = make.__name__
        export_step(shape, Path(__file__).parent / "arm" / f"{make.__name__}.step", write_pcurves=False, timestamp=DATE)
