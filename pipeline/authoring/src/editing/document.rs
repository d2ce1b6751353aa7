//! A recipe's file and its includes as one tree, in which each edit goes to the place that decides its value.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assetbuild_digest::Digest;
use assetbuild_model::{Diagnostic, Place};
use assetbuild_recipe::spelling::text::Item;
use assetbuild_recipe::units;
use assetbuild_text::decode_yaml;

use crate::yaml::edit::Step::{Index, Key};
use crate::yaml::edit::{Editor, Mark, OldLines, Reach, Refusal, Step};

const BY_HAND: &str = "make this change by hand";

pub struct Document {
    /// Each file comes before those that it overrides.
    files: Vec<File>,
    /// The places that a value may come from, each before those that it overrides.
    layers: Vec<Layer>,
    /// The variants that are not applied.
    idle_variants: Vec<Layer>,
}

struct File {
    path: PathBuf,
    stored: Vec<u8>,
    editor: Editor,
}

/// The top of a file, or a variant in it.
struct Layer {
    file: usize,
    variant: Option<String>,
}

#[derive(Clone)]
pub struct FileChange {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Layer {
    /// Where a path of the recipe lies in this layer's file.
    fn path<'a>(&'a self, path: &[Step<'a>]) -> Vec<Step<'a>> {
        match &self.variant {
            Some(name) => [&[Key("variants"), Key(name)], path].concat(),
            None => path.to_vec(),
        }
    }
}

impl Document {
    /// Opens a recipe that has been read without an error. `reads` has the digests that its files had then.
    pub fn open(path: &Path, variants: &[String], reads: &[(PathBuf, Option<Digest>)]) -> Result<Self, Diagnostic> {
        let mut files = Vec::new();
        add_with_includes(path, reads, &mut BTreeSet::new(), &mut files)?;
        files.reverse();
        let layers_of = |variant: Option<String>| -> Vec<Layer> {
            (0..files.len()).map(|file| Layer { file, variant: variant.clone() }).collect()
        };
        let applied = variants.iter().rev().cloned().map(Some).chain([None]);
        let known: BTreeSet<&str> = files.iter().flat_map(|file| file.editor.keys(&[Key("variants")])).collect();
        let idle = known.into_iter().map(str::to_owned).filter(|name| !variants.contains(name));
        let idle_variants = idle.map(Some).flat_map(layers_of).collect();
        Ok(Self { layers: applied.flat_map(layers_of).collect(), idle_variants, files })
    }

    /// The files that differ from what was opened.
    pub(super) fn changes(&self) -> Result<Vec<FileChange>, Diagnostic> {
        let mut changes = Vec::new();
        for File { path, stored, editor } in &self.files {
            let decoded = decode_yaml(stored);
            if decoded.text == editor.text() {
                continue;
            }
            let after = decoded.encode(editor.text());
            if decode_yaml(&after).text != editor.text() {
                let message = format!("{} is in an encoding that lacks the letters of this edit", path.display());
                return Err(Diagnostic::error(message, "save it as UTF-8"));
            }
            changes.push(FileChange { path: path.clone(), before: stored.clone(), after });
        }
        Ok(changes)
    }

    fn read<'a, T>(&'a self, layer: &Layer, path: &[Step], read: impl FnOnce(&'a Editor, &[Step]) -> T) -> T {
        read(&self.files[layer.file].editor, &layer.path(path))
    }

    fn reach(&self, layer: &Layer, path: &[Step]) -> Reach {
        let reach = self.read(layer, path, Editor::reach);
        let above = if layer.variant.is_some() { 2 } else { 0 };
        Reach { depth: reach.depth.saturating_sub(above), ..reach }
    }

    /// The layers that have a say at a path, which end with the first that replaces all below it.
    fn layers_at(&self, path: &[Step]) -> std::ops::Range<usize> {
        let hides_the_rest = |layer: &Layer| {
            let reach = self.reach(layer, path);
            reach.is_closed || (reach.is_whole && self.read(layer, path, Editor::scalar) == Some("remove"))
        };
        0..self.layers.iter().position(hides_the_rest).map_or(self.layers.len(), |last| last + 1)
    }

    /// The layer that has the value at a path, or else the most of the path. A variant gets no key that it need not.
    fn home(&self, path: &[Step]) -> usize {
        let merit = |&index: &usize| {
            let reach = self.reach(&self.layers[index], path);
            let decides = reach.is_whole || reach.is_closed;
            if decides { (usize::MAX, true) } else { (reach.depth, self.layers[index].variant.is_none()) }
        };
        self.layers_at(path).rev().max_by_key(merit).unwrap_or_default()
    }

    pub(super) fn has(&self, path: &[Step]) -> bool {
        self.reach(&self.layers[self.home(path)], path).is_whole && self.scalar(path).as_deref() != Some("remove")
    }

    /// The text of the single value at a path.
    pub(super) fn scalar(&self, path: &[Step]) -> Option<String> {
        self.read(&self.layers[self.home(path)], path, Editor::scalar).map(|text| text.replace("$$", "$"))
    }

    /// The figure at a path in SI, if there is a value.
    pub(super) fn figure(&self, path: &[Step]) -> Result<Option<f64>, Diagnostic> {
        let Some(text) = self.scalar(path) else { return Ok(None) };
        units::figure(&text).map(Some).ok_or_else(|| self.in_expression(path, &text))
    }

    pub(super) fn keys(&self, path: &[Step]) -> Vec<String> {
        let mut keys = Vec::new();
        for layer in self.layers[self.layers_at(path)].iter().rev() {
            for key in self.read(layer, path, Editor::keys).into_iter().map(str::to_owned) {
                if !keys.contains(&key) && self.has(&[path, &[Key(&key)]].concat()) {
                    keys.push(key);
                }
            }
        }
        keys
    }

    /// The number of items in the list at a path. A single value counts as one.
    pub(super) fn length(&self, path: &[Step]) -> usize {
        self.read(&self.layers[self.home(path)], path, Editor::length)
    }

    pub(super) fn copy(&self, path: &[Step]) -> Option<Item> {
        self.read(&self.layers[self.home(path)], path, Editor::copy)
    }

    /// Gives a key a value, unless its present one is worked out from a parameter or by arithmetic.
    pub(super) fn set(&mut self, path: &[Step], item: &Item) -> Result<(), Diagnostic> {
        if self.copy(path).as_ref() == Some(item) {
            return Ok(());
        }
        self.refuse_expression(path, is_expression)?;
        self.edit(self.home(path), path, |editor, steps| editor.set(steps, item))
    }

    pub(super) fn append(&mut self, path: &[Step], items: &[Item]) -> Result<(), Diagnostic> {
        if self.scalar(path).is_some() {
            self.refuse_expression(path, has_parameter)?;
        }
        self.edit(self.home(path), path, |editor, steps| editor.append(steps, items))
    }

    /// Removes a value from every layer that has it. It is no error if none has.
    pub(super) fn remove(&mut self, path: &[Step]) -> Result<(), Diagnostic> {
        self.edit_everywhere(path, Editor::remove)
    }

    pub(super) fn rename(&mut self, path: &[Step], name: &str) -> Result<(), Diagnostic> {
        self.edit_everywhere(path, |editor, steps| editor.rename(steps, name))
    }

    fn edit_everywhere(
        &mut self,
        path: &[Step],
        edit: impl Fn(&mut Editor, &[Step]) -> Result<(), Refusal>,
    ) -> Result<(), Diagnostic> {
        for layer in self.layers_at(path) {
            if self.reach(&self.layers[layer], path).is_whole {
                self.edit(layer, path, &edit)?;
            }
        }
        Ok(())
    }

    fn edit(
        &mut self,
        layer: usize,
        path: &[Step],
        edit: impl FnOnce(&mut Editor, &[Step]) -> Result<(), Refusal>,
    ) -> Result<(), Diagnostic> {
        let layer = &self.layers[layer];
        let outcome = edit(&mut self.files[layer.file].editor, &layer.path(path));
        outcome.map_err(|refusal| self.refusal_in(layer, path, &refusal.0))
    }

    /// Refuses a value in which some text passes a test for an expression.
    pub(super) fn refuse_expression(&self, path: &[Step], test: fn(&str) -> bool) -> Result<(), Diagnostic> {
        match self.read(&self.layers[self.home(path)], path, |editor, steps| editor.search(steps, test)) {
            Some(text) => Err(self.in_expression(path, text)),
            None => Ok(()),
        }
    }

    fn in_expression(&self, path: &[Step], text: &str) -> Diagnostic {
        self.refusal(path, &format!("is worked out by the expression `{text}`"))
    }

    /// Refuses to change the meaning of a name that a variant uses, as only the applied ones are edited.
    pub(super) fn refuse_use_in_variants(&self, name: &str) -> Result<(), Diagnostic> {
        for layer in &self.idle_variants {
            if self
                .read(layer, &[], |editor, steps| editor.search(steps, |text| text.replace("$$", "$") == name))
                .is_some()
            {
                return Err(self.refusal_in(layer, &[], &format!("names `{name}` too, and would no longer fit")));
            }
        }
        Ok(())
    }

    /// The error that the value at a path cannot be edited. `reason` ends a sentence about it.
    pub(super) fn refusal(&self, path: &[Step], reason: &str) -> Diagnostic {
        self.refusal_in(&self.layers[self.home(path)], path, reason)
    }

    fn refusal_in(&self, layer: &Layer, path: &[Step], reason: &str) -> Diagnostic {
        let File { path: file, editor, .. } = &self.files[layer.file];
        let offset = self.reach(layer, path).offset;
        let place = Place {
            file: Arc::new(file.clone()),
            line: editor.line_number(offset),
            column: editor.column(offset) + 1,
            length: 1,
            text: editor.line_at(offset).into(),
            ..Place::default()
        };
        let keys: Vec<&str> = layer.path(path).into_iter().filter_map(Step::key).collect();
        Diagnostic::error(format!("`{}` {reason}", keys.join(".")), BY_HAND).at(&place)
    }

    /// The marks of guesses in all files, each with its file.
    pub(super) fn marks(&self) -> Vec<(&Path, Mark<'_>)> {
        let mut marks = Vec::new();
        for file in &self.files {
            marks.extend(file.editor.marks().into_iter().map(|mark| (file.path.as_path(), mark)));
        }
        marks
    }

    /// Deletes the marks that pass a test.
    pub(super) fn remove_marks(&mut self, test: impl Fn(&Path, &Mark) -> bool) -> Result<(), Diagnostic> {
        for File { path, editor, .. } in &mut self.files {
            let outcome = editor.remove_marks(|mark| test(path, mark));
            outcome.map_err(|refusal| Diagnostic::error(format!("{} {}", path.display(), refusal.0), BY_HAND))?;
        }
        Ok(())
    }
}

/// Adds a file after those that it includes, in the order in which a recipe merges them.
fn add_with_includes(
    path: &Path,
    reads: &[(PathBuf, Option<Digest>)],
    seen: &mut BTreeSet<PathBuf>,
    files: &mut Vec<File>,
) -> Result<(), Diagnostic> {
    let unreadable = |error| Diagnostic::io("read the recipe", path, &error);
    let real = path.canonicalize().map_err(unreadable)?;
    if !seen.insert(real.clone()) {
        return Ok(());
    }
    let stored = std::fs::read(path).map_err(unreadable)?;
    let digest = Some(Digest::of(&stored));
    if !reads.iter().any(|(read, known)| *known == digest && read.canonicalize().is_ok_and(|read| read == real)) {
        let message = format!("{} has changed on disk", path.display());
        return Err(Diagnostic::error(message, "wait for the page to show it, and try again"));
    }
    let editor = Editor::new(&decode_yaml(&stored).text, OldLines::Dropped).map_err(|refusal| {
        Diagnostic::error(format!("{} {}", path.display(), refusal.0), "save it with the line ends of Unix or Windows")
    })?;
    let folder = path.parent().unwrap_or(Path::new(""));
    for name in (0..).map_while(|index| editor.scalar(&[Key("include"), Index(index)])) {
        add_with_includes(&folder.join(name.replace('\\', "/")), reads, seen, files)?;
    }
    files.push(File { path: path.to_owned(), stored, editor });
    Ok(())
}

pub(super) fn has_parameter(text: &str) -> bool {
    text.replace("$$", "").contains('$')
}

/// Whether text has a parameter, or is arithmetic that gives a figure.
fn is_expression(text: &str) -> bool {
    has_parameter(text) || units::is_arithmetic(text)
}
