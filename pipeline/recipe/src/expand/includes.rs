//! Reads a file together with those that it includes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assetbuild_model::{Diagnostic, Place, Via};

use super::{Expander, overlay};
use crate::files::{canonical, existing_file};
use crate::yaml::Node;

/// The one version of the recipe's format.
const VERSION: &str = "1";
const DEEPEST_NESTING: usize = 16;

impl Expander<'_> {
    /// A file's tree, merged over those that it includes. A file that is in `seen` is not included again.
    pub(super) fn with_includes(&self, path: &Path, via: Option<&Place>, seen: &mut BTreeSet<PathBuf>) -> Option<Node> {
        if self.is_spent() {
            return None;
        }
        if let Some(via) = via
            && let Some(error) = nesting_error(path, via)
        {
            self.reader.report(error.at(via));
            return None;
        }
        if !seen.insert(canonical(path)) {
            return None;
        }
        let mut root = self.file(path, via)?;
        self.check_top(&mut root)?;
        let Some(include) = root.take("include") else { return Some(root) };
        let mut base: Option<Node> = None;
        for name in self.reader.entry(&include).one_or_more() {
            let Some(path) = existing_file(name) else { continue };
            let Some(included) = self.with_includes(&path, Some(&name.place()), seen) else { continue };
            match &mut base {
                Some(base) => overlay::join(base, included, &self.reader),
                None => base = Some(included),
            }
        }
        let Some(mut base) = base else { return Some(root) };
        overlay::apply(&mut base, root);
        Some(base)
    }

    /// The tree of one file, whose places say that it was reached through `via`. Each file is parsed once.
    fn file(&self, path: &Path, via: Option<&Place>) -> Option<Node> {
        let key = canonical(path);
        let reached = Via(via.cloned().map(Arc::new));
        if !self.files.borrow().contains_key(&key) {
            match Node::read(path, &self.reader) {
                Ok(root) => {
                    self.files.borrow_mut().insert(key.clone(), root);
                }
                Err(mut error) => {
                    match &mut error.place {
                        Some(place) => place.via = reached,
                        None => error.place = via.cloned().map(Box::new),
                    }
                    self.reader.report(error);
                    return None;
                }
            }
        }
        let mut root = self.files.borrow()[&key].clone();
        root.visit(&mut |node| node.place.via = reached.clone());
        let place = via.unwrap_or(&root.place).clone();
        if self.afford(&mut root, &place) { Some(root) } else { None }
    }

    /// Checks that a file is a mapping of this version, and removes its `version`.
    ///
    /// This comes before any check of the keys, as another version may have more of them.
    fn check_top(&self, root: &mut Node) -> Option<()> {
        let top = self.reader.top(root);
        if top.is_null() {
            return top.fail("the recipe is empty", "start it with `version: 1`, `name`, `base` and `links`");
        }
        if !top.is_map() {
            return top.expected("a mapping", "name: my_robot");
        }
        if let Some(entry) = root.take("version") {
            let value = self.reader.entry(&entry);
            let version = value.text()?;
            if version != VERSION {
                let message = format!("this assetbuild reads recipes of version {VERSION}, and not {version}");
                return value.fail(message, format!("upgrade assetbuild, or write `version: {VERSION}`"));
            }
        }
        Some(())
    }
}

/// The error in reading `path` from the place `via`, if that closes a cycle or nests too deep.
fn nesting_error(path: &Path, via: &Place) -> Option<Diagnostic> {
    let chain: Vec<&Place> = std::iter::once(via).chain(via.chain()).collect();
    let wanted = canonical(path);
    if let Some(start) = chain.iter().position(|place| canonical(&place.file) == wanted) {
        let files = chain[..=start].iter().rev().map(|place| place.file.as_path()).chain([path]);
        let ring: Vec<String> = files.map(|file| file.display().to_string()).collect();
        let message = format!("the files form a cycle: {}", ring.join(" -> "));
        Some(Diagnostic::error(message, "move what they share to a file of its own"))
    } else if chain.len() >= DEEPEST_NESTING {
        let message = format!("includes and instances nest at most {DEEPEST_NESTING} deep");
        Some(Diagnostic::error(message, "flatten some of them"))
    } else {
        None
    }
}
