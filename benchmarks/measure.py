"""Times a program from outside, as a user would see it."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
BINARY = Path(os.environ.get("ASSETBUILD", ROOT / "target" / "release" / "assetbuild"))
# A child starts with its parent's peak memory on record, so a small process stands between the two.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
open(sys.argv[1], "w").write(f"{time.perf_counter() - start} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}")
sys.exit(status != 0)
"""


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def cost(*command: object) -> Cost:
    """Raises CalledProcessError if the command fails."""
    with tempfile.NamedTemporaryFile("r") as report:
        launch = [sys.executable, "-IS", "-c", LAUNCHER, report.name, *map(str, command)]
        output = subprocess.run(launch, capture_output=True, text=True, check=True).stdout
        seconds, cpu_seconds, peak = map(float, report.read().split())
    return Cost(seconds, cpu_seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), output)


def assetbuild(*arguments: object) -> Cost:
    return cost(BINARY, *arguments, "--json")


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )
