"""How a build grows with a robot's links, against MuJoCo compiling the result: python benchmarks/links.py"""

import tempfile
import time
from pathlib import Path

import mujoco
from measure import ROOT, assetbuild, row

LINKS_IN_SEGMENT = 10


def centipede(segments: int) -> str:
    """Each segment has two mirrored legs and a finger, so the robot has instances, meshes, loops and sensors."""
    limbs = ROOT / "recipes" / "assemblies"
    links = [f"  s{k}: {{parts: [shell]}}" for k in range(segments)]
    spine = "type: revolute, xyz: [0.3, 0, 0], axis: z, range: [-0.3, 0.3]"
    joints = [f"  j{k}: {{{spine}, parent: s{k - 1}, child: s{k}}}" for k in range(1, segments)]
    instances = [
        f"  {name}{k}: {{recipe: '{limbs / file}', parent: s{k}, {place}}}"
        for k in range(segments)
        for name, file, place in [
            ("left", "dog_leg.yaml", "xyz: [0, 0.1, 0]"),
            ("right", "dog_leg.yaml", "xyz: [0, -0.1, 0], mirror: y"),
            ("finger", "finger.yaml", "xyz: [0, 0, 0.1]"),
        ]
    ]
    shell = f"parts: {{shell: {{source: '{ROOT}/assets/arm/turret.step', material: steel, collision: hull}}}}"
    return "\n".join(
        ["name: m", "base: floating", shell, "links:", *links, "joints:", *joints, "instances:", *instances]
    )


if __name__ == "__main__":
    row("Links", "Seconds", "CPU seconds", "Peak MB", "MuJoCo's CPU to load it, over ours")
    for count in 250, 500, 1_000, 2_000:
        with tempfile.TemporaryDirectory() as folder:
            (recipe := Path(folder) / "m.yaml").write_text(centipede(count // LINKS_IN_SEGMENT))
            ours = assetbuild("build", recipe, "--out", folder, "--cache-dir", f"{folder}/cache")
            start = time.process_time()
            model = mujoco.MjModel.from_xml_path(f"{folder}/m/m.xml")
            theirs = time.process_time() - start
        row(f"{model.nbody - 1:,}", ours.seconds, ours.cpu_seconds, round(ours.megabytes), theirs / ours.cpu_seconds)
