//! The sections of a scene's ground.

use assetbuild_geometry::{Color, Vec2, Vec3};

use super::textures::{self, picture};
use super::{Rectangle, Relief, Section, Surface, TERRAIN};
use crate::expand::sampler::Sampler;
use crate::materials;
use crate::parts::Context;
use crate::units::{ANGLE, LENGTH};
use crate::value::{Fields, Value};

const SURFACE: [&str; 7] = ["material", "friction", "restitution", "compliance", "color", "texture", "tile"];
/// Each type with its own keys.
const TYPES: [(&str, &[&str]); 6] = [
    ("plane", &[]),
    ("slope", &["angle"]),
    ("steps", &["rise", "run"]),
    ("gaps", &["gap", "platform"]),
    ("bumps", &["height", "wavelength"]),
    ("height_map", &["image", "height"]),
];
const FIGURES: [&str; 8] = ["angle", "rise", "run", "gap", "platform", "height", "wavelength", "image"];
const GROUND: Color = Color([0x9a, 0x9e, 0xa3, 0xff]);
const MOST_SECTIONS: usize = 100;
const MOST_PATCHES: usize = 16;
/// Of steps, platforms or bumps along one side.
const MOST_REPEATS: f64 = 128.0;

/// One section, or several by name. Each starts where the one before it ends.
pub fn read<'a>(value: Value<'a>, context: &Context<'a>, sampler: &Sampler) -> Vec<Section> {
    let entries = if value.node.get("type").is_some() { vec![("ground".to_owned(), value)] } else { value.entries() };
    if entries.len() > MOST_SECTIONS {
        return value
            .key()
            .fail(format!("terrain has at most {MOST_SECTIONS} sections"), "join some")
            .unwrap_or_default();
    }
    let mut sections: Vec<Section> = Vec::new();
    for (name, value) in entries {
        let end = sections.last().map(|last| last.origin + Vec3::new(last.size.x / 2.0, 0.0, last.climb()));
        sections.extend(section(name, value, end, context, sampler));
    }
    sections
}

impl Section {
    /// From its start to its end.
    fn climb(&self) -> f64 {
        match self.relief {
            Relief::Slope(grade) => grade * self.size.x,
            Relief::Steps { rise, run } => rise * self.repeats(run) as f64,
            _ => 0.0,
        }
    }

    /// How many of something so long start within it.
    pub fn repeats(&self, length: f64) -> usize {
        (self.size.x / length - 1e-9).ceil().max(1.0) as usize
    }
}

fn section<'a>(
    name: String,
    value: Value<'a>,
    start: Option<Vec3>,
    context: &Context<'a>,
    sampler: &Sampler,
) -> Option<Section> {
    let fields = value.fields("terrain", &[&["type", "size", "xyz", "patches"][..], &FIGURES, &SURFACE].concat())?;
    let side = |value: Value| within(value, [0.01, 1000.0], "from 1 cm to 1 km");
    let size = fields.get("size").map_or(Some(Vec2::splat(10.0)), |size| size.array(side).map(Vec2::from_array));
    let usual = Surface { contact: Default::default(), color: GROUND, texture: None };
    let (own, kind) =
        (surface(&fields, &usual, context), fields.require("type", "plane")?.choice(&TYPES.map(|it| (it.0, it)))?);
    fields.forbid(
        &FIGURES.into_iter().filter(|key| !kind.1.contains(key)).collect::<Vec<_>>(),
        &format!("for the type `{}`", kind.0),
    );
    let patch = |(name, value): (String, Value<'a>)| {
        let fields = value.fields("a patch", &[&["x", "y"][..], &SURFACE].concat())?;
        let whole = Rectangle { min: -size? / 2.0, max: size? / 2.0 };
        let (area, surface) = (rectangle(&fields, Some(whole))?, surface(&fields, &own, context));
        if area.min.cmpge(whole.max).any() || area.max.cmple(whole.min).any() {
            return value
                .key()
                .fail(format!("the patch `{name}` lies outside its section"), "measure it from the section's centre");
        }
        Some((name, area, surface))
    };
    let patches: Vec<_> = fields.section("patches").into_iter().filter_map(patch).collect();
    if patches.len() > MOST_PATCHES {
        return value.key().fail(format!("a section has at most {MOST_PATCHES} patches"), "split the section");
    }
    let (size, seed) = (size?, sampler.bits(&format!("{TERRAIN}.{name}.bumps")));
    let following = start.map_or(Vec3::ZERO, |start| start + Vec3::X * size.x / 2.0);
    let origin = fields.get("xyz").map_or(Some(following), |xyz| xyz.vector(&LENGTH))?;
    let relief = relief(kind.0, &fields, size, seed)?;
    Some(Section { name, place: value.key().place(), origin, size, relief, surface: own, patches })
}

fn relief(kind: &str, fields: &Fields, size: Vec2, seed: u64) -> Option<Relief> {
    let period = |key: &str, side: f64| {
        let words = format!("from a {MOST_REPEATS}th of the section's side to 1 km");
        within(fields.require(key, "0.3 m")?, [side / MOST_REPEATS, 1000.0], &words)
    };
    let height = || within(fields.require("height", "40 mm")?, [0.0, 1000.0], "from 0 to 1 km");
    Some(match kind {
        "slope" => {
            let value = fields.require("angle", "10 deg")?;
            let is_walkable = |angle: &f64| angle.abs() <= 60f64.to_radians() + 1e-9;
            let angle = value
                .quantity(&ANGLE)
                .filter(|it| is_walkable(it) || value.expected::<()>("within 60 deg of level", "10 deg").is_some());
            Relief::Slope(libm::tan(angle?))
        }
        "steps" => {
            let (rise, run) = (fields.require("rise", "50 mm"), period("run", size.x));
            Relief::Steps { rise: within(rise?, [-10.0, 10.0], "within 10 m")?, run: run? }
        }
        "gaps" => {
            let (gap, platform) = (fields.require_positive("gap", &LENGTH), period("platform", size.x));
            Relief::Gaps { platform: platform?, gap: gap? }
        }
        "bumps" => {
            let (height, wavelength) = (height(), period("wavelength", size.max_element()));
            Relief::Bumps { height: height?, wavelength: wavelength?, seed }
        }
        "height_map" => {
            let (height, image) = (height(), fields.require("image", "hills.png").and_then(picture));
            Relief::HeightMap { image: image?, height: height? }
        }
        _ => Relief::Slope(0.0),
    })
}

/// From `x` and `y`, which are required unless there is a whole to take them from.
pub fn rectangle(fields: &Fields, whole: Option<Rectangle>) -> Option<Rectangle> {
    let [x, y] = [(0, "x"), (1, "y")].map(|(axis, key)| match whole.filter(|_| !fields.mentions(key)) {
        Some(whole) => Some([whole.min[axis], whole.max[axis]]),
        None => fields.require(key, "[-0.2 m, 0.2 m]").and_then(|range| {
            let [lower, upper] = range.array(|end| end.quantity(&LENGTH))?;
            let refusal =
                || range.fail("a range needs its lower end below its upper", "swap the two ends, or part them");
            (lower < upper).then_some([lower, upper]).or_else(refusal)
        }),
    });
    Some(Rectangle { min: Vec2::new(x?[0], y?[0]), max: Vec2::new(x?[1], y?[1]) })
}

/// A material of its own takes the place of all that `under` says.
fn surface<'a>(fields: &Fields<'a>, under: &Surface, context: &Context<'a>) -> Surface {
    let material = fields.get("material").and_then(|name| materials::find(name, &context.materials));
    let color = fields.get("color").and_then(Value::color).or(material.and_then(|it| it.color.or(it.fallback_color)));
    Surface {
        contact: materials::contact(fields, material.map_or(under.contact, |material| material.contact)),
        color: color.unwrap_or(under.color),
        texture: textures::read(fields, under.texture.as_ref().filter(|_| material.is_none())),
    }
}

pub fn within(value: Value, [least, most]: [f64; 2], words: &str) -> Option<f64> {
    value.quantity(&LENGTH).filter(|it| (least..=most).contains(it) || value.expected::<()>(words, "0.2 m").is_some())
}
