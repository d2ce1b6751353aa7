"""Models the cup of the tabletop scene, in millimetres, and writes its STEP file.

Run it with build123d installed: python assets/make_cup.py
"""

from pathlib import Path

from build123d import Cylinder, Pos, Rot, Torus, export_step
from make_arm import DATE, ON_FLOOR

outside = Cylinder(30, 62, align=ON_FLOOR)
handle = Pos(30, 0, 33) * Rot(90, 0, 0) * Torus(18, 4)
cup = outside + handle - Pos(0, 0, 5) * Cylinder(26, 62, align=ON_FLOOR)
cup.label = "cup"

if __name__ == "__main__":
    export_step(cup, Path(__file__).parent / "cup.step", write_pcurves=False, timestamp=DATE)
