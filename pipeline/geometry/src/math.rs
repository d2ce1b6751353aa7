//! Vectors, poses, boxes and sums.

use serde::{Deserialize, Serialize};

pub use parry3d_f64::glamx::{
    DAffine3 as Affine, DMat3 as Mat3, DMat4 as Mat4, DPose3 as Pose, DQuat as Quat, DVec2 as Vec2, DVec3 as Vec3,
    DVec4 as Vec4,
};

/// The rotation Rz(yaw)·Ry(pitch)·Rx(roll), as in URDF.
pub fn rotation_from_rpy(rpy: Vec3) -> Quat {
    Quat::from_rotation_z(rpy.z) * Quat::from_rotation_y(rpy.y) * Quat::from_rotation_x(rpy.x)
}

/// The inverse of [`rotation_from_rpy`], accurate at a pitch of ±90° too.
pub fn rpy_from_rotation(rotation: Quat) -> Vec3 {
    let matrix = Mat3::from_quat(rotation);
    let level = matrix.x_axis.truncate().length();
    let yaw = if level < 1e-12 { 0.0 } else { libm::atan2(matrix.x_axis.y, matrix.x_axis.x) };
    // Roll comes from what the yaw leaves, so that an ill-conditioned yaw costs no accuracy.
    let rest = Mat3::from_rotation_z(-yaw) * matrix;
    Vec3::new(libm::atan2(-rest.z_axis.y, rest.y_axis.y), libm::atan2(-matrix.x_axis.z, level), yaw)
}

pub fn affine(pose: &Pose) -> Affine {
    Affine::from_rotation_translation(pose.rotation, pose.translation)
}

/// The `index`th of an endless, evenly spread sequence of points in the unit cube.
pub fn spread(index: usize) -> Vec3 {
    let point =
        Vec3::new(0.819_172_513_396_164_5, 0.671_043_606_703_789_3, 0.549_700_477_901_970_3) * index as f64 + 0.5;
    point - point.as_i64vec3().as_dvec3()
}

/// Scrambles the bits of a number, by SplitMix64.
pub fn mixed(bits: u64) -> u64 {
    let mut bits = bits.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The `index`th pseudo-random number from 0 to 1. Over many dimensions, [`spread`] would leave some nearly still.
pub fn scattered(index: u64) -> f64 {
    mixed(index) as f64 / u64::MAX as f64
}

/// The first of the items that has the lowest score. Each item is scored once.
pub fn least_by<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, item)| item)
}

/// Picks `count` items at even steps along their summed weights, so that each comes as often as its share.
pub fn sample_by_weight<T: Copy>(weighted: &[(f64, T)], count: usize) -> Vec<T> {
    let step = weighted.iter().map(|(weight, _)| weight).sum::<f64>() / count as f64;
    let mut weight_to_next_pick = step / 2.0;
    let mut picks = Vec::new();
    for &(weight, item) in weighted {
        weight_to_next_pick -= weight;
        while weight_to_next_pick < 0.0 && picks.len() < count {
            picks.push(item);
            weight_to_next_pick += step;
        }
    }
    picks
}

/// The matrix a·bᵀ.
pub fn outer(a: Vec3, b: Vec3) -> Mat3 {
    Mat3::from_cols(a * b.x, a * b.y, a * b.z)
}

pub fn trace(matrix: &Mat3) -> f64 {
    matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z
}

/// The eigenvalues of a symmetric matrix, ascending, and a rotation whose columns are the eigenvectors.
///
/// Cyclic Jacobi with a relative cut-off, so that the scale of the matrix does not matter.
pub fn symmetric_eigen(matrix: &Mat3) -> (Vec3, Mat3) {
    // The method converges quadratically, so only a matrix that is not finite reaches this limit.
    const MOST_SWEEPS: usize = 32;
    let mut a = *matrix;
    let mut axes = Mat3::IDENTITY;
    for _ in 0..MOST_SWEEPS {
        let mut settled = true;
        for (p, q) in [(0, 1), (0, 2), (1, 2)] {
            let app = a.col(p)[p];
            let aqq = a.col(q)[q];
            let apq = a.col(p)[q];
            if apq.abs() <= 1e-15 * (app.abs() + aqq.abs()) {
                continue;
            }
            settled = false;
            let cotangent = (aqq - app) / (2.0 * apq);
            let tangent = cotangent.signum() / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let mut turn = Mat3::IDENTITY;
            turn.col_mut(p)[p] = cosine;
            turn.col_mut(p)[q] = -tangent * cosine;
            turn.col_mut(q)[p] = tangent * cosine;
            turn.col_mut(q)[q] = cosine;
            a = turn.transpose() * a * turn;
            a.col_mut(p)[q] = 0.0;
            a.col_mut(q)[p] = 0.0;
            axes *= turn;
        }
        if settled {
            break;
        }
    }
    let mut order = [0, 1, 2];
    order.sort_by(|&i, &j| a.col(i)[i].total_cmp(&a.col(j)[j]));
    let x = axes.col(order[0]);
    let y = axes.col(order[1]);
    (Vec3::from_array(order.map(|i| a.col(i)[i])), Mat3::from_cols(x, y, x.cross(y)))
}

/// An axis-aligned box. The default is empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }
    }
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::default(), |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// How far apart two boxes are, for finding neighbours. It is mostly the gap between them. Many boxes touch, so a
    /// tenth of the distance between their middles is added to break ties.
    pub fn separation(&self, other: Self) -> f64 {
        let gap = (self.min - other.max).max(other.min - self.max).max(Vec3::ZERO);
        gap.length() + 0.1 * self.center().distance(other.center())
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    pub fn size(&self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    pub fn diagonal(&self) -> f64 {
        self.size().length()
    }

    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn corners(&self) -> [Vec3; 8] {
        let pick = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] };
        std::array::from_fn(|corner| Vec3::new(pick(corner, 0), pick(corner, 1), pick(corner, 2)))
    }
}

/// A compensated sum (Neumaier), for long runs of terms that cancel.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    total: f64,
    lost: f64,
}

impl Sum {
    pub fn add(&mut self, term: f64) {
        let total = self.total + term;
        self.lost += if self.total.abs() >= term.abs() { self.total - total + term } else { term - total + self.total };
        self.total = total;
    }

    pub fn value(self) -> f64 {
        self.total + self.lost
    }
}

/// Disjoint sets of indices, each named by its lowest member.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// The number of sets.
    pub fn count(&self) -> usize {
        self.0.iter().enumerate().filter(|&(member, &above)| above as usize == member).count()
    }

    /// Numbers the sets from 0. Returns the number of each member's set, and the count of sets.
    pub fn into_numbers(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // Each member points to a lower one, which has been given its number already.
        for member in 0..self.0.len() {
            let above = self.0[member] as usize;
            if above == member {
                self.0[member] = count;
                count += 1;
            } else {
                self.0[member] = self.0[above];
            }
        }
        (self.0, count as usize)
    }

    /// The sets and their members, both in ascending order.
    pub fn into_lists(mut self) -> Vec<Vec<u32>> {
        let mut lists: Vec<Vec<u32>> = Vec::new();
        let mut list_of = vec![0; self.0.len()];
        for member in 0..self.0.len() as u32 {
            let root = self.find(member);
            if root == member {
                list_of[root as usize] = lists.len() as u32;
                lists.push(Vec::new());
            }
            lists[list_of[root as usize] as usize].push(member);
        }
        lists
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::FRAC_PI_2;

    #[test]
    fn rpy_survives_a_round_trip_at_and_near_gimbal_lock() {
        for pitch in [0.3, FRAC_PI_2, -FRAC_PI_2, FRAC_PI_2 - 1e-9, FRAC_PI_2 + 4e-6] {
            let rotation = rotation_from_rpy(Vec3::new(0.7, pitch, -2.1));
            let again = rotation_from_rpy(rpy_from_rotation(rotation));
            assert!(Mat3::from_quat(rotation).abs_diff_eq(Mat3::from_quat(again), 1e-11), "pitch {pitch}");
        }
    }

    #[test]
    fn rpy_rolls_before_it_yaws() {
        // The roll takes y to z, which the yaw leaves alone.
        let turned = rotation_from_rpy(Vec3::new(FRAC_PI_2, 0.0, FRAC_PI_2)) * Vec3::Y;
        assert!(turned.abs_diff_eq(Vec3::Z, 1e-15));
    }
}
