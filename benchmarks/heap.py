"""A cold build of links that all overlap each other: python benchmarks/heap.py [LINKS]"""

import subprocess
import sys
import tempfile
from pathlib import Path

from measure import BINARY, ROOT, assetbuild, row

TURRET = f"source: '{ROOT}/assets/arm/turret.step'"
PARTS = {
    "A box": "shape: {box: [3 cm, 2 cm, 1 cm]}",
    "A sphere": "shape: {sphere: 2 cm}",
    "A hull": f"{TURRET}, collision: hull",
    "A decomposition": f"{TURRET}, collision: {{max_hulls: 16}}",
}


def heap(count: int, part: str, is_chain: bool) -> str:
    """Every joint turns about the same point, so the links overlap in every position."""
    links = [f"  l{k}: {{parts: [piece]}}" for k in range(count)]
    hinge = "type: revolute, axis: z, range: [-0.3, 0.3]"
    joints = [f"  j{k}: {{{hinge}, parent: l{k - 1 if is_chain else 0}, child: l{k}}}" for k in range(1, count)]
    return "\n".join(["name: m", f"parts: {{piece: {{{part}, material: pla}}}}", "links:", *links, "joints:", *joints])


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    row("Collider", "Layout", "CPU seconds", "Peak MB", "Lines of warnings")
    for name, part in PARTS.items():
        for layout in "Chain", "Star":
            with tempfile.TemporaryDirectory() as folder:
                (recipe := Path(folder) / "m.yaml").write_text(heap(count, part, layout == "Chain"))
                command = "build", recipe, "--out", folder, "--cache-dir", f"{folder}/cache"
                built = assetbuild(*command)
                warnings = subprocess.run([BINARY, *command], capture_output=True, text=True, check=True).stderr
            row(name, layout, built.cpu_seconds, round(built.megabytes), len(warnings.splitlines()))
