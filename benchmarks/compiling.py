"""Compiles the program from nothing, beside an earlier revision of it.

    python benchmarks/compiling.py REVISION [FOLDER]

Both builds run at once with one job each, as a shared machine's speed drifts by as much as the difference sought.
With FOLDER, the programs are kept in its `now/release` and `earlier/release`, for `benchmarks/versions.py`.
"""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

from measure import ROOT, cost, row


def fresh_build(source: Path, target: Path) -> list[str]:
    """Returns the command, with nothing left to download."""
    manifest = str(source / "Cargo.toml")
    subprocess.run(["cargo", "fetch", "--locked", "--quiet", "--manifest-path", manifest], check=True)
    # A folder that is there already would hold compiled code.
    target.mkdir(parents=True)
    return ["cargo", "build", "--quiet", "--release", "--jobs=1", "--manifest-path", manifest, f"--target-dir={target}"]


def side_by_side(commands: list[list[str]], filler: list[str]) -> list[float]:
    """Returns the CPU seconds of each command."""
    with ThreadPoolExecutor(len(commands)) as pool:
        runs = [pool.submit(cost, *command) for command in commands]
        wait(runs, return_when=FIRST_COMPLETED)
        # Two virtual cores may share a real one, and the slower build would then speed up once it was alone.
        with subprocess.Popen(filler, start_new_session=True) as busy:
            try:
                return [run.result().cpu_seconds for run in runs]
            finally:
                os.killpg(busy.pid, signal.SIGKILL)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else scratch).resolve()
        checkout = Path(scratch) / "source"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, checkout], check=True)
        subprocess.run(["git", "checkout", "--quiet", sys.argv[1]], cwd=checkout, check=True)
        builds = [fresh_build(ROOT, folder / "now"), fresh_build(checkout, folder / "earlier")]
        now, earlier = side_by_side(builds, fresh_build(checkout, Path(scratch) / "filler"))
    row("CPU seconds", "The earlier's", "Ratio")
    row(now, earlier, now / earlier)


if __name__ == "__main__":
    main()
