//! Closes the holes of a shell, where they are too small for the way of closing them to matter.

use super::shells::Shell;
use super::{DOUBT, Hole};
use crate::edges::{EdgeTable, cover, loops};
use crate::{Bounds, Mesh, signed_volume};

pub struct Closed {
    pub shell: Shell,
    pub holes: Vec<Hole>,
    /// How far another way of closing them might change the volume.
    pub doubt: f64,
}

/// Returns the closed shell, or else its mesh with the holes that it has.
pub fn close(mut shell: Shell) -> Result<Closed, (Mesh, Vec<Hole>)> {
    let mesh = &mut shell.mesh;
    let edges = EdgeTable::new(&mesh.triangles);
    let first_lid = mesh.triangles.len();
    // An even number of faces that fail to cancel is a fault of winding, which no lid mends.
    let mendable = edges
        .iter()
        .all(|(_, uses)| uses.len() % 2 == 1 || 2 * uses.iter().filter(|edge| edge.ascends()).count() == uses.len());
    let mut holes = Vec::new();
    let mut doubt = 0.0;
    let color = mesh.color(0);
    for ring in loops(&edges.boundary()) {
        let points: Vec<_> = ring.iter().map(|&vertex| mesh.vertices[vertex as usize]).collect();
        let first = mesh.triangles.len();
        for [a, b, c] in cover(&ring, |vertex| mesh.vertices[vertex as usize]) {
            mesh.push([a, c, b], color);
        }
        let area: f64 = (first..mesh.triangles.len()).map(|lid| mesh.area_vector(lid).length()).sum();
        let perimeter: f64 = (0..points.len()).map(|i| points[i].distance(points[(i + 1) % points.len()])).sum();
        // The volume of a dome over the hole: a hemisphere, if the hole is round.
        doubt += 4.0 / 3.0 * area * area / perimeter;
        let bounds = Bounds::of(points);
        holes.push(Hole { center: bounds.center(), span: bounds.diagonal(), area, edges: ring.len() });
    }
    if mendable && doubt < DOUBT * signed_volume(mesh).abs() {
        return Ok(Closed { shell, holes, doubt });
    }
    mesh.retain(|index, _| index < first_lid);
    Err((shell.mesh, holes))
}
