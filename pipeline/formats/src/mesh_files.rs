//! The files under `meshes/`, and their paths.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use assetbuild_geometry::Image;
use assetbuild_meshes::write;
use assetbuild_model::{Assets, Format, MeshAsset, MeshFormat, MeshRole};

pub fn chosen_format(mesh: &MeshAsset) -> MeshFormat {
    match mesh.role {
        MeshRole::Visual(format) => format,
        _ => MeshFormat::Obj,
    }
}

/// The chosen format where MuJoCo can read all of the mesh from it, and else OBJ.
pub fn mujoco_format(mesh: &MeshAsset) -> MeshFormat {
    if chosen_format(mesh) == MeshFormat::Stl && mesh.shaded.image.is_none() {
        MeshFormat::Stl
    } else {
        MeshFormat::Obj
    }
}

pub fn mesh_path(mesh: &MeshAsset, format: MeshFormat) -> String {
    let folder = if mesh.role == MeshRole::Collision { "collision" } else { "visual" };
    format!("meshes/{folder}/{}.{}", mesh.name, format.extension())
}

pub fn image_path(image: &(String, Image)) -> String {
    format!("meshes/visual/{}.{}", image.0, image.1.extension())
}

/// Those that the formats refer to.
pub fn write(assets: &Assets, formats: &BTreeSet<Format>) -> BTreeMap<String, Vec<u8>> {
    let [urdf, mjcf, usd] = Format::USUAL.map(|format| formats.contains(&format));
    let mut files: BTreeMap<_, _> = assets
        .images
        .iter()
        .filter(|_| urdf || mjcf || usd)
        .map(|image| (image_path(image), image.1.bytes().to_vec()))
        .collect();
    let textures: Vec<String> =
        assets.images.iter().map(|(name, image)| format!("{name}.{}", image.extension())).collect();
    let images: Vec<Image> = assets.images.iter().map(|(_, image)| image.clone()).collect();
    for mesh in assets.meshes.iter().filter(|mesh| (urdf || mjcf) && !matches!(mesh.role, MeshRole::HeightField { .. }))
    {
        let pieces = slice::from_ref(&mesh.shaded);
        // A plain colour stands in the model files alone, so that changing it changes no mesh.
        let library = mesh.shaded.image.map(|_| format!("{}.mtl", mesh.name));
        for format in urdf.then(|| chosen_format(mesh)).into_iter().chain(mjcf.then(|| mujoco_format(mesh))) {
            files.entry(mesh_path(mesh, format)).or_insert_with(|| match format {
                MeshFormat::Obj => write::obj(pieces, library.as_deref()),
                MeshFormat::Stl => write::stl([&mesh.shaded.mesh]),
                MeshFormat::Glb => write::glb(pieces, &images),
            });
        }
        files.extend(library.map(|library| (format!("meshes/visual/{library}"), write::mtl(pieces, &textures))));
    }
    files
}

/// The texture of a visual, as an index into the images.
pub fn image_of(geometry: assetbuild_model::Geometry, assets: &Assets) -> Option<usize> {
    let assetbuild_model::Geometry::Mesh(mesh) = geometry else { return None };
    assets.meshes[mesh].shaded.image.map(|image| image as usize)
}
