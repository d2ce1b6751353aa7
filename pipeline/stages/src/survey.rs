//! Takes an assembly apart into bodies that have no name or place, so that each has steps of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use assetbuild_cache::{Digest, Reads};
use assetbuild_geometry::collision::Hull;
use assetbuild_geometry::rounds::{cylinders_of, rounds};
use assetbuild_geometry::{Affine, Assembly, Body, Form, Image, Instance, Mesh, Siblings};
use assetbuild_model::Diagnostic;
use assetbuild_recipe::Source;
use assetbuild_recipe::survey::{Leaf, Piece, Survey};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::load::{Fineness, Kind, Loaded, Purpose, SourceFile, load};
use crate::runner::{Product, Runner, Stage, Step, SubjectKind, guarded};
use crate::tasks::load_key;

/// One file's survey, as the cache holds it.
#[derive(Serialize, Deserialize)]
struct Stored {
    root: Option<String>,
    pieces: Vec<Arc<Piece>>,
    leaves: Vec<(Vec<String>, Affine, Vec<usize>)>,
}

/// Surveys files through a cache if it has a runner, and keeps the steps that this took.
pub(crate) struct Surveys<'a> {
    runner: Option<&'a Runner<'a>>,
    reads: Option<&'a Reads>,
    fineness: Fineness,
    steps: Mutex<BTreeMap<Digest, Step>>,
}

pub fn of_source(source: &Source) -> Result<Survey, Diagnostic> {
    Surveys::new(None, None).run(std::slice::from_ref(source), false)
}

/// With meshes too coarse to draw, and all else as a build has it.
pub fn roughly(sources: &[Source]) -> Result<Survey, Diagnostic> {
    Surveys { fineness: Fineness::COARSE, ..Surveys::new(None, None) }.run(sources, false)
}

/// Of a file that was loaded for [`Purpose::Survey`].
pub fn of_loaded(loaded: Loaded, kind: Kind) -> Survey {
    taken_apart(loaded, kind).into_survey(0)
}

impl<'a> Surveys<'a> {
    pub fn new(runner: Option<&'a Runner<'a>>, reads: Option<&'a Reads>) -> Self {
        Self { runner, reads, fineness: Fineness::FINE, steps: Mutex::default() }
    }

    pub fn into_steps(self) -> impl Iterator<Item = Step> {
        self.steps.into_inner().unwrap_or_else(PoisonError::into_inner).into_values()
    }

    /// Several files share one set of coordinates, and each is an occurrence named after it.
    pub fn run(&self, sources: &[Source], finds_overlap: bool) -> Result<Survey, Diagnostic> {
        self.runner.inspect(|runner| runner.progress.planned(sources.len()));
        let found: Vec<_> = sources.par_iter().map(|source| self.file(source, finds_overlap)).collect();
        let (mut all, mut names) = (Survey::default(), Siblings::default());
        for (index, (source, found)) in sources.iter().zip(found).enumerate() {
            let locate = |diagnostic: Diagnostic| {
                let name = source.path.file_name().unwrap_or_default().to_string_lossy();
                Diagnostic { place: source.place.clone().map(Box::new), ..diagnostic.about(name).coded("source") }
            };
            let (stored, warnings) = found.map_err(locate)?;
            let Survey { root, mut leaves, .. } = stored.into_survey(index);
            if sources.len() > 1 {
                let name = names.unique(&source.path.file_stem().unwrap_or_default().to_string_lossy());
                let kept = if leaves.len() > 1 { usize::MAX } else { 0 };
                for leaf in &mut leaves {
                    leaf.path.truncate(kept);
                    leaf.path.insert(0, name.clone());
                }
            }
            all.root = root.filter(|_| sources.len() == 1);
            all.leaves.append(&mut leaves);
            all.warnings.extend(warnings.into_iter().map(Diagnostic::warning).map(locate));
        }
        Ok(all)
    }

    fn file(&self, source: &Source, finds_overlap: bool) -> Result<(Stored, Vec<String>), Diagnostic> {
        let file = SourceFile::of(source, self.reads)?;
        let work = || {
            let mut loaded = load(&file, source, Purpose::Survey(self.fineness))?;
            let mut warnings = std::mem::take(&mut loaded.warnings);
            warnings.extend(finds_overlap.then(|| crate::inertia::doubled(&loaded.assembly)).flatten());
            Ok((taken_apart(loaded, file.kind), warnings))
        };
        let Some(runner) = self.runner else { return guarded(work) };
        let key = load_key(&file.fingerprint(), source).with("survey", finds_overlap);
        let product = || work().map(|(stored, warnings)| Product::of(&stored, warnings));
        let (step, done) = runner.whole_step((Stage::Load, "assembly", SubjectKind::Assembly), key, product)?;
        let step = Step { source: Some(source.path.clone()), ..step };
        self.steps.lock().unwrap_or_else(PoisonError::into_inner).entry(done.key).or_insert(step);
        Ok((done.result()?, done.record.warnings))
    }
}

impl Stored {
    fn into_survey(self, file: usize) -> Survey {
        let leaf = |(path, placement, pieces): (_, _, Vec<usize>)| Leaf {
            path,
            placement,
            pieces: pieces.into_iter().map(|at| self.pieces[at].clone()).collect(),
            file,
        };
        Survey { root: self.root, leaves: self.leaves.into_iter().map(leaf).collect(), warnings: Vec::new() }
    }
}

fn taken_apart(Loaded { mut assembly, densities, .. }: Loaded, kind: Kind) -> Stored {
    let first = assembly.instances.first().and_then(|instance| instance.path.first().cloned());
    let root = first.filter(|first| assembly.instances.iter().all(|instance| instance.path.first() == Some(first)));
    for instance in &mut assembly.instances {
        instance.path.drain(..usize::from(root.is_some()));
        instance.path.iter_mut().for_each(|name| *name = Siblings::default().unique(name));
    }
    let inner: BTreeSet<&[String]> =
        assembly.instances.iter().flat_map(|each| (1..each.path.len()).map(|depth| &each.path[..depth])).collect();
    let mut siblings: BTreeMap<Vec<String>, Siblings> = BTreeMap::new();
    let mut within =
        |parent: &[String], name: &str| [parent, &[siblings.entry(parent.to_vec()).or_default().unique(name)]].concat();
    inner.iter().filter_map(|path| path.split_last()).for_each(|(name, parent)| _ = within(parent, name));

    // The bodies of each piece: one solid, or all the surfaces of an occurrence.
    let (mut contents, mut leaves) = (BTreeMap::<Vec<u32>, usize>::new(), Vec::new());
    for Instance { path, placement, bodies } in &assembly.instances {
        let (sheets, solids): (Vec<u32>, Vec<u32>) =
            bodies.iter().partition(|&&body| matches!(assembly.bodies[body as usize].form, Form::Sheet(_)));
        let groups = solids.iter().map(|&solid| (&assembly.bodies[solid as usize].name[..], vec![solid]));
        let groups = groups.chain((!sheets.is_empty()).then_some(("surfaces", sheets))).map(|(name, bodies)| {
            let next = contents.len();
            // A body with no name is called by its record, which the next export changes.
            (if name.starts_with('#') { "solid" } else { name }, *contents.entry(bodies).or_insert(next))
        });
        let own = path.split_last().filter(|_| !inner.contains(&path[..])).map(|(name, parent)| within(parent, name));
        match own {
            Some(own) if solids.len() <= 1 => leaves.push((own, *placement, groups.map(|(_, piece)| piece).collect())),
            _ => {
                let parent = own.as_ref().unwrap_or(path);
                leaves.extend(groups.map(|(name, piece)| (within(parent, name), *placement, vec![piece])));
            }
        }
    }
    let mut contents: Vec<(Vec<u32>, usize)> = contents.into_iter().collect();
    contents.sort_by_key(|&(_, piece)| piece);
    let bodies: Vec<Body> = contents.iter().map(|(members, _)| joined(&mut assembly.bodies, members)).collect();
    let pieces = bodies.into_par_iter().map(|body| Arc::new(piece(body, &assembly.images, kind, &densities))).collect();
    Stored { root, pieces, leaves }
}

/// A solid is in one piece only, so it is taken and not copied.
fn joined(bodies: &mut [Body], members: &[u32]) -> Body {
    let mut whole = Body::new(String::new(), Form::Sheet(Mesh::default()));
    for &member in members {
        let body = &mut bodies[member as usize];
        match (&mut whole.form, &body.form) {
            (Form::Sheet(all), Form::Sheet(own)) => all.append(own, &Affine::IDENTITY),
            _ => return Body { name: String::new(), ..std::mem::replace(body, whole) },
        }
        whole.chord_error = whole.chord_error.max(body.chord_error);
    }
    whole
}

fn piece(mut body: Body, images: &[Image], kind: Kind, densities: &[f64]) -> Piece {
    let (stated, chord_error) = (std::mem::take(&mut body.rounds), body.chord_error);
    let (mesh, is_step) = (body.mesh(), kind == Kind::Step);
    let volume = match &body.form {
        Form::Solid(solid) => solid.mass_properties().mass,
        Form::Open { .. } => Hull::of(&mesh.vertices).map_or(0.0, |hull| hull.volume()),
        Form::Sheet(_) => 0.0,
    };
    let rounds = if chord_error > 0.0 || volume == 0.0 { stated } else { rounds(mesh, &cylinders_of(mesh)) };
    // Images keep their numbers, and those of other bodies are left empty.
    let used: BTreeSet<u32> = mesh.mappings.iter().flatten().filter_map(|mapping| mapping.image).collect();
    let image =
        |(index, image): (u32, &Image)| if used.contains(&index) { image.clone() } else { Image::Png(Vec::new()) };
    let images = (0..).zip(images).take(used.last().map_or(0, |&last| last as usize + 1)).map(image).collect();
    let (bounds, instance) =
        (mesh.bounds(), Instance { path: Vec::new(), placement: Affine::IDENTITY, bodies: vec![0] });
    let assembly = Assembly { bodies: vec![body], instances: vec![instance], images, chord_error };
    let digest = Digest::of(&postcard::to_stdvec(&(&assembly, is_step, densities)).expect("a body is plain data"));
    Piece { digest, assembly, is_step, densities: densities.to_vec(), volume, bounds, rounds }
}
