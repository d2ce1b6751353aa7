#![no_main]

use assetbuild_step::{Fineness, Options, read, side_files};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options { fineness: Some(Fineness::COARSE), colors: true, rounds: true, unit: None };
    // Every file beside it is the input again.
    let fetch = |path: &str| (!path.contains('/')).then(|| bytes.to_vec());
    let Ok(side_files) = side_files(bytes, &fetch) else { return };
    if let Ok(reading) = read(bytes, &side_files, &options) {
        reading.assembly.bodies.iter().filter_map(|body| body.solid()).for_each(|solid| _ = solid.mass_properties());
    }
});
