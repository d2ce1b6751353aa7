"""How a set of scenes grows with its size: python benchmarks/scenes.py

The peer is MuJoCo, which loads each scene of the smallest set.
"""

import json
import sys
import tempfile

from measure import ROOT, assetbuild, cost, row

RECIPE = ROOT / "recipes" / "scenes" / "tabletop.yaml"
LOAD = "import sys, mujoco\nfor folder in sys.argv[1:]: mujoco.MjModel.from_xml_path(f'{folder}/tabletop.xml')"

if __name__ == "__main__":
    row("Scenes", "Geometry steps run", "CPU seconds", "ms a scene", "Peak MB", "MuJoCo's load over ours")
    with tempfile.TemporaryDirectory() as cache:
        assetbuild("check", RECIPE, "--cache-dir", cache)
        for count in 250, 500, 1_000, 4_000:
            with tempfile.TemporaryDirectory() as out:
                ours = assetbuild("build", RECIPE, "--count", count, "--out", out, "--cache-dir", cache)
                answer = json.loads(ours.output)
                ran = sum(step["status"] == "ran" and step["subject_kind"] != "model" for step in answer["steps"])
                assert (len(answer["models"]), ran) == (count, 0)
                folders = [each["path"] for each in answer["models"]]
                peer = cost(sys.executable, "-c", LOAD, *folders).cpu_seconds / ours.cpu_seconds if count == 250 else ""
                row(f"{count:,}", ran, ours.cpu_seconds, 1000 * ours.cpu_seconds / count, round(ours.megabytes), peer)
