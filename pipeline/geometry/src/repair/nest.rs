//! Tells cavities from solids that are inside out.

use std::cell::OnceCell;

use super::Repairs;
use super::shells::{Facing, Shell};
use crate::{Affine, Bounds, BoxTree, Mesh, TriangleTree, signed_volume};

/// Points of a shell that must all lie inside another for it to count as enclosed.
const PROBES: usize = 16;
/// Each point lies this share of its shell's diagonal within that shell, in case the two surfaces touch.
const PROBE_DEPTH: f64 = 1e-5;
/// Two shells whose volumes differ by a smaller share may be one surface twice, and neither encloses the other.
const SAME_VOLUME: f64 = 1e-9;

#[derive(Clone, Copy, Default)]
struct Role {
    /// The solid that this shell is a cavity of.
    cavity_of: Option<usize>,
    /// The outermost shell round it was inside out, so its own direction reads the other way.
    mirrored: bool,
}

/// Returns one outward-facing mesh a solid, cavities included, in the order of the shells.
pub fn into_solids(shells: Vec<Shell>, repairs: &mut Repairs) -> Vec<Mesh> {
    let shells = without_filled_cavities(shells);
    let volumes = volumes(&shells);
    let parents = parents(&shells, &volumes);
    let mut largest_first: Vec<usize> = (0..shells.len()).collect();
    largest_first.sort_by(|&a, &b| volumes[b].abs().total_cmp(&volumes[a].abs()));
    let mut roles = vec![Role::default(); shells.len()];
    for shell in largest_first {
        let inward = volumes[shell] < 0.0;
        let rewound = shells[shell].facing != Facing::AsWritten;
        roles[shell] = match parents[shell] {
            Some(parent) if roles[parent].cavity_of.is_none() => {
                let mirrored = roles[parent].mirrored;
                if rewound || inward != mirrored {
                    Role { cavity_of: Some(parent), mirrored }
                } else {
                    repairs.nested += 1;
                    Role { cavity_of: None, mirrored }
                }
            }
            _ => Role { cavity_of: None, mirrored: inward && !rewound },
        };
        if inward && !rewound && roles[shell].cavity_of.is_none() {
            repairs.inverted += 1;
        }
    }

    let mut meshes: Vec<Mesh> = shells.into_iter().map(|shell| shell.mesh).collect();
    for (shell, mesh) in meshes.iter_mut().enumerate() {
        if (volumes[shell] < 0.0) != roles[shell].cavity_of.is_some() {
            mesh.flip();
        }
    }
    for (shell, role) in roles.iter().enumerate() {
        if let Some(solid) = role.cavity_of {
            let cavity = std::mem::take(&mut meshes[shell]);
            meshes[solid].append(&cavity, &Affine::IDENTITY);
        }
    }
    meshes.retain(|mesh| !mesh.triangles.is_empty());
    meshes
}

fn volumes(shells: &[Shell]) -> Vec<f64> {
    shells.iter().map(|shell| signed_volume(&shell.mesh)).collect()
}

/// A shell that faces both ways, within a solid that faces one way, is the wall between a cavity and a body that fills
/// it. There is material on both of its sides, so it bounds nothing.
fn without_filled_cavities(shells: Vec<Shell>) -> Vec<Shell> {
    if shells.iter().all(|shell| shell.facing != Facing::BothWays) {
        return shells;
    }
    let volumes = volumes(&shells);
    let parents = parents(&shells, &volumes);
    let is_wall = |shell: usize| {
        let around = std::iter::successors(parents[shell], |&outer| parents[outer]);
        let one_sided = around.filter(|&outer| shells[outer].facing != Facing::BothWays).count();
        shells[shell].facing == Facing::BothWays && one_sided % 2 == 1
    };
    let walls: Vec<bool> = (0..shells.len()).map(is_wall).collect();
    shells.into_iter().zip(walls).filter(|(_, is_wall)| !is_wall).map(|(shell, _)| shell).collect()
}

/// For each shell, the smallest one that encloses it.
fn parents(shells: &[Shell], volumes: &[f64]) -> Vec<Option<usize>> {
    let bounds: Vec<Bounds> = shells.iter().map(|shell| shell.mesh.bounds()).collect();
    let boxes = BoxTree::new(bounds.iter().copied());
    let trees: Vec<OnceCell<TriangleTree>> = shells.iter().map(|_| OnceCell::new()).collect();
    let encloses = |outer: usize, inner: usize| {
        let mesh = &shells[inner].mesh;
        let probe = |triangle: usize| {
            let within = mesh.area_vector(triangle).normalize_or_zero() * -volumes[inner].signum();
            let point = mesh.corners(triangle).iter().sum::<crate::Vec3>() / 3.0
                + within * PROBE_DEPTH * bounds[inner].diagonal();
            trees[outer].get_or_init(|| TriangleTree::new(&shells[outer].mesh)).winding(point) != 0
        };
        volumes[outer].abs() > volumes[inner].abs() * (1.0 + SAME_VOLUME)
            && [bounds[inner].min, bounds[inner].max].iter().all(|&corner| bounds[outer].contains(corner))
            && (0..mesh.triangles.len()).step_by(mesh.triangles.len().div_ceil(PROBES)).all(probe)
    };
    (0..shells.len())
        .map(|inner| {
            let mut around: Vec<usize> =
                boxes.meeting(Bounds::of([bounds[inner].min])).map(|outer| outer as usize).collect();
            around.sort_by(|&a, &b| volumes[a].abs().total_cmp(&volumes[b].abs()).then(a.cmp(&b)));
            around.into_iter().find(|&outer| encloses(outer, inner))
        })
        .collect()
}
