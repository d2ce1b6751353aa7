//! A source's bytes, read once, and what format they really are.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::packed::{GZIP_MARK, ZIP_MARK, unpacked};
use crate::Source;
use assetbuild_digest::{Digest, Reads, with_line_feeds};
use assetbuild_meshes::{Format, SideFiles, side_files, utf8_if_utf16};
use assetbuild_model::Diagnostic;

const MOST_BYTES: u64 = 4 << 30;
/// The name, among the side files, of a source's `texture`.
pub(super) const TEXTURE: &str = "(its texture)";
const EXTENSIONS: &str = ".step, .stp, .stl, .obj, .ply, .gltf, .glb, .dae or .3mf";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Step,
    Mesh(Format),
}

impl Kind {
    /// What a file's extension says.
    pub fn named(path: &Path) -> Option<Self> {
        if assetbuild_step::is_step_name(&path.file_name()?.to_string_lossy()) {
            return Some(Self::Step);
        }
        Format::from_extension(&path.extension()?.to_string_lossy().to_lowercase()).map(Self::Mesh)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "STEP",
            Self::Mesh(format) => format.name(),
        }
    }
}

pub struct SourceFile {
    pub kind: Kind,
    pub(super) bytes: Vec<u8>,
    pub(super) side_files: SideFiles,
    /// The digest of `bytes`, where reading has worked it out.
    digest: Option<Digest>,
}

/// Devices and pipes are refused, as reading one may never end.
fn read_regular(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error: std::io::Error| {
        let remedy = Diagnostic::io("read", path, &error).remedy.unwrap_or_default();
        Diagnostic::error(format!("cannot read the file: {error}"), remedy)
    };
    match fs::metadata(path).map_err(failed)? {
        found if !found.is_file() => Err(Diagnostic::error("this is not a file", "name one STEP or mesh file")),
        found if found.len() >= MOST_BYTES => {
            Err(Diagnostic::error("the file exceeds the limit of 4 GiB", "split it into smaller files"))
        }
        _ => fs::read(path).map_err(failed),
    }
}

fn as_text(bytes: Vec<u8>) -> Vec<u8> {
    with_line_feeds(utf8_if_utf16(bytes))
}

/// Whether a symbolic link takes a path out of its folder.
fn leads_out_of(folder: &Path, path: &Path) -> bool {
    match (folder.join(".").canonicalize(), path.canonicalize()) {
        (Ok(folder), Ok(path)) => !path.starts_with(folder),
        _ => false,
    }
}

fn without_materials(obj: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(obj.len());
    for line in obj.split_inclusive(|&byte| byte == b'\n') {
        let names_material = line.starts_with(b"mtllib") || line.starts_with(b"usemtl");
        // An empty line in its place keeps the numbers of the others.
        kept.extend_from_slice(if names_material { b"\n" } else { line });
    }
    kept
}

/// What tells whether a file's bytes were changed after they were read, without hashing them again. Another line end
/// changes the length, and another encoding the first byte.
fn outline(bytes: &[u8]) -> (usize, Option<u8>) {
    (bytes.len(), bytes.first().copied())
}

impl SourceFile {
    /// Errors do not name the file.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::read_by(path, &read_regular)
    }

    /// Reads whatever a source stands for. `reads` learns of the file and of its side files.
    pub fn of(source: &Source, reads: Option<&Reads>) -> Result<Self, Diagnostic> {
        if let Some(piece) = &source.piece {
            let kind = if piece.is_step { Kind::Step } else { Kind::Mesh(Format::Obj) };
            return Ok(Self { kind, bytes: Vec::new(), side_files: SideFiles::new(), digest: Some(piece.digest) });
        }
        if source.mesh.is_some() {
            let kind = Kind::Mesh(Format::Obj);
            return Ok(Self { kind, bytes: Vec::new(), side_files: SideFiles::new(), digest: None });
        }
        let first_read = std::cell::OnceCell::new();
        let read = |path: &Path| {
            let Some(reads) = reads else { return read_regular(path) };
            reads.sought(path);
            let bytes = read_regular(path)?;
            let digest = Digest::of(&bytes);
            reads.read(path, digest);
            first_read.get_or_init(|| (digest, outline(&bytes)));
            Ok(bytes)
        };
        let mut file = match &source.embedded {
            Some(bytes) => Self {
                kind: Kind::Mesh(Format::Obj),
                bytes: bytes.to_vec(),
                side_files: SideFiles::new(),
                digest: None,
            },
            None => Self::read_by(&source.path, &read)?,
        };
        if let Some(&(digest, as_read)) = first_read.get()
            && as_read == outline(&file.bytes)
        {
            file.digest = Some(digest);
        }
        if source.ignores_materials && file.kind == Kind::Mesh(Format::Obj) {
            file.side_files.clear();
            file.bytes = without_materials(&file.bytes);
            file.digest = None;
        }
        if let Some(texture) = &source.texture {
            file.side_files.insert(TEXTURE.to_owned(), read(texture).ok());
        }
        Ok(file)
    }

    fn read_by(path: &Path, read: &dyn Fn(&Path) -> Result<Vec<u8>, Diagnostic>) -> Result<Self, Diagnostic> {
        let named = Kind::named(path);
        let stored = read(path)?;
        let bytes = as_text(if named == Some(Kind::Step) { unpacked(stored)? } else { stored });
        let kind = kind_of(named, &bytes)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let fetch = |name: &str| {
            // Exporters often write the path that a file had on their own machine.
            let name = name.replace('\\', "/");
            let found =
                [&name[..], name.rsplit('/').next()?].into_iter().find_map(|name| read(&folder.join(name)).ok());
            found.map(|bytes| if name.to_lowercase().ends_with(".mtl") { as_text(bytes) } else { bytes })
        };
        let fetch_step = |name: &str| {
            let path = folder.join(name);
            if leads_out_of(folder, &path) {
                return None;
            }
            read(&path).and_then(unpacked).ok().map(as_text)
        };
        let side_files = match kind {
            Kind::Mesh(format) => side_files(format, &bytes, &fetch),
            Kind::Step => assetbuild_step::side_files(&bytes, &fetch_step)
                .map_err(|error| Diagnostic::error(error.to_string(), "export its sub-assemblies one by one"))?,
        };
        Ok(Self { kind, bytes, side_files, digest: None })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let side_files = self.side_files.iter().map(|(name, bytes)| (name.clone(), bytes.as_deref().map(Digest::of)));
        Fingerprint {
            kind: self.kind,
            file: self.digest.unwrap_or_else(|| Digest::of(&self.bytes)),
            side_files: side_files.collect(),
        }
    }
}

/// The digests of the bytes that get parsed.
#[derive(Clone)]
pub struct Fingerprint {
    pub kind: Kind,
    pub file: Digest,
    /// By the name that the file gives it, with `None` for one that is missing.
    pub side_files: BTreeMap<String, Option<Digest>>,
}

impl Fingerprint {
    /// One digest for the file and its side files. With none of those, it is the file's own.
    pub fn digest(&self) -> Digest {
        let together = |so_far: Digest, side: &Digest| Digest::of(format!("{so_far}{side}").as_bytes());
        self.side_files.values().flatten().fold(self.file, together)
    }
}

fn kind_of(named: Option<Kind>, bytes: &[u8]) -> Result<Kind, Diagnostic> {
    let start = assetbuild_text::without_bom(bytes).trim_ascii_start();
    if start.is_empty() {
        return Err(Diagnostic::error("the file is empty", "export it again"));
    } else if start.starts_with(b"version https://git-lfs") {
        return Err(Diagnostic::error(
            "this is a Git LFS pointer, and not the file itself",
            "run `git lfs install` and `git lfs pull`",
        ));
    }
    let found = if assetbuild_step::is_step(bytes) { Some(Kind::Step) } else { Format::sniff(bytes).map(Kind::Mesh) };
    if found.is_none() {
        refuse_wrapper(named, start)?;
    }
    match (named, found) {
        (Some(named), Some(found)) if named != found => Err(Diagnostic::error(
            format!("the file is named as {} and holds {}", named.name(), found.name()),
            format!("give it the extension of {}", found.name()),
        )),
        (Some(named), _) => Ok(named),
        (None, Some(found)) => Err(Diagnostic::error(
            format!("the file holds {}, and its extension does not say so", found.name()),
            format!("name it with {EXTENSIONS}"),
        )),
        (None, None) => {
            Err(Diagnostic::error("this is not a format that assetbuild reads", format!("export it as {EXTENSIONS}")))
        }
    }
}

/// Refuses the things that people get in place of a file: archives, and the pages of sites that host it.
fn refuse_wrapper(named: Option<Kind>, start: &[u8]) -> Result<(), Diagnostic> {
    let begins_with = |mark: &[u8]| start.get(..mark.len()).is_some_and(|head| head.eq_ignore_ascii_case(mark));
    if begins_with(GZIP_MARK) {
        Err(Diagnostic::error("this is compressed with gzip", "unpack it first"))
    } else if begins_with(ZIP_MARK) && named != Some(Kind::Mesh(Format::ThreeMf)) {
        Err(Diagnostic::error("this is a ZIP archive", "unpack it first"))
    } else if begins_with(b"<!doctype html") || begins_with(b"<html") {
        Err(Diagnostic::error("this is a web page", "download the raw file"))
    } else {
        Ok(())
    }
}
