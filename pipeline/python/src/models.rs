//! The functions that work on recipes, models and assemblies.

use std::path::PathBuf;

use assetbuild::internal::FORMATS;
use assetbuild::{Actuators, Axis, Base, BuildOptions, ConvertOptions, DraftOptions, Message, Model, Recipe};
use assetbuild_recipe::scene::Sampling;
use assetbuild_recipe::units::LENGTH;
use pyo3::prelude::*;

use crate::arguments::{Arguments, with};
use crate::outcome::Outcome;
use crate::parts::METHODS;
use crate::worker::run;

/// The width and the height of a picture in a notebook, in pixels.
const PICTURE_SIZE: [usize; 2] = [640, 480];
const BASES: [(&str, Base); 2] = [("fixed", Base::Fixed), ("floating", Base::Floating)];
const ACTUATORS: [(&str, Actuators); 3] =
    [("position", Actuators::Position), ("velocity", Actuators::Velocity), ("torque", Actuators::Torque)];
const AXES: [(&str, Axis); 6] =
    [("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z), ("-x", Axis::MinusX), ("-y", Axis::MinusY), ("-z", Axis::MinusZ)];

fn recipe(arguments: &Arguments) -> PyResult<Recipe> {
    match arguments.text("text")? {
        Some(text) => Ok(Recipe::from_text(text, arguments.required_path("folder")?)),
        None => Ok(arguments.required_path("recipe")?.into()),
    }
}

fn build_options(arguments: &Arguments) -> PyResult<BuildOptions> {
    let mut options = BuildOptions::new()
        .deny_warnings(arguments.flag("deny_warnings")?)
        .remote_read_only(arguments.flag("remote_read_only")?)
        .jobs(arguments.jobs()?);
    options = with(options, arguments.path("out")?, BuildOptions::out);
    options = with(options, arguments.within("seed", 0..=Sampling::LARGEST_SEED)?, BuildOptions::seed);
    options = with(options, arguments.text("split")?, BuildOptions::split);
    options = with(options, arguments.path("cache_dir")?, BuildOptions::cache_dir);
    options = with(options, arguments.text("remote_cache")?, BuildOptions::remote_cache);
    for name in arguments.get::<Vec<String>>("variants", "a list of names")?.unwrap_or_default() {
        options = options.variant(name);
    }
    for folder in arguments.get::<Vec<PathBuf>>("package_dirs", "a list of paths")?.unwrap_or_default() {
        options = options.package_dir(folder);
    }
    for (name, value) in arguments.get::<Vec<(String, String)>>("xacro_args", "a dict of strings")?.unwrap_or_default()
    {
        options = options.xacro_arg(&name, &value);
    }
    let format_names = FORMATS.map(|(format, written)| (written.name(), format));
    let mut formats = Vec::new();
    for word in arguments.get::<Vec<String>>("formats", "a list of names")?.unwrap_or_default() {
        formats.push(arguments.meaning("formats", &word, &format_names)?);
    }
    Ok(options.formats(formats))
}

#[derive(IntoPyObject)]
pub struct ModelFields {
    name: String,
    path: PathBuf,
    mass: f64,
}

fn split_model(model: Model) -> (ModelFields, Vec<Message>) {
    (ModelFields { name: model.name, path: model.path, mass: model.mass }, model.warnings)
}

#[pyfunction]
pub fn build(arguments: Arguments) -> PyResult<Outcome<ModelFields>> {
    let recipe = recipe(&arguments)?;
    let options = build_options(&arguments)?;
    let model = run(&arguments, move |observer| assetbuild::build(recipe, &options.observer(observer)))?;
    Ok(Outcome::of(model, split_model))
}

#[derive(IntoPyObject)]
pub struct SceneFields {
    name: String,
    path: PathBuf,
    seed: u64,
}

#[pyfunction]
pub fn build_scenes(arguments: Arguments) -> PyResult<Outcome<Vec<SceneFields>>> {
    let recipe = recipe(&arguments)?;
    let options = build_options(&arguments)?;
    let first = arguments.within("seeds.start", 0..=Sampling::LARGEST_SEED)?.unwrap_or(0);
    let end = arguments.within("seeds.stop", 0..=Sampling::LARGEST_SEED + 1)?.unwrap_or(0);
    let set =
        run(&arguments, move |observer| assetbuild::build_scenes(recipe, first..end, &options.observer(observer)))?;
    Ok(Outcome::of(set, |set| {
        let scenes = set.scenes.into_iter();
        (
            scenes.map(|scene| SceneFields { name: scene.name, path: scene.path, seed: scene.seed }).collect(),
            set.warnings,
        )
    }))
}

#[pyfunction]
pub fn check(arguments: Arguments) -> PyResult<Outcome<()>> {
    let recipe = recipe(&arguments)?;
    let options = build_options(&arguments)?;
    let warnings = run(&arguments, move |observer| assetbuild::check(recipe, &options.observer(observer)))?;
    Ok(Outcome::of(warnings, |warnings| ((), warnings)))
}

#[pyfunction]
pub fn convert(arguments: Arguments) -> PyResult<Outcome<ModelFields>> {
    let file = arguments.required_path("model")?;
    let options = build_options(&arguments)?;
    let mut changes = ConvertOptions::new()
        .repair(arguments.flag("repair")?)
        .merge_fixed(arguments.flag("merge_fixed")?)
        .cover_visuals(arguments.flag("cover_visuals")?);
    changes = with(changes, arguments.word("base", &BASES)?, ConvertOptions::base);
    changes = with(changes, arguments.text("body")?, ConvertOptions::body);
    changes = with(changes, arguments.path("srdf")?, ConvertOptions::srdf);
    changes = with(changes, arguments.word("actuators", &ACTUATORS)?, ConvertOptions::actuators);
    changes = with(changes, arguments.word("collision", &METHODS)?, ConvertOptions::collision);
    changes = with(changes, arguments.count("max_shapes")?, ConvertOptions::max_shapes);
    changes = with(changes, arguments.quantity("tolerance", &LENGTH)?, ConvertOptions::tolerance);
    changes = with(changes, arguments.quantity("probe", &LENGTH)?, ConvertOptions::probe);
    let model = run(&arguments, move |observer| assetbuild::convert(file, &changes, &options.observer(observer)))?;
    Ok(Outcome::of(model, split_model))
}

#[derive(IntoPyObject)]
pub struct DraftFields {
    text: String,
    links: Vec<String>,
    joints: Vec<String>,
    doubts: Vec<String>,
}

#[pyfunction]
pub fn draft(arguments: Arguments) -> PyResult<Outcome<DraftFields>> {
    let assembly = arguments.required_path("assembly")?;
    let mut options = DraftOptions::new().folder(arguments.required_path("folder")?).jobs(arguments.jobs()?);
    options = with(options, arguments.unit()?, DraftOptions::unit);
    options = with(options, arguments.word("up", &AXES)?, DraftOptions::up);
    let draft = run(&arguments, move |_| assetbuild::draft(assembly, &options))?;
    Ok(Outcome::of(draft, |draft| {
        (
            DraftFields { text: draft.text, links: draft.links, joints: draft.joints, doubts: draft.doubts },
            draft.warnings,
        )
    }))
}

#[derive(IntoPyObject)]
pub struct RenderedFields {
    page: Vec<u8>,
    png: Vec<u8>,
}

#[pyfunction]
pub fn render(arguments: Arguments) -> PyResult<Outcome<RenderedFields>> {
    let subject = recipe(&arguments)?;
    let options = build_options(&arguments)?;
    let rendered = run(&arguments, move |_| assetbuild::internal::render(subject, &options, PICTURE_SIZE))?;
    Ok(Outcome::of(rendered, |rendered| (RenderedFields { page: rendered.page, png: rendered.png }, Vec::new())))
}
