//! Eight 32-bit numbers at a time, with the vector instructions that the processor turns out to have.
//!
//! Results are the same bits on every processor. The width is always eight, every operation is one that IEEE 754
//! defines exactly, and no multiplication is fused with an addition. A kernel must keep NaN out of `min` and `max`.
//!
//! Within a kernel, take square roots with `f64::sqrt` and not through a `Vec3`. That would use an instruction of the
//! older encoding, and mixing the two stalls the processor for a hundred nanoseconds.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8};

use crate::{Bounds, Vec3};

pub const LANES: usize = 8;

/// Eight numbers in memory.
pub type Block = [f32; LANES];

/// The best instructions that this processor has.
#[cfg(not(test))]
#[inline]
pub fn level() -> Level {
    Level::new()
}

#[cfg(test)]
thread_local! {
    static LEVEL: std::cell::Cell<Level> = std::cell::Cell::new(Level::new());
}

#[cfg(test)]
pub fn level() -> Level {
    LEVEL.get()
}

/// Does some work with the instructions that every processor of this kind has, and on one thread.
#[cfg(test)]
pub fn with_baseline<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(|_| LEVEL.set(Level::baseline()));
    pool.build().unwrap().install(work)
}

/// Eight vectors in memory, one coordinate after another.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct VectorBlock {
    pub x: Block,
    pub y: Block,
    pub z: Block,
}

impl VectorBlock {
    pub fn filled(vector: Vec3) -> Self {
        Self { x: [vector.x as f32; LANES], y: [vector.y as f32; LANES], z: [vector.z as f32; LANES] }
    }

    /// The vectors in blocks. Copies of the last vector fill up the last block.
    pub fn pack(vectors: &[Vec3]) -> Vec<Self> {
        let mut blocks = Vec::with_capacity(vectors.len().div_ceil(LANES));
        for chunk in vectors.chunks(LANES) {
            let mut block = Self::filled(chunk[chunk.len() - 1]);
            for (lane, &vector) in chunk.iter().enumerate() {
                block.set(lane, vector);
            }
            blocks.push(block);
        }
        blocks
    }

    #[inline]
    pub fn set(&mut self, lane: usize, vector: Vec3) {
        self.x[lane] = vector.x as f32;
        self.y[lane] = vector.y as f32;
        self.z[lane] = vector.z as f32;
    }

    #[inline]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane].into(), self.y[lane].into(), self.z[lane].into())
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        Vectors { x: load(simd, &self.x), y: load(simd, &self.y), z: load(simd, &self.z) }
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, block: &Block) -> f32x8<S> {
    f32x8::load_array_ref(simd, block)
}

/// The box round the vectors.
#[inline(always)]
pub fn bounds_of<S: Simd>(simd: S, blocks: &[VectorBlock]) -> Bounds {
    let mut min = Vectors::splat(simd, Vec3::INFINITY);
    let mut max = Vectors::splat(simd, Vec3::NEG_INFINITY);
    for block in blocks {
        min = min.min(block.load(simd));
        max = max.max(block.load(simd));
    }
    Bounds { min: min.least(), max: max.greatest() }
}

/// The numbers of the lanes whose bits are set, from the lowest.
#[inline(always)]
pub fn lanes_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lane = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lane % LANES)
    })
}

/// The first lane that holds a value, which must be in some lane.
#[inline(always)]
pub fn lane_with<S: Simd>(values: f32x8<S>, value: f32) -> usize {
    values.simd_eq(value).to_bitmask().trailing_zeros() as usize % LANES
}

/// Eight vectors in registers.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        let vector = vector.as_vec3();
        Self { x: f32x8::splat(simd, vector.x), y: f32x8::splat(simd, vector.y), z: f32x8::splat(simd, vector.z) }
    }

    #[inline(always)]
    pub fn store(self) -> VectorBlock {
        VectorBlock { x: self.x.to_array(), y: self.y.to_array(), z: self.z.to_array() }
    }

    /// The least of each coordinate among the eight. Adding zero makes a zero positive, whichever sign it had.
    #[inline(always)]
    pub fn least(self) -> Vec3 {
        Vec3::new(self.x.reduce_min().into(), self.y.reduce_min().into(), self.z.reduce_min().into()) + 0.0
    }

    #[inline(always)]
    pub fn sum(self) -> Vec3 {
        Vec3::new(self.x.reduce_sum().into(), self.y.reduce_sum().into(), self.z.reduce_sum().into())
    }

    #[inline(always)]
    pub fn greatest(self) -> Vec3 {
        Vec3::new(self.x.reduce_max().into(), self.y.reduce_max().into(), self.z.reduce_max().into()) + 0.0
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32x8<S> {
        self.dot(self)
    }

    /// The squared distances from the z axis.
    #[inline(always)]
    pub fn off_axis_squared(self) -> f32x8<S> {
        self.x * self.x + self.y * self.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    /// The vectors with their negative coordinates set to zero.
    #[inline(always)]
    pub fn positive_part(self) -> Self {
        Self { x: self.x.max(0.0), y: self.y.max(0.0), z: self.z.max(0.0) }
    }

    #[inline(always)]
    pub fn min_element(self) -> f32x8<S> {
        self.x.min(self.y).min(self.z)
    }

    #[inline(always)]
    pub fn max_element(self) -> f32x8<S> {
        self.x.max(self.y).max(self.z)
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

/// Multiplies coordinate by coordinate.
impl<S: Simd> Mul for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }
}
