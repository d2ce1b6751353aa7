"""Volume and CPU time against OpenCASCADE, over the STEP files in a folder: python benchmarks/step.py FOLDER

Where the two differ notably, a third method decides: the volume of OpenCASCADE's own finest triangles.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from measure import assetbuild, row
from OCP.BRep import BRep_Tool
from OCP.BRepCheck import BRepCheck_Analyzer
from OCP.BRepGProp import BRepGProp
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.GProp import GProp_GProps
from OCP.Message import Message
from OCP.STEPControl import STEPControl_Reader
from OCP.TopAbs import TopAbs_FACE, TopAbs_REVERSED, TopAbs_SOLID
from OCP.TopExp import TopExp_Explorer
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS

NOTABLE = 1e-4
CUBIC_MILLIMETRE = 1e-9


def read(path: Path) -> Any:
    reader = STEPControl_Reader()
    reader.ReadFile(str(path))
    reader.TransferRoots()
    return reader.OneShape()


def integrated(shape: Any, *precision: float) -> float:
    properties = GProp_GProps()
    BRepGProp.VolumeProperties_s(shape, properties, *precision, True)
    return float(properties.Mass()) * CUBIC_MILLIMETRE


def opencascade(path: Path) -> tuple[float, float]:
    """The volume in cubic metres, and the CPU seconds to read the file and integrate it at default precision."""
    start = time.process_time()
    return integrated(read(path)), time.process_time() - start


def parts_of(shape: Any, kind: Any) -> Iterator[Any]:
    explorer = TopExp_Explorer(shape, kind)
    while explorer.More():
        yield explorer.Current()
        explorer.Next()


def of_triangles(shape: Any, chord: float, angle: float) -> float:
    """The volume that a tessellation encloses. Its faces share their edges' points, so it has no gaps."""
    BRepTools.Clean_s(shape)
    BRepMesh_IncrementalMesh(shape, chord, False, angle, True)
    volume = 0.0
    for solid in parts_of(shape, TopAbs_SOLID):
        origin = None
        for face in parts_of(solid, TopAbs_FACE):
            location = TopLoc_Location()
            mesh = BRep_Tool.Triangulation_s(TopoDS.Face(face), location)
            if mesh is None:
                return float("nan")
            motion = location.Transformation()
            points = np.array([mesh.Node(node + 1).Transformed(motion).Coord() for node in range(mesh.NbNodes())])
            origin = points[0] if origin is None else origin
            corners = np.array([mesh.Triangle(index + 1).Get() for index in range(mesh.NbTriangles())]) - 1
            sign = -1 if face.Orientation() == TopAbs_REVERSED else 1
            volume += sign * np.linalg.det((points - origin)[corners]).sum() / 6
    return volume * CUBIC_MILLIMETRE


def extrapolated(shape: Any, volume: float) -> float:
    """The limit of ever finer triangles, whose error falls with their chords' height."""
    if not BRepCheck_Analyzer(shape).IsValid():
        # OpenCASCADE may never finish the triangles of a solid that it finds invalid.
        return float("nan")
    chord = 1e-4 * (volume / CUBIC_MILLIMETRE) ** (1 / 3)
    coarse, fine = of_triangles(shape, chord, 0.1), of_triangles(shape, chord / 4, 0.05)
    return fine + (fine - coarse) / 3


if __name__ == "__main__":
    Message.DefaultMessenger_s().ChangePrinters().Clear()
    paths = sorted(path for path in Path(sys.argv[1]).rglob("*") if path.suffix.lower() in (".step", ".stp"))
    ours = 0.0
    theirs = 0.0
    differences = []
    bounds = []
    row("File", "Our stated error", "OpenCASCADE's difference", "Its triangles' difference")
    for path in paths:
        try:
            found = assetbuild("inertia", path, "--density", 1)
        except subprocess.CalledProcessError:
            print(f"refused: {path.name}", file=sys.stderr)
            continue
        theirs += opencascade(path)[1]
        shape = read(path)
        ours += found.cpu_seconds
        answer = json.loads(found.output)
        volume = answer["volume"]
        difference = integrated(shape, 1e-9) / volume - 1
        differences.append(abs(difference))
        bounds.append(answer["volume_error"] / volume)
        if abs(difference) > NOTABLE:
            row(path.name, bounds[-1], difference, extrapolated(shape, volume) / volume - 1)
    row("Files", "Read", "Median difference in volume", "Median stated error", "CPU seconds", "OpenCASCADE's", "Ratio")
    row(len(paths), len(differences), *map(statistics.median, [differences, bounds]), ours, theirs, theirs / ours)
