//! A model that someone already has, as a recipe: read, held against what engines refuse, and mended if asked.

mod actuators;
mod base;
mod faults;
pub mod fix;
pub mod import;
mod inertials;
mod masses;
mod parts;
mod refit;
mod solids;

use std::path::{Path, PathBuf};

use assetbuild_engines::{Python, expand_xacro, outline_usd};
use assetbuild_formats::read::document::{Element, XmlFile};
use assetbuild_formats::read::{Description, Settings, from_xml, srdf, usd};
use assetbuild_model::{ActuatorKind, Base, Diagnostic, Progress};
use assetbuild_recipe::{CollisionSettings, Recipe, StatedLink, StatedRobot, VisualSettings, merge_fixed, of_robot};

use base::settle_base;
pub use faults::Faults;
pub use refit::{Basis, Refit};

const XML: [&str; 5] = ["urdf", "xacro", "xml", "mjcf", "sdf"];
const USD: [&str; 4] = ["usd", "usda", "usdc", "usdz"];

/// How to read a URDF, MJCF or USD file.
#[derive(Clone, Debug, Default)]
pub struct ModelReading {
    pub settings: Settings,
    /// Each is spelled `NAME:=VALUE`.
    pub xacro_arguments: Vec<String>,
    /// An SRDF that goes with the model.
    pub srdf: Option<PathBuf>,
    /// The interpreter that reads USD and xacro.
    pub python: Python,
    pub faults: Faults,
    pub changes: Changes,
}

/// What is to change about a model as it becomes a recipe. By default nothing does.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub base: Option<Base>,
    pub decomposition: Option<CollisionSettings>,
    pub refit: Option<Refit>,
    pub decimation: Option<VisualSettings>,
    /// The kind of actuator that joints are to get.
    pub actuators: Option<ActuatorKind>,
    /// Whether links that are fixed together become one.
    pub merges_fixed: bool,
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|each| own.eq_ignore_ascii_case(each)))
}

/// Whether a path is named as a URDF, MJCF, SDFormat or USD file.
pub fn is_model(path: &Path) -> bool {
    has_extension(path, &XML) || has_extension(path, &USD)
}

fn is_xacro(path: &Path, root: &Element) -> bool {
    has_extension(path, &["xacro"]) || root.children.iter().any(|child| child.tag.starts_with("xacro:"))
}

impl ModelReading {
    /// Reads a model as a recipe. There is one whenever the links form a tree, even beside errors.
    pub fn read(&self, path: &Path, progress: &dyn Progress) -> (Option<Recipe>, Vec<Diagnostic>) {
        let mut description = match self.describe(path, progress) {
            Ok(description) => description,
            Err(error) => return (None, vec![error]),
        };
        if let Some(Err(error)) = self.srdf.as_ref().map(|path| srdf::apply(path, &mut description)) {
            description.diagnostics.push(error);
        }
        let mut found = std::mem::take(&mut description.diagnostics);
        found.extend(settle_base(&mut description, self.changes.base));
        found.extend(faults::handle(&mut description, self.faults));
        if let Some(refit) = &self.changes.refit {
            found.extend(refit::choose_pieces(&mut description, refit.basis));
            // The new colliders may touch where the old ones did not.
            description.robot.has_only_stated_exclusions = false;
        }
        let commands = std::mem::take(&mut description.commands);
        let inertials: Vec<_> = description.robot.links.iter().map(|link| link.inertial).collect();
        let (mut recipe, more) = adopt(description, &self.changes);
        found.extend(more);
        if let Some(recipe) = &mut recipe {
            recipe.budget = self.changes.refit.as_ref().map(|refit| refit.budget.clone());
            if let Some(kind) = self.changes.actuators {
                found.push(actuators::add(recipe, &inertials, kind, &commands));
            }
            if self.changes.merges_fixed {
                merge_fixed(recipe);
            }
        }
        found.sort_by(|a, b| (&a.place, &a.message).cmp(&(&b.place, &b.message)));
        found.dedup();
        if self.faults == Faults::Tolerate
            && let Some(recipe) = &mut recipe
        {
            recipe.outputs.formats.clear();
        }
        (recipe, found)
    }

    fn describe(&self, path: &Path, progress: &dyn Progress) -> Result<Description, Diagnostic> {
        if has_extension(path, &USD) {
            path.metadata().map_err(|error| Diagnostic::io("read", path, &error))?;
            return usd::read(&outline_usd(path, &self.python, progress)?, path);
        }
        let mut file = XmlFile::read(path)?;
        if is_xacro(path, &file.root) {
            let find = |package: &str| self.settings.packages.folder(package, path);
            let expanded = expand_xacro(path, &self.xacro_arguments, &find, &self.python, progress)?;
            file = XmlFile::parse(&expanded, Path::new(&format!("{} (expanded)", path.display())))?;
        }
        let mut description = from_xml(&file.root, path, &self.settings)?;
        description.diagnostics.extend(file.doubt);
        // Our own URDF has a link `world` unless it floats.
        if description.leaves_base_open && file.text.contains(assetbuild_formats::NOTICE) {
            description.leaves_base_open = false;
            description.robot.base = Base::Floating;
        }
        Ok(description)
    }
}

/// Turns a description into a recipe, unless its links form no tree. Its inertials are taken as they stand.
fn adopt(description: Description, changes: &Changes) -> (Option<Recipe>, Vec<Diagnostic>) {
    let mut robot = description.robot;
    let mut parts = parts::Parts::new(changes, description.format);
    let mut links = Vec::new();
    for (link, details) in robot.links.iter().zip(&description.links) {
        links.push(StatedLink { place: details.place.clone(), parts: parts.of(link, details, &mut robot.omissions) });
    }
    of_robot(StatedRobot {
        robot,
        format: description.format,
        place: description.place,
        parts: parts.list,
        links,
        joint_places: description.joint_places,
        frame_places: description.frame_places,
        loop_places: description.loop_places,
        exclusions: description.exclusions,
        is_partial: description.is_partial,
    })
}
