//! Reading a recipe's file, and the warnings about its text.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use assetbuild_digest::Digest;
use assetbuild_model::Diagnostic;

use super::{Node, odd_spaces, parse};
use crate::files::canonical;
use crate::guesses;
use crate::value::RecipeReader;

const MOST_BYTES: u64 = 16 << 20;

impl Node {
    /// The tree of a file. Warnings go to `reader`.
    pub fn read(path: &Path, reader: &RecipeReader) -> Result<Self, Diagnostic> {
        let reads = &reader.reads;
        reads.sought(path);
        let mut bytes = Vec::new();
        if let Some(unsaved) = reader.unsaved.get(&canonical(path)) {
            bytes.clone_from(unsaved);
        } else {
            let file = std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
            file.map_err(|error| Diagnostic::io("read the recipe", path, &error))?;
        }
        reads.read(path, Digest::of(&bytes));
        if bytes.len() as u64 > MOST_BYTES {
            return Err(not_a_recipe(path));
        }
        let decoded = assetbuild_text::decode_yaml(&bytes);
        let text = decoded.text.replace("\r\n", "\n").replace('\r', "\n");
        if text.contains('\0') || text.starts_with("ISO-10303") {
            return Err(not_a_recipe(path));
        }
        if let Some(doubt) = &decoded.doubt {
            reader.report(Diagnostic::doubtful_text(doubt, path));
        }
        let path = Arc::new(path.to_owned());
        let lines: Vec<Arc<str>> = text.split('\n').map(Arc::from).collect();
        if let Some(warning) = guesses::warning(&path, &lines) {
            reader.report(warning);
        }
        let mut root = parse::tree(&text, &path, &lines)?;
        root.visit(&mut |node| odd_spaces::warn_of_keys(node, reader));
        Ok(root)
    }
}

fn not_a_recipe(path: &Path) -> Diagnostic {
    let message = format!("{} is not a recipe, which is YAML text of at most 16 MiB", path.display());
    let remedy = "to measure a CAD or mesh file, use `assetbuild inertia`; if it is a recipe, save it as UTF-8";
    Diagnostic::error(message, remedy)
}
