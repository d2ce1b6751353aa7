//! What a quadratic triangle still misses of its surface.
//!
//! On a cylinder or a sphere that is next to nothing. Where a triangle tapers, as towards the tip of a cone, its
//! curvature changes across it, and a quarter of the correction for chords would be lost.

use assetbuild_geometry::{MEAN_OF_BUBBLE, Mat3, Vec2, Vec3, quadrature};

use super::outline::Node;
use crate::shape::{Chart, Surface};

/// A miss at the centre that is worth correcting, as a share of the largest bulge.
const NOTABLE: f64 = 0.01;

/// The rise at the centre of the patch that makes up the volume.
pub fn bubble(chart: &Chart, nodes: [Node; 3], [ab, bc, ca]: [Vec3; 3]) -> Vec3 {
    let corners = Mat3::from_cols(nodes[0].foot, nodes[1].foot, nodes[2].foot);
    let normal = (corners.y_axis - corners.x_axis).cross(corners.z_axis - corners.x_axis).normalize_or_zero();
    let span = corners.x_axis.distance(corners.y_axis).max(corners.x_axis.distance(corners.z_axis));
    let missed = |weights: Vec3| {
        let [wa, wb, wc] = weights.to_array();
        let point = corners * weights + 4.0 * (ab * (wa * wb) + bc * (wb * wc) + ca * (wc * wa));
        chart.step_onto(point, place(nodes, weights), span).dot(normal)
    };
    let most = ab.length().max(bc.length()).max(ca.length());
    let tapers = match chart.surface {
        Surface::Cone { slope, .. } => slope != 0.0,
        // Each point is a search, so one is tried before six.
        Surface::Freeform(_) => missed(Vec3::splat(1.0 / 3.0)).abs() > NOTABLE * most,
        _ => nodes.iter().any(|node| node.idle_axis.is_some()),
    };
    if !tapers {
        return Vec3::ZERO;
    }
    let rise = quadrature().map(|(weights, share)| missed(weights) * share).sum::<f64>() / MEAN_OF_BUBBLE;
    // More than the sides bulge by would be a search that went astray.
    if rise.abs() <= most { normal * rise } else { Vec3::ZERO }
}

/// The parameters between three nodes. A pole has no say along the axis that it is idle on.
fn place(nodes: [Node; 3], weights: Vec3) -> Vec2 {
    Vec2::from_array([0, 1].map(|axis| {
        let counts = |k: usize| if nodes[k].idle_axis == Some(axis as u8) { 1e-9 } else { weights[k] };
        (0..3).map(|k| nodes[k].uv[axis] * counts(k)).sum::<f64>() / (0..3).map(counts).sum::<f64>()
    }))
}
