"""How `init` grows with the size of an assembly: python benchmarks/draft.py"""

import json
import tempfile
from pathlib import Path

from measure import assetbuild, row
from scaling import assembly

CHAIN = 10


def in_chains(index: int) -> tuple[int, int, int]:
    """Beams whose end holes line up. The chains stand apart."""
    chain, link = divmod(index, CHAIN)
    return chain * 100, link % 2 * 34, link * 200


if __name__ == "__main__":
    row("Solids", "File MB", "Joints", "Seconds", "Times the first", "Peak MB")
    for shares_records in True, False:
        times = []
        for solids in 200, 2_000:
            with tempfile.TemporaryDirectory() as folder:
                assembly(path := Path(folder) / "a.step", solids, in_chains, shares_records)
                runs = [assetbuild("init", path, "--out", f"{folder}/{attempt}") for attempt in range(5)]
                times.append((best := min(runs, key=lambda run: run.seconds)).seconds)
                joints = len(json.loads(best.output)["joints"])
                assert joints == solids // CHAIN * (CHAIN - 1), f"it found {joints} joints"
                label = f"{solids:,} {'instances of one' if shares_records else 'with records of their own'}"
                row(label, path.stat().st_size / 1e6, joints, best.seconds, times[-1] / times[0], round(best.megabytes))
