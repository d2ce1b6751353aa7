"""Compiles the program from nothing, beside an earlier revision of it.

    python benchmarks/compiling.py REVISION [FOLDER]

The two builds run at the same time with one job each, so that a busy machine slows both alike. With FOLDER, their
programs are kept in its `now/release` and `earlier/release`, for `benchmarks/versions.py`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import ROOT, row


def start_build(source: Path, target: Path) -> subprocess.Popen[bytes]:
    command = ["cargo", "build", "--release", "--locked", "--offline", "--quiet", "--jobs", "1", "--target-dir"]
    return subprocess.Popen([*command, target], cwd=source)


def cpu_seconds(build: subprocess.Popen[bytes]) -> float:
    _, status, usage = os.wait4(build.pid, 0)
    build.returncode = os.waitstatus_to_exitcode(status)
    if build.returncode != 0:
        sys.exit("A build has failed.")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else scratch).resolve()
        checkout = Path(scratch) / "source"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, checkout], check=True)
        subprocess.run(["git", "checkout", "--quiet", sys.argv[1]], cwd=checkout, check=True)
        for source in ROOT, checkout:
            subprocess.run(["cargo", "fetch", "--locked", "--quiet"], cwd=source, check=True)
        # A folder that is there already would hold compiled code.
        for name in "now", "earlier":
            (folder / name).mkdir(parents=True)
        builds = [start_build(ROOT, folder / "now"), start_build(checkout, folder / "earlier")]
        now, earlier = map(cpu_seconds, builds)
    row("CPU seconds", "The earlier's", "Ratio")
    row(now, earlier, now / earlier)


if __name__ == "__main__":
    main()
