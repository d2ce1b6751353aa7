//! Times the vector kernels beside parry's counterparts, on one thread: `cargo bench -p assetbuild-geometry`.

use std::hint::black_box;
use std::time::Instant;

use assetbuild_geometry::collision::{Demands, Hull, Method, fit};
use assetbuild_geometry::math::spread;
use assetbuild_geometry::{Affine, Mesh, Placed, Pose, Quat, Shape, TriangleTree, Vec3};
use parry3d_f64::query::{PointQuery, Ray, RayCast};
use parry3d_f64::shape::TriMesh;
use parry3d_f64::transformation::vhacd::{VHACD, VHACDParameters};

const QUERIES: usize = 100_000;
const HULLS: usize = 5_000;
const POINTS_PER_HULL: usize = 200;
const REPEATS: usize = 3;

/// Crossed rods, whose long thin triangles are like those of CAD parts.
fn rods() -> Mesh {
    let mut mesh = Mesh::default();
    for index in 0..60 {
        let pose = Pose::from_parts(spread(index) - 0.5, Quat::from_scaled_axis(3.0 * spread(7 * index)));
        mesh.append(&Placed { shape: Shape::Cylinder { radius: 0.03, length: 0.5 }, pose }.mesh(), &Affine::IDENTITY);
    }
    mesh
}

/// The least time that `count` calls take, in microseconds for each.
fn microseconds<T>(count: usize, call: impl Fn(usize) -> T) -> f64 {
    let mut least = f64::INFINITY;
    for _ in 0..REPEATS {
        let start = Instant::now();
        for index in 0..count {
            black_box(call(index));
        }
        least = least.min(start.elapsed().as_secs_f64());
    }
    least * 1e6 / count as f64
}

fn report(kernel: &str, ours: f64, parry: f64) {
    println!("{kernel:28}{ours:12.2} µs{parry:12.2} µs for parry{:8.1} times as long", parry / ours);
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("no pool has been made yet");
    let mesh = rods();
    let tree = TriangleTree::new(&mesh);
    let make_peer = || TriMesh::new(mesh.vertices.clone(), mesh.triangles.clone()).expect("the rods have triangles");
    let peer = make_peer();
    let point = |index: usize| 1.4 * (spread(index) - 0.5);

    report("building a tree", microseconds(5, |_| TriangleTree::new(&mesh)), microseconds(5, |_| make_peer()));
    report(
        "the nearest triangle",
        microseconds(QUERIES, |index| tree.nearest(point(index), 0)),
        microseconds(QUERIES, |index| peer.project_local_point(point(index), false)),
    );
    let ray = |index: usize| Ray::new(point(index).with_z(-1.0), point(7 * index).with_z(2.0));
    report(
        "a line: all hits, or the first",
        microseconds(QUERIES, |index| tree.crossings(ray(index).origin, ray(index).dir).count()),
        microseconds(QUERIES, |index| peer.cast_local_ray(&ray(index), f64::MAX, false)),
    );
    let cloud = |index: usize| Vec::from_iter((0..POINTS_PER_HULL).map(|step| point(index * POINTS_PER_HULL + step)));
    let clouds: Vec<Vec<Vec3>> = (0..HULLS).map(cloud).collect();
    report(
        "a hull of 200 points",
        microseconds(HULLS, |index| Hull::coarsely(&clouds[index], 0.008)),
        microseconds(HULLS, |index| parry3d_f64::transformation::convex_hull(&clouds[index])),
    );
    let demands = Demands { tolerance: 1e-4, max_hulls: 16, max_vertices: 64, regions: vec![], keep_clear: vec![] };
    report(
        "a decomposition",
        microseconds(1, |_| fit(mesh.clone(), &Method::Decompose, &demands)),
        microseconds(1, |_| VHACD::decompose(&VHACDParameters::default(), &mesh.vertices, &mesh.triangles, false)),
    );
}
