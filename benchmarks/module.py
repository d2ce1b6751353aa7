"""Holds the Python module against the command, against itself on two threads, and against trimesh.

    pip install . && python benchmarks/module.py [RECIPE]

Each figure is the least wall time of several runs, and the two sides of a row take turns.
"""

import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import assetbuild
import numpy as np
import trimesh
from measure import BINARY, ROOT, row

PART = ROOT / "assets/arm/base.step"


def compare(title: str, runs: int, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    best = [float("inf"), float("inf")]
    for _ in range(runs):
        for index, work in enumerate([ours, peer]):
            start = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - start)
    row(title, *best, best[0] / best[1])


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, capture_output=True)


def against_the_command(recipe: Path, scratch: Path) -> None:
    def empty() -> Path:
        return Path(tempfile.mkdtemp(dir=scratch))

    def by_module(folder: Path) -> None:
        assetbuild.build(recipe, out=folder / "build", cache_dir=folder / "cache")

    def by_command(folder: Path) -> None:
        run(BINARY, "build", recipe, "--out", folder / "build", "--cache-dir", folder / "cache")

    compare("A cold `build`; the command", 6, lambda: by_module(empty()), lambda: by_command(empty()))
    compare("A `build` with no changes; the command", 30, lambda: by_module(scratch), lambda: by_command(scratch))
    compare(
        "`measure`; the command",
        50,
        lambda: assetbuild.measure(PART, density=2700),
        lambda: run(BINARY, "inertia", PART, "--density", 2700),
    )
    compare(
        "`fit_colliders`; the command",
        8,
        lambda: assetbuild.fit_colliders(PART),
        lambda: run(BINARY, "decompose", PART, "--out", empty()),
    )
    script = shutil.which("assetbuild", path=Path(sys.executable).parent)
    compare("The wheel's command, starting; the binary", 30, lambda: run(script, "-V"), lambda: run(BINARY, "-V"))


def on_two_threads() -> None:
    def fit(_: int) -> None:
        assetbuild.fit_colliders(PART, jobs=1)

    with ThreadPoolExecutor(2) as pool:
        title = "Two calls of one job each, on two threads; in turn"
        compare(title, 5, lambda: list(pool.map(fit, range(2))), lambda: list(map(fit, range(2))))


def against_trimesh() -> None:
    ring = trimesh.creation.torus(0.5, 0.2, major_sections=1000, minor_sections=500)
    vertices = np.array(ring.vertices)
    faces = np.array(ring.faces)

    def ours() -> object:
        return assetbuild.measure((vertices, faces), density=1).inertia

    def theirs() -> object:
        # trimesh keeps its results, so each run needs a new object. It neither merges nor checks anything here.
        return trimesh.Trimesh(vertices, faces, process=False).mass_properties.inertia

    np.testing.assert_allclose(np.asarray(ours()), np.asarray(theirs()), atol=1e-12)
    compare(f"`measure` of {len(faces):,} triangles; trimesh", 10, ours, theirs)


def main() -> None:
    warnings.simplefilter("ignore", assetbuild.AssetbuildWarning)
    row("Ours; the peer", "Seconds", "The peer's", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        against_the_command(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "recipes/arm.yaml", Path(scratch))
    on_two_threads()
    against_trimesh()


if __name__ == "__main__":
    main()
