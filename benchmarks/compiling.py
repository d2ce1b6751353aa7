"""Compiles the program from nothing, and then an earlier revision of it.

    python benchmarks/compiling.py REVISION [FOLDER]

With FOLDER, the programs are kept in its `now/release` and `earlier/release`, for `benchmarks/versions.py`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from measure import ROOT, Cost, cost, row


def compile_afresh(source: Path, target: Path) -> Cost:
    manifest = source / "Cargo.toml"
    subprocess.run(["cargo", "fetch", "--locked", "--quiet", "--manifest-path", manifest], check=True)
    # A folder that is there already would hold compiled code.
    target.mkdir(parents=True)
    return cost("cargo", "build", "--release", "--locked", "--manifest-path", manifest, "--target-dir", target)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else scratch).resolve()
        checkout = Path(scratch) / "source"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, checkout], check=True)
        subprocess.run(["git", "checkout", "--quiet", sys.argv[1]], cwd=checkout, check=True)
        now = compile_afresh(ROOT, folder / "now")
        earlier = compile_afresh(checkout, folder / "earlier")
    row("Seconds", "Now", "The earlier's", "Ratio")
    row("CPU", now.cpu_seconds, earlier.cpu_seconds, now.cpu_seconds / earlier.cpu_seconds)
    row("Wall clock", now.seconds, earlier.seconds, now.seconds / earlier.seconds)


if __name__ == "__main__":
    main()
