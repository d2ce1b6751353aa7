#![no_main]

use assetbuild_step::{Fineness, Options, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(reading) = read(bytes, &Options { fineness: Fineness::COARSE, colors: true, rounds: true, unit: None }) {
        reading.assembly.bodies.iter().filter_map(|body| body.solid()).for_each(|solid| _ = solid.mass_properties());
    }
});
