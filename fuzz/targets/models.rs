#![no_main]

use std::path::Path;

use assetbuild_formats::read::document::XmlFile;
use assetbuild_formats::read::{Settings, from_xml, usd};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // No such folder exists, so the files that a model includes are missing.
    let path = Path::new("absent/model.xml");
    if let Ok(file) = XmlFile::parse(bytes, path) {
        _ = from_xml(&file.root, path, &Settings::default());
    }
    _ = usd::read(bytes, path);
});
