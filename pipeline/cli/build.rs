//! Links the little of the C++ library that meshopt needs into the program, where the compiler has it as an archive.
//! Loading the shared library takes a tenth of the time that measuring a part does.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const ARCHIVE: &str = "libstdc++.a";

fn main() {
    println!("cargo::rerun-if-changed=pipeline/cli/build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    if !target.ends_with("linux-gnu") || env::var("HOST").as_ref() != Ok(&target) {
        return;
    }
    let compiler = env::var_os("CXX").unwrap_or_else(|| "c++".into());
    let Ok(answer) = Command::new(compiler).arg(format!("-print-file-name={ARCHIVE}")).output() else { return };
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names a folder for output"));
    // The linker takes the archive because this folder comes first, and has no shared library beside it.
    if fs::copy(String::from_utf8_lossy(&answer.stdout).trim(), folder.join(ARCHIVE)).is_ok() {
        println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    }
}
