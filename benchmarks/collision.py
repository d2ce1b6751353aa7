"""Decompositions against CoACD, V-HACD and parry: python benchmarks/collision.py FOLDER

FOLDER holds watertight STL files in metres. The others get as many hulls as CoACD uses, of at most 16.
Every result is scored here, by Manifold's booleans and trimesh's distances.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh64, OpType
from measure import assetbuild, row
from numpy.typing import NDArray

Points = NDArray[np.float64]
Result = tuple[list[Points], float]  # each hull's vertices, and the CPU seconds


def with_coacd(mesh: trimesh.Trimesh) -> Result:
    os.environ["OMP_NUM_THREADS"] = "1"  # waiting threads would count as its time
    import coacd

    coacd.set_log_level("error")
    start = time.process_time()
    hulls = coacd.run_coacd(coacd.Mesh(mesh.vertices, mesh.faces), threshold=0.05, max_convex_hull=16, seed=0)
    return [vertices for vertices, _ in hulls], time.process_time() - start


def with_vhacd(mesh: trimesh.Trimesh, count: int) -> Result:
    start = time.process_time()
    hulls = trimesh.decomposition.convex_decomposition(mesh, maxConvexHulls=count, asyncACD=False)
    return [hull["vertices"] for hull in hulls], time.process_time() - start


def with_assetbuild(path: Path, count: int, *options: object) -> Result:
    with tempfile.TemporaryDirectory() as out:
        limits = "--max-hulls", count, "--tolerance", "0.01mm"
        cost = assetbuild("decompose", path, "--unit", "m", "--out", out, *limits, *options)
        return [trimesh.load_mesh(hull).vertices for hull in Path(out).glob("*.obj")], cost.cpu_seconds


def score(mesh: trimesh.Trimesh, hulls: list[Points]) -> list[float]:
    """Excess and missing volume in percent of the solid, and overshoot in percent of the diagonal."""
    solid = Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, np.uint64)))
    pieces = [Manifold.hull_points(points) for points in hulls]
    union = Manifold.batch_boolean(pieces, OpType.Add)
    outer = trimesh.Trimesh(union.to_mesh64().vert_properties, union.to_mesh64().tri_verts, process=False)
    points, faces = outer.sample(20_000, return_index=True, seed=0)
    # The walls of a hairline seam between two hulls are no outer boundary.
    lifted = points + outer.face_normals[faces] * 1e-4 * mesh.scale
    points = points[~outer.contains(lifted) & ~mesh.contains(points)]
    batches = np.array_split(points * 1e3, 40)  # trimesh's cut-offs suit millimetres
    large = mesh.copy().apply_scale(1e3)
    overshoot = max(trimesh.proximity.closest_point(large, batch)[1].max(initial=0) for batch in batches if len(batch))
    shares = (union - solid).volume() / solid.volume(), (solid - union).volume() / solid.volume()
    return [100 * float(share) for share in (*shares, overshoot / large.scale)]


if __name__ == "__main__":
    table: dict[str, list[list[float]]] = {}
    for path in sorted(Path(sys.argv[1]).glob("*.stl")):
        mesh = trimesh.load_mesh(path)
        peer = with_coacd(mesh)
        count = len(peer[0])
        results = {
            "assetbuild, 256 vertices": with_assetbuild(path, count, "--max-vertices", 256),
            "assetbuild, 64 vertices": with_assetbuild(path, count),
            "CoACD": peer,
            "V-HACD 4": with_vhacd(mesh, count),
            "parry (`method: vhacd`)": with_assetbuild(path, count, "--method", "vhacd", "--max-vertices", 256),
        }
        for tool, (hulls, seconds) in results.items():
            figures = [float(len(hulls)), float(max(map(len, hulls))), *score(mesh, hulls), seconds]
            table.setdefault(tool, []).append(figures)
            print(path.name, tool, *np.round(figures, 3), file=sys.stderr)
    row("Median", "Hulls", "Most vertices", "Excess %", "Missing %", "Overshoot %", "CPU seconds")
    for tool, parts in table.items():
        row(tool, *map(statistics.median, zip(*parts, strict=True)))
