"""Runs a job of each kind with this program and with another build of it, in turns.

    python benchmarks/versions.py OTHER_BINARY [RECIPE…]

Each figure is the median CPU time of several runs. Each RECIPE adds a cold build.
To see the noise, name a copy of this program as OTHER_BINARY.
"""

import os
import shutil
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import BINARY, ROOT, cost, row


@dataclass
class Job:
    title: str
    arguments: list[object]
    runs: int
    is_cached: bool = False


ARM = ROOT / "recipes/arm.yaml"
SCENES = ROOT / "recipes/scenes"
JOBS = [
    Job("`inertia`", ["inertia", ROOT / "assets/pan_tilt.step"], 60),
    Job("`init`", ["init", ROOT / "assets/pan_tilt.step", "--out", "build"], 30),
    Job("`decompose`", ["decompose", ROOT / "assets/cup.step", "--out", "build"], 6),
    Job("V-HACD", ["decompose", ROOT / "assets/arm/finger.step", "--out", "build", "--method", "vhacd"], 6),
    Job("The arm, cold", ["build", ARM], 3),
    Job("The arm, cached", ["build", ARM], 30, is_cached=True),
    Job("The humanoid, cold", ["build", ROOT / "recipes/humanoid.yaml"], 30),
    Job("50 tabletops", ["build", SCENES / "tabletop.yaml", "--count", 50], 8, is_cached=True),
    Job("30 terrains", ["build", SCENES / "terrain.yaml", "--count", 30], 8, is_cached=True),
    Job("A picture", ["view", ARM, "--out", "build/arm.png"], 8, is_cached=True),
]


def cpu_seconds(binary: Path, job: Job, cache: Path) -> float:
    shutil.rmtree("build", ignore_errors=True)
    if not job.is_cached:
        shutil.rmtree(cache, ignore_errors=True)
    os.environ["ASSETBUILD_CACHE_DIR"] = str(cache)
    return cost(binary, *job.arguments).cpu_seconds


def main() -> None:
    binaries = [BINARY.resolve(), Path(sys.argv[1]).resolve()]
    recipes = [Path(recipe).resolve() for recipe in sys.argv[2:]]
    row("Job", "CPU seconds", "The other's", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for job in JOBS + [Job(f"{recipe.name}, cold", ["build", recipe], 3) for recipe in recipes]:
            times: list[list[float]] = [[], []]
            for _ in range(job.runs):
                for index, binary in enumerate(binaries):
                    times[index].append(cpu_seconds(binary, job, Path(f"cache{index}")))
            ours, theirs = map(statistics.median, times)
            row(job.title, ours, theirs, ours / theirs)


if __name__ == "__main__":
    main()
