"""Weighs parts with printed walls, beside an earlier program: python benchmarks/walls.py EARLIER_BINARY FILE..."""

import json
import sys
from pathlib import Path

import numpy as np
from measure import BINARY, cost, row

OPTIONS = "--density", 1, "--wall", "1.2mm", "--json"

if __name__ == "__main__":
    row("Part", "CPU seconds", "The earlier's over ours", "Difference in mass", "In the tensor")
    totals = np.zeros(2)
    for file in sys.argv[2:]:
        runs = [cost(binary, "inertia", file, *OPTIONS) for binary in (BINARY, sys.argv[1])]
        ours, earlier = (json.loads(run.output) for run in runs)
        seconds = [run.cpu_seconds for run in runs]
        totals += seconds
        mass = abs(ours["mass"] / earlier["mass"] - 1)
        tensor = np.linalg.norm(np.subtract(ours["inertia"], earlier["inertia"])) / np.linalg.norm(earlier["inertia"])
        row(Path(file).stem, seconds[0], seconds[1] / seconds[0], mass, tensor)
    row("All", totals[0], totals[1] / totals[0], "", "")
