//! OBJ with one object, as MuJoCo silently drops all others.

use std::fmt::Write;

use assetbuild_geometry::visual::Shaded;

/// Nanometres: finer than any tolerance, and coarse enough to hide rounding noise from a diff.
fn coordinate(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e9 + 0.0
}

/// `library` is the name of the file that [`mtl`] gives for the same pieces.
pub fn obj(pieces: &[Shaded], library: Option<&str>) -> Vec<u8> {
    let mut text = library.map_or(String::new(), |library| format!("mtllib {library}\n"));
    let (mut vertices, mut normals, mut uvs) = (1, 1, 1);
    for (index, piece) in pieces.iter().enumerate() {
        // Writing to a string cannot fail.
        let mut line = |line: std::fmt::Arguments| _ = writeln!(text, "{line}");
        for [x, y, z] in piece.mesh.vertices.iter().map(|vertex| vertex.to_array().map(coordinate)) {
            line(format_args!("v {x} {y} {z}"));
        }
        piece.uvs.iter().for_each(|[u, v]| line(format_args!("vt {u} {v}")));
        for [x, y, z] in piece.normals.iter().map(|normal| ((normal * 1e4).round() / 1e4 + 0.0).to_array()) {
            line(format_args!("vn {x} {y} {z}"));
        }
        if library.is_some() {
            line(format_args!("usemtl material_{index}"));
        }
        for triangle in &piece.mesh.triangles {
            text.push('f');
            for k in triangle {
                _ = match (piece.uvs.is_empty(), piece.normals.is_empty()) {
                    (true, true) => write!(text, " {}", vertices + k),
                    (true, false) => write!(text, " {}//{}", vertices + k, normals + k),
                    (false, true) => write!(text, " {}/{}", vertices + k, uvs + k),
                    (false, false) => write!(text, " {}/{}/{}", vertices + k, uvs + k, normals + k),
                };
            }
            text.push('\n');
        }
        vertices += piece.mesh.vertices.len() as u32;
        normals += piece.normals.len() as u32;
        uvs += piece.uvs.len() as u32;
    }
    text.into_bytes()
}

/// `textures` holds the path of each image, relative to the library.
pub fn mtl(pieces: &[Shaded], textures: &[String]) -> Vec<u8> {
    let material = |(index, piece): (usize, &Shaded)| {
        let color = piece.color.map(|color| color.fractions());
        let color = color.map(|[red, green, blue, opacity]| format!("Kd {red} {green} {blue}\nd {opacity}\n"));
        let texture = piece.image.map(|image| format!("map_Kd {}\n", textures[image as usize]));
        format!("newmtl material_{index}\n{}{}", color.unwrap_or_default(), texture.unwrap_or_default())
    };
    pieces.iter().enumerate().map(material).collect::<Vec<_>>().join("\n").into_bytes()
}
