"""What `init` costs beside `inertia`, and how that grows: python benchmarks/draft.py [ASSEMBLY…]"""

import json
import sys
import tempfile
from pathlib import Path

from measure import Cost, assetbuild, row
from scaling import assembly

CHAIN = 10
RUNS = 5


def in_chains(index: int) -> tuple[int, int, int]:
    """Beams whose end holes line up. The chains stand apart."""
    chain, link = divmod(index, CHAIN)
    return chain * 100, link % 2 * 34, link * 200


def best_of(*arguments: object) -> Cost:
    """The run that takes the least CPU time. `init` overwrites nothing, so each has a folder of its own."""
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(assetbuild(*arguments, *(["--out", folder] if arguments[0] == "init" else [])))
    return min(runs, key=lambda run: run.cpu_seconds)


def beside_inertia(paths: list[str]) -> None:
    row("File", "Solids", "CPU seconds", "Over `inertia`'s", "Peak MB")
    for path in paths:
        draft = best_of("init", path)
        ratio = draft.cpu_seconds / best_of("inertia", path).cpu_seconds
        solids = sum(len(link["solids"]) for link in json.loads(draft.output)["links"])
        row(Path(path).name, solids, draft.cpu_seconds, ratio, round(draft.megabytes))


def growth() -> None:
    row("Solids", "File MB", "Joints", "CPU seconds", "Times the first", "Peak MB")
    for shares_records in True, False:
        times = []
        for solids in 200, 2_000:
            with tempfile.TemporaryDirectory() as folder:
                assembly(path := Path(folder) / "a.step", solids, in_chains, shares_records)
                best = best_of("init", path)
                megabytes = path.stat().st_size / 1e6
            times.append(best.cpu_seconds)
            joints = len(json.loads(best.output)["joints"])
            assert joints == solids // CHAIN * (CHAIN - 1), f"it found {joints} joints"
            label = f"{solids:,} {'instances of one' if shares_records else 'with records of their own'}"
            row(label, megabytes, joints, best.cpu_seconds, times[-1] / times[0], round(best.megabytes))


if __name__ == "__main__":
    beside_inertia(sys.argv[1:])
    growth()
