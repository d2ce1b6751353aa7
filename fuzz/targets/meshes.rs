#![no_main]

use assetbuild_geometry::repair::{Repairs, repair};
use assetbuild_meshes::{Format, read, side_files};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Stl, Format::Obj, Format::Ply, Format::Gltf, Format::Collada, Format::ThreeMf] {
        // Every side file is the input again, which reaches the reader of materials too.
        let Ok(scene) = read(format, bytes, &side_files(format, bytes, &|_| Some(bytes.to_vec()))) else { continue };
        for (_, mesh) in scene.meshes {
            // Loading refuses larger coordinates before it repairs.
            if mesh.vertices.iter().all(|vertex| vertex.is_finite() && vertex.abs().max_element() <= 1e15) {
                repair(mesh, &mut Repairs::default());
            }
        }
    }
});
