"""URDF to USD alone, against NVIDIA's converter: python benchmarks/convert.py [FOLDER_OF_PACKAGES]

The cache starts empty. The converter brings its own build of USD, so give it an environment of its own, with its
program on the PATH.
"""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from measure import BINARY, Cost, cost, row


def attempt(*command: object) -> Cost | None:
    try:
        return cost(*command)
    except subprocess.CalledProcessError:
        return None


if __name__ == "__main__":
    share = Path(sys.argv[1] if len(sys.argv) > 1 else Path(sysconfig.get_path("purelib")) / "cmeel.prefix/share")
    packages = [f"--package={package.name}={package}" for package in share.iterdir()]
    pairs, cache = [], tempfile.TemporaryDirectory()
    for urdf in sorted(share.rglob("*.urdf")):
        with tempfile.TemporaryDirectory() as folder:
            options = "--package-dir", share, "--repair", "--format", "usd", "--cache-dir", cache.name
            ours = attempt(BINARY, "convert", urdf, "--out", f"{folder}/ours", *options)
            pairs.append((ours, attempt("urdf_usd_converter", urdf, f"{folder}/theirs", *packages)))
    both = [(ours, theirs) for ours, theirs in pairs if ours and theirs]
    print(f"Of {len(pairs)} files, both convert {len(both)}")
    row("Program", "Files converted", "CPU seconds, of those that both convert", "Over ours", "Peak MB")
    for side, name in enumerate(["assetbuild", "urdf-usd-converter"]):
        seconds, own = sum(pair[side].cpu_seconds for pair in both), [each for pair in pairs if (each := pair[side])]
        ratio = seconds / sum(ours.cpu_seconds for ours, _ in both)
        row(name, len(own), seconds, ratio, round(max(each.megabytes for each in own)))
