"""How time and memory grow with generated inputs, against a peer: python benchmarks/scaling.py"""

import json
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import trimesh
from measure import ROOT, assetbuild, row
from step import opencascade

PART = (ROOT / "assets" / "arm" / "upper_arm.step").read_text()
HEADER, RECORDS = PART.partition("ENDSEC;\nEND-ISO")[0].split("DATA;")
IDS = 100_000  # more than the part has records
# From an instance's number to its place in millimetres.
Placing = Callable[[int], tuple[int, int, int]]


def shifted(offset: int) -> str:
    return re.sub(r"#(\d+)", lambda found: f"#{int(found[1]) + offset}", RECORDS)


def write_step(path: Path, records: list[str]) -> None:
    path.write_text("".join([HEADER, "DATA;", *records, "ENDSEC;\nEND-ISO-10303-21;\n"]))


def large_step(path: Path, megabytes: int) -> None:
    """Copies of one part, each with records of its own, so that every one is meshed."""
    write_step(path, [shifted(copy * IDS) for copy in range(round(megabytes * 1e6 / len(shifted(1000 * IDS))))])


def on_grid(index: int) -> tuple[int, int, int]:
    return index % 100 * 50, index // 100 * 50, 0


def assembly(path: Path, instances: int, place: Placing = on_grid, shares_records: bool = True) -> None:
    def first(kind: str) -> int:
        return int(re.findall(rf"#(\d+) = {kind}\(", RECORDS)[0])

    part, shape = first("PRODUCT_DEFINITION"), first("ADVANCED_BREP_SHAPE_REPRESENTATION")
    origin, frame = first("AXIS2_PLACEMENT_3D"), first("PRODUCT_DEFINITION_CONTEXT")
    context = re.findall(r"#(\d+) = \( GEOMETRIC_REPRESENTATION_CONTEXT\(3", RECORDS)[0]
    top = f"""
        #{IDS}=PRODUCT('top','top','',(#{first("PRODUCT_CONTEXT")}));
        #{IDS + 1}=PRODUCT_DEFINITION_FORMATION('','',#{IDS});
        #{IDS + 2}=PRODUCT_DEFINITION('','',#{IDS + 1},#{frame});#{IDS + 3}=PRODUCT_DEFINITION_SHAPE('','',#{IDS + 2});
        #{IDS + 4}=SHAPE_REPRESENTATION('',(#{origin}),#{context});
        #{IDS + 5}=SHAPE_DEFINITION_REPRESENTATION(#{IDS + 3},#{IDS + 4});"""
    copies = [0 if shares_records or index == 0 else (20 + index) * IDS for index in range(instances)]
    placed = [
        f"""
        #{n}1=CARTESIAN_POINT('',({x}.,{y}.,{z}.));#{n}2=AXIS2_PLACEMENT_3D('',#{n}1,$,$);
        #{n}3=ITEM_DEFINED_TRANSFORMATION('','',#{origin},#{n}2);
        #{n}4=(REPRESENTATION_RELATIONSHIP('','',#{shape + copy},#{IDS + 4})
        REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(#{n}3)SHAPE_REPRESENTATION_RELATIONSHIP());
        #{n}5=NEXT_ASSEMBLY_USAGE_OCCURRENCE('{n}','{n}','',#{IDS + 2},#{part + copy},$);
        #{n}6=PRODUCT_DEFINITION_SHAPE('','',#{n}5);#{n}7=CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(#{n}4,#{n}6);"""
        for n, copy in enumerate(copies, IDS)
        for x, y, z in [place(n - IDS)]
    ]
    write_step(path, [*map(shifted, sorted(set(copies))), top, *placed])


def torus(path: Path, triangles: int) -> None:
    around = round(triangles**0.5)
    trimesh.creation.torus(0.1, 0.03, around, around // 2, process=False).export(path)


def with_trimesh(path: Path) -> tuple[float, float]:
    start = time.process_time()
    return trimesh.load_mesh(path).volume, time.process_time() - start


Peer = Callable[[Path], tuple[float, float]]
CASES: list[tuple[str, str, Callable[[Path, int], None], Peer, list[int]]] = [
    ("MB of STEP", "a.step", large_step, opencascade, [12, 50, 200]),
    ("instances", "a.step", assembly, opencascade, [625, 2_500, 10_000]),
    ("triangles of STL", "a.stl", torus, with_trimesh, [312_500, 1_250_000, 5_000_000]),
]


def decomposition() -> None:
    """One ring with a rippled surface, so that no two of its triangles lie in a plane."""
    row("Triangles", "Seconds", "CPU seconds", "Peak MB", "Times the first")
    costs = []
    for triangles in 100_000, 1_000_000:
        around = round(triangles**0.5)
        ring = trimesh.creation.torus(0.1, 0.03, around, around // 2, process=False)
        ring.vertices *= 1 + 0.03 * np.sin(60 * ring.vertices[:, [1, 2, 0]])
        with tempfile.TemporaryDirectory() as folder:
            ring.export(path := Path(folder) / "a.stl")
            costs.append(cost := assetbuild("decompose", path, "--unit", "m", "--out", folder))
        growth = cost.cpu_seconds / costs[0].cpu_seconds
        row(f"{triangles:,}", cost.seconds, cost.cpu_seconds, round(cost.megabytes), growth)


if __name__ == "__main__":
    decomposition()
    row("Input", "File MB", "Seconds", "CPU seconds", "Peak MB", "Peer's CPU over ours")
    for label, name, generate, peer, sizes in CASES:
        for size in sizes:
            with tempfile.TemporaryDirectory() as folder:
                generate(path := Path(folder) / name, size)
                ours, lead = assetbuild("inertia", path, "--unit", "m", "--density", 1), "-"
                if size == sizes[0]:  # the peers take minutes on the larger ones
                    volume, seconds = peer(path)
                    assert abs(json.loads(ours.output)["volume"] / volume - 1) < 1e-3, "the peer finds another volume"
                    lead = f"{seconds / ours.cpu_seconds:.3g}"
                megabytes = path.stat().st_size / 1e6
                row(f"{size:,} {label}", megabytes, ours.seconds, ours.cpu_seconds, round(ours.megabytes), lead)
