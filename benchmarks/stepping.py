"""Compares this program with an earlier one, by a cold build and by how fast MuJoCo steps what each builds.

python benchmarks/stepping.py EARLIER_BINARY RECIPE...
python benchmarks/stepping.py MJCF...    only steps these models
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import mujoco
import numpy as np
from measure import BINARY, cost, row

BUILDS = 3
RUNS = 7
STEPS = 5000
# Each control swings about its first pose by this share of its range, so that the feet slide and the jaws meet.
SWING = 0.05


def cold_build(binary: Path, recipe: str, folder: Path) -> tuple[float, Path]:
    """The CPU seconds, and the scene that was built."""
    built = cost(binary, "build", recipe, "--out", folder, "--cache-dir", folder / "cache", "--json")
    return built.cpu_seconds, Path(json.loads(built.output)["models"][0]["path"]) / "scene.xml"


def steps_per_second(model: mujoco.MjModel) -> float:
    data = mujoco.MjData(model)
    if model.nkey:
        mujoco.mj_resetDataKeyframe(model, data, 0)
    rest, swing = data.ctrl.copy(), SWING * np.ptp(model.actuator_ctrlrange, axis=1)
    start = time.process_time()
    for _ in range(STEPS // 10):
        data.ctrl = rest + swing * np.sin(np.pi * data.time + np.arange(model.nu))
        mujoco.mj_step(model, data, nstep=10)
    return STEPS / (time.process_time() - start)


def compare(binaries: list[Path], recipe: str) -> None:
    """The two take turns, and the best figure of each counts."""
    with tempfile.TemporaryDirectory() as folder:
        builds = [
            [cold_build(binary, recipe, Path(folder, f"{run}_{index}")) for index, binary in enumerate(binaries)]
            for run in range(BUILDS)
        ]
        models = [mujoco.MjModel.from_xml_path(str(scene)) for _, scene in builds[0]]
    seconds, earlier_seconds = np.min([[seconds for seconds, _ in run] for run in builds], axis=0)
    rate, earlier_rate = np.max([[steps_per_second(model) for model in models] for _ in range(RUNS)], axis=0)
    row(Path(recipe).stem, seconds, seconds / earlier_seconds, round(rate), rate / earlier_rate)


def compare_models(paths: list[str]) -> None:
    models = [mujoco.MjModel.from_xml_path(path) for path in paths]
    rates = np.max([[steps_per_second(model) for model in models] for _ in range(RUNS)], axis=0)
    row("Model", "Steps a second", "Over the first")
    for path, rate in zip(paths, rates, strict=True):
        row(path, round(rate), rate / rates[0])


if __name__ == "__main__":
    if sys.argv[1].endswith(".xml"):
        compare_models(sys.argv[1:])
    else:
        row("Model", "CPU seconds of a cold build", "Over the earlier", "Steps a second", "Over the earlier")
        for recipe in sys.argv[2:]:
            compare([BINARY, Path(sys.argv[1])], recipe)
