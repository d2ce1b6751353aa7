use crate::samples::{Triangle, ascii_stl, block, brick, flipped};
use crate::support::{Project, assert_all_near, assert_near, warnings};

fn project(triangles: &[Triangle]) -> Project {
    Project::with(&[("a.stl", &ascii_stl(triangles))])
}

#[track_caller]
fn assert_repaired(triangles: &[Triangle], volume: f64, account: &str) {
    let answer = project(triangles).json("inertia a.stl --unit m --density 1");
    assert_near(&answer["volume"], volume, 1e-5);
    assert!(
        warnings(&answer).contains(account) && warnings(&answer).is_empty() == account.is_empty(),
        "{}",
        warnings(&answer)
    );
}

#[test]
fn cracks_are_welded() {
    let mut cracked = brick();
    cracked[0][0][0] += 2e-6;
    assert_repaired(&cracked, 6.0, "welded 1");
}

#[test]
fn degenerate_and_duplicate_faces_are_dropped() {
    let [a, b, _] = brick()[0];
    assert_repaired(
        &[brick(), vec![[a, b, b], brick()[3]]].concat(),
        6.0,
        "dropped 1 degenerate triangle, dropped 1 duplicate",
    );
}

#[test]
fn winding_is_corrected_and_a_true_cavity_is_kept() {
    assert_repaired(&[flipped(&brick()[..3]), brick()[3..].to_vec()].concat(), 6.0, "winding of 3 triangles");
    let hollow = [block([0.0; 3], [4.0; 3]), flipped(&block([1.0; 3], [3.0; 3]))].concat();
    assert_repaired(&hollow, 56.0, "");
    assert_repaired(&flipped(&hollow), 56.0, "1 inside-out solid");
    assert_repaired(&[brick(), flipped(&block([5.0; 3], [6.0; 3]))].concat(), 7.0, "1 inside-out solid");
}

#[test]
fn solids_that_share_an_edge_or_a_face_still_bound_a_volume() {
    assert_repaired(&[block([0.0; 3], [1.0; 3]), block([1.0, 1.0, 0.0], [2.0, 2.0, 1.0])].concat(), 2.0, "");
    assert_repaired(&[block([0.0; 3], [1.0; 3]), block([1.0, 0.0, 0.0], [2.0, 1.0, 1.0])].concat(), 2.0, "");
}

#[test]
fn a_small_hole_is_closed() {
    let [a, b, c] = brick()[0];
    let [p, q, r] =
        [a, b, c].map(|corner| [0, 1, 2].map(|axis| 0.02 * corner[axis] + 0.98 * (a[axis] + b[axis] + c[axis]) / 3.0));
    let frame = vec![[a, b, q], [a, q, p], [b, c, r], [b, r, q], [c, a, p], [c, p, r]];
    assert_repaired(&[frame, brick()[1..].to_vec()].concat(), 6.0, "closed 1 small hole");
}

#[test]
fn an_open_mesh_is_refused_with_its_holes_unless_it_is_filled() {
    let lidless = project(&[&brick()[..2], &brick()[4..]].concat());
    lidless.refusal("inertia a.stl --unit mm --density 1", &["open", "2.24 mm across at (0.5, 1, 3) mm", "--fill"]);
    for (fill, volume) in [("--fill hull", 6.0), ("--fill winding", 6.0), ("--shell 1cm", 0.2)] {
        assert_near(&lidless.json(&format!("inertia a.stl --unit m --density 1 {fill}"))["volume"], volume, 1e-3);
    }
    let (manifest, _) = lidless.build("links: {a: {source: a.stl, unit: dm, density: 1000, fill: {shell: 1 mm}}}");
    assert_all_near(&manifest["links"][0]["center_of_mass"], &[0.05, 0.1, 0.135], 1e-9);
}

#[test]
fn the_winding_number_fills_a_soup_and_follows_a_dent() {
    // Two blocks in an L, each triangle shrunk a little so that none touches another.
    let shrunk = |corners: &Triangle| {
        corners.map(|p| [0, 1, 2].map(|k| 0.99 * p[k] + corners.iter().map(|q| q[k]).sum::<f64>() / 300.0))
    };
    let soup: Vec<Triangle> = [block([0.0; 3], [3.0, 1.0, 1.0]), block([0.0, 1.1, 0.0], [1.0, 3.1, 1.0])]
        .concat()
        .iter()
        .map(shrunk)
        .collect();
    assert_near(&project(&soup).json("inertia a.stl --unit m --density 1 --fill winding")["volume"], 5.0, 1e-2);
    project(&brick()[..2]).refusal("inertia a.stl --unit m --density 1 --fill winding", &["no volume"]);
}
