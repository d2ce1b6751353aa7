//! Long lists as plain little-endian bytes, which serde copies many times faster than it visits numbers.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

macro_rules! packing {
    ($name:ident, $item:ty, $number:ty, $split:expr, $join:expr) => {
        pub mod $name {
            use super::*;

            const SIZE: usize = size_of::<$number>();

            pub fn serialize<S: Serializer>(items: &[$item], out: S) -> Result<S::Ok, S::Error> {
                let rows: Vec<[[u8; SIZE]; 3]> =
                    items.iter().map($split).map(|row| row.map(<$number>::to_le_bytes)).collect();
                out.serialize_bytes(rows.as_flattened().as_flattened())
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<$item>, D::Error> {
                match <&[u8]>::deserialize(from)?.as_chunks::<SIZE>().0.as_chunks::<3>() {
                    (rows, []) => Ok(rows.iter().map(|row| row.map(<$number>::from_le_bytes)).map($join).collect()),
                    _ => Err(D::Error::custom("a list is cut short")),
                }
            }
        }
    };
}

packing!(points, crate::Vec3, f64, |point| point.to_array(), crate::Vec3::from_array);
packing!(triangles, [u32; 3], u32, |triangle| *triangle, std::convert::identity);
// Finer than the four decimals that a file gets.
packing!(normals, crate::Vec3, i16, super::to_fractions, |row| crate::Vec3::from_array(row.map(f64::from)) / 32767.0);

fn to_fractions(normal: &crate::Vec3) -> [i16; 3] {
    let scaled = normal * 32767.0 + normal.signum() * 0.5;
    [scaled.x as i16, scaled.y as i16, scaled.z as i16]
}
