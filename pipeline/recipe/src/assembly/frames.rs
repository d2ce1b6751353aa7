//! Frames that may have been left behind when their link moved in CAD.

use assetbuild_geometry::Vec3;
use assetbuild_geometry::math::least_by;
use assetbuild_model::{Code, Diagnostic, Place};

use super::Assembly;
use super::touching::{Feeler, USUAL_TOLERANCE};
use crate::Link;
use crate::spelling::figures::Figures;
use crate::spelling::text::{Entries, text};

/// A frame within this many metres of its link's surface is on it.
const ON_SURFACE: f64 = 5e-4;

/// A frame on one of the assembly's links.
pub struct StatedFrame {
    pub name: String,
    pub place: Place,
    pub link: usize,
    /// In the assembly's coordinates.
    pub point: Vec3,
    /// The leaf that `at` puts it on. There is none if its coordinates were typed.
    pub leaf: Option<usize>,
}

/// A warning for each frame that is on a part of another link, or is typed and off a link that follows the CAD.
pub(super) fn adrift(assembly: &Assembly, links: &[Link]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if assembly.stated_frames.is_empty() {
        return warnings;
    }
    let feeler = Feeler::new(&assembly.survey.leaves, USUAL_TOLERANCE);
    for frame in &assembly.stated_frames {
        let warning = match frame.leaf {
            Some(leaf) => on_another_link(frame, leaf, assembly, links),
            None if assembly.links_on_features.contains(&frame.link) => off_the_surface(frame, assembly, &feeler),
            None => None,
        };
        warnings.extend(warning.map(|warning| warning.at(&frame.place).of_link(&links[frame.link].name)));
    }
    warnings
}

fn on_another_link(frame: &StatedFrame, leaf: usize, assembly: &Assembly, links: &[Link]) -> Option<Diagnostic> {
    let owner = assembly.owners[leaf]?;
    if owner == frame.link {
        return None;
    }
    let part = assembly.survey.leaves[leaf].address();
    let [stated, found] = [frame.link, owner].map(|link| &links[link].name);
    let message = format!("the frame `{}` moves with `{stated}`, but `{part}` is on `{found}`", frame.name);
    Some(Diagnostic::doubt(Code::FrameAdrift, message, format!("write `link: {found}`, or name a part of `{stated}`")))
}

fn off_the_surface(frame: &StatedFrame, assembly: &Assembly, feeler: &Feeler) -> Option<Diagnostic> {
    let own = (0..assembly.owners.len()).filter(|&leaf| assembly.owners[leaf] == Some(frame.link));
    let nearest = least_by(own, |&leaf| feeler.distance(leaf, frame.point))?;
    let leaf = &assembly.survey.leaves[nearest];
    let distance = feeler.distance(nearest, frame.point);
    if distance <= ON_SURFACE + leaf.solid().assembly.chord_error {
        return None;
    }
    let distance = Figures::MEASURED.length(distance).on_one_line()?;
    let side = if feeler.is_inside(nearest, frame.point) { "inside" } else { "off" };
    let message = format!(
        "the frame `{}` lies {distance} {side} `{}`, and stays behind whenever that part moves in CAD",
        frame.name,
        leaf.address()
    );
    let point = Figures::MEASURED.point(leaf.placement.inverse().transform_point3(frame.point));
    let part = assembly.tree.lasting_address(&leaf.path);
    let at = Entries::default().with("part", text(&part)).with("xyz", point).map().on_one_line()?;
    let remedy = format!("put it on the part with `at`, as on a `face`; if it is right as it is, write `at: {at}`");
    Some(Diagnostic::doubt(Code::FrameAdrift, message, remedy))
}
