"""Models the tutorial's camera head as one assembly, in millimetres, and writes its STEP file.

It is saved as such files often are: with y up, the boom raised, and one hole a little off.
Run it with build123d installed: python assets/make_pan_tilt.py
"""

import copy
from pathlib import Path

from build123d import Axis, Box, Color, Compound, Cylinder, Location, Part, Pos, Rot, Shape, export_step, fillet
from make_arm import DATE, ON_FLOOR

MOUNTING = [(x, y) for x in (-8, 8) for y in (4, -24)]
BOLT_CIRCLE = [(7, 0), (0, 7), (-7, 0), (0, -7)]
# The frames of the two servos, at the foot of each horn, and that of the boom.
PAN = Pos(0, 0, 35)
TILT = Pos(0, -15, 85) * Rot(90, 0, 0)
RAISED = TILT * Rot(0, 0, 30)
PRINTED, DARK, METAL = Color(0.93, 0.55, 0.12), Color(0.13, 0.14, 0.16), Color(0.7, 0.72, 0.75)


def rod(diameter: float, low: float, high: float, at: tuple[float, float] = (0, 0)) -> Part:
    return Pos(*at, low) * Cylinder(diameter / 2, high - low, align=ON_FLOOR)


def block(size: tuple[float, float, float], at: tuple[float, float, float], radius: float) -> Part:
    """It stands on `at`, and its upright edges are rounded."""
    return Pos(*at) * fillet(Box(*size, align=ON_FLOOR).edges().filter_by(Axis.Z), radius)


def named(shape: Shape, label: str, color: Color) -> Shape:
    shape = shape.solid()
    shape.label, shape.color = label, color
    return shape


def placed(shape: Shape, place: Location) -> Shape:
    return copy.copy(shape).move(place)


case = block((24, 40, 30), (0, -10, -30), 2) - rod(6, -5, 0) - [rod(2.5, -30, -23, at) for at in MOUNTING]
horn = rod(20, 0.5, 4.5) + rod(6, -5, 1) - [rod(2.5, 0, 5, at) for at in BOLT_CIRCLE]
case, horn = named(case, "case", DARK), named(horn, "horn", METAL)
screw = named(rod(2.5, -7, 0) + rod(4.5, 0, 2), "screw M2.5x7", METAL)

plate = block((90, 110, 5), (0, -10, 0), 12) - [rod(2.7, 0, 5, at) + rod(5, 0, 2.5, at) for at in MOUNTING]
yoke = PAN * (block((30, 36, 4), (0, 1, 4.5), 1.5) + block((30, 4, 56), (0, 17, 6), 1.5))
yoke -= [PAN * rod(2.7, 0, 9, at) for at in BOLT_CIRCLE] + [TILT * rod(2.7, -35, -29, at) for at in MOUNTING]
yoke -= PAN * rod(8, 0, 9, (0.2, 0))
boom = (
    rod(26, 4.5, 8.5) + block((124, 18, 4), (62, 0, 4.5), 4) - rod(8, 0, 9) - [rod(2.7, 0, 9, at) for at in BOLT_CIRCLE]
)
camera = block((26, 28, 40), (111, 0, -35.5), 3) + Pos(124, 0, -15.5) * Rot(0, 90, 0) * rod(18, 0, 10)


def servo(label: str, place: Location, turn: float) -> Compound:
    return Compound(children=[copy.copy(case), placed(horn, Rot(0, 0, turn))], label=label).move(place)


def assembly() -> Compound:
    under = Rot(0, 180, 0)
    heads = [PAN * Pos(*at, -32.5) * under for at in MOUNTING] + [TILT * Pos(*at, -34) * under for at in MOUNTING]
    heads += [frame * Pos(*at, 8.5) for frame in (PAN, RAISED) for at in BOLT_CIRCLE]
    y_up = Rot(-90, 0, 0)
    parts = [
        placed(named(plate, "base plate", PRINTED), y_up),
        servo("pan servo", y_up * PAN, 0),
        placed(named(yoke, "yoke", PRINTED), y_up),
        servo("tilt servo", y_up * TILT, 30),
        placed(named(boom, "boom", PRINTED), y_up * RAISED),
        placed(named(camera, "camera", DARK), y_up * RAISED),
    ]
    return Compound(children=parts + [placed(screw, y_up * head) for head in heads], label="pan_tilt")


if __name__ == "__main__":
    export_step(assembly(), Path(__file__).parent / "pan_tilt.step", write_pcurves=False, timestamp=DATE)
