"""Volume and CPU time against OpenCASCADE, over the STEP files in a folder: python benchmarks/step.py FOLDER"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measure import assetbuild, row


def opencascade(path: Path) -> tuple[float, float]:
    """The volume in cubic metres, and the CPU seconds to read the file and integrate it at default precision."""
    from OCP.BRepGProp import BRepGProp
    from OCP.GProp import GProp_GProps
    from OCP.STEPControl import STEPControl_Reader

    start, reader, properties = time.process_time(), STEPControl_Reader(), GProp_GProps()
    reader.ReadFile(str(path))
    reader.TransferRoots()
    BRepGProp.VolumeProperties_s(reader.OneShape(), properties, True)
    return properties.Mass() * 1e-9, time.process_time() - start


if __name__ == "__main__":
    paths = sorted(path for path in Path(sys.argv[1]).rglob("*") if path.suffix.lower() in (".step", ".stp"))
    ours, theirs, differences = 0.0, 0.0, []
    for path in paths:
        try:
            found = assetbuild("inertia", path, "--density", 1)
        except subprocess.CalledProcessError:
            print(f"refused: {path.name}", file=sys.stderr)
            continue
        volume, seconds = opencascade(path)
        ours, theirs = ours + found.cpu_seconds, theirs + seconds
        differences.append(abs(volume / json.loads(found.output)["volume"] - 1))
    row("Files", "Read", "Median difference in volume", "CPU seconds", "OpenCASCADE's", "Ratio")
    row(len(paths), len(differences), statistics.median(differences), ours, theirs, theirs / ours)
