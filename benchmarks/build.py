"""The cost of a cold build and of one with no changes: python benchmarks/build.py [RECIPE]"""

import sys
import tempfile

from measure import ROOT, assetbuild, row

if __name__ == "__main__":
    recipe = sys.argv[1] if len(sys.argv) > 1 else ROOT / "recipes" / "arm.yaml"
    with tempfile.TemporaryDirectory() as folder:
        cold, *warm = (assetbuild("build", recipe, "--out", folder, "--cache-dir", f"{folder}/cache") for _ in range(6))
    row("Build", "Seconds", "CPU seconds", "Peak MB", "Times faster than cold")
    for name, each in ("cold", cold), ("warm", min(warm, key=lambda each: each.seconds)):
        row(name, each.seconds, each.cpu_seconds, each.megabytes, cold.seconds / each.seconds)
