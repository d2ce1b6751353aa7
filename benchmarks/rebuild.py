"""A build with no changes, against b3sum on its inputs and outputs: python benchmarks/rebuild.py [STEP_FOLDER]"""

import re
import sys
import tempfile
from pathlib import Path

from measure import BINARY, ROOT, Cost, cost, row

PARTS, PARTS_IN_LINK, REPEATS = 1000, 10, 15


def project(folder: Path, samples: list[Path]) -> Path:
    """Each part is a file of its own, at a scale of its own, so that none shares a step or a mesh."""
    lines = ["name: m", "defaults: {material: pla, collision: hull}", "parts:"]
    for index in range(PARTS):
        text = samples[index % len(samples)].read_bytes()
        (folder / f"p{index}.step").write_bytes(re.sub(rb"DATA;", b"DATA; /* %d */" % index, text, count=1))
        lines.append(f"  p{index}: {{source: p{index}.step, scale: {1 + index / PARTS}}}")
    links = range(PARTS // PARTS_IN_LINK)
    lines += ["links:", *(f"  l{k}: {{parts: {[f'p{n}' for n in range(k, PARTS, len(links))]}}}" for k in links)]
    joint = "type: continuous, xyz: [2, 0, 0], axis: z"
    lines += ["joints:", *(f"  j{k}: {{{joint}, parent: l{k - 1}, child: l{k}}}" for k in links[1:])]
    (folder / "m.yaml").write_text("\n".join(lines))
    return folder / "m.yaml"


if __name__ == "__main__":
    samples = sorted((Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "assets" / "arm").glob("*.step"))
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        build = (BINARY, "build", project(Path(folder), samples), "--out", f"{folder}/out", "--cache-dir", cache)
        cost(*build)
        files = [path for path in Path(folder).rglob("*") if path.is_file()]
        jobs = {"`b3sum`": ("b3sum", *files), "`build`": build, "`build --json`": (*build, "--json")}
        jobs["`build --check`"] = (*build, "--check")
        costs: dict[str, list[Cost]] = {name: [] for name in jobs}
        for _ in range(REPEATS):
            for name, command in jobs.items():
                costs[name].append(cost(*command))
        print(f"{len(files):,} files of {sum(path.stat().st_size for path in files) / 1e6:.0f} MB")
    best = {name: (min(c.seconds for c in each), min(c.cpu_seconds for c in each)) for name, each in costs.items()}
    row("Command", "Seconds", "Over `b3sum`'s", "CPU seconds", "Over `b3sum`'s")
    for name, (seconds, cpu_seconds) in best.items():
        row(name, seconds, seconds / best["`b3sum`"][0], cpu_seconds, cpu_seconds / best["`b3sum`"][1])
