//! A `.usdz`: a zip archive with nothing compressed, each file on a 64-byte boundary, and the stage first.

use std::io::{Cursor, Write};

use assetbuild_model::Assets;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::{GEOMETRY, Usd};
use crate::mesh_files::image_path;

pub fn package(usd: &Usd, assets: &Assets) -> Vec<u8> {
    let layers = [("stage.usda", &usd.stage)].into_iter().chain(usd.geometry.iter().map(|text| (GEOMETRY, text)));
    let images = assets.images.iter().map(|image| (image_path(image), image.1.bytes()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored).with_alignment(64);
    let options = options.last_modified_time(DateTime::default()).system(System::Unix);
    let pack = || {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in layers.map(|(path, text)| (path.to_owned(), text.as_bytes())).chain(images) {
            archive.start_file(path, options)?;
            archive.write_all(bytes)?;
        }
        archive.finish()
    };
    pack().expect("a layer is under 4 GiB").into_inner()
}
