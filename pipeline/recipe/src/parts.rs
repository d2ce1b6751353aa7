//! A part, over the recipe's defaults.

use assetbuild_geometry::Color;

use crate::materials::{self, Materials};
use crate::source::{self, READING};
use crate::units::LENGTH;
use crate::value::{Fields, Value};
use crate::{Mass, Origin, Part, collision, mass, visual};

/// The keys that `defaults` may hold too.
pub const SHARED: [&str; 17] = [
    "material",
    "density",
    "color",
    "collision",
    "visual",
    "friction",
    "restitution",
    "compliance",
    "unit",
    "scale",
    "up",
    "repair",
    "texture",
    "fill",
    "wall",
    "infill",
    "overlap",
];
const OWN: [&str; 5] = ["source", "shape", "mass", "center_of_mass", "inertial"];
pub const GREY: Color = Color([0xb4, 0xb4, 0xb4, 0xff]);

pub fn keys() -> Vec<&'static str> {
    [&OWN[..], &SHARED].concat()
}

/// What every part of a recipe is read with.
pub struct Context<'a> {
    pub defaults: Fields<'a>,
    pub materials: Materials,
}

impl<'a> Context<'a> {
    pub fn read(top: &Fields<'a>) -> Self {
        let defaults = top.get("defaults").and_then(|defaults| defaults.fields("`defaults`", &SHARED));
        let context = Self {
            defaults: defaults.unwrap_or(Fields::empty(top.owner)),
            materials: materials::read(top.section("materials")),
        };
        // A default that every part overrides must be valid all the same.
        let defaults = &context.defaults;
        defaults.get("material").map(|name| materials::find(name, &context.materials));
        defaults.get("color").map(Value::color);
        defaults.get("collision").map(|value| collision::read(Some(value), None, defaults, None));
        defaults.get("visual").map(|value| visual::read(Some(value), None, defaults, None));
        context
    }

    pub fn part(&self, name: &str, own: &Fields<'a>) -> Option<Part> {
        self.part_of(name, own, source::origin(own, &self.defaults), None)
    }

    /// `mass` is in place of any that `own` gives.
    pub fn part_of(&self, name: &str, own: &Fields<'a>, origin: Option<Origin>, mass: Option<Mass>) -> Option<Part> {
        let all = own.clone().over(&self.defaults);
        let material = all.get("material").and_then(|name| materials::find(name, &self.materials));
        let mass = mass.or_else(|| mass::read(own, &all, material));
        let has_geometry = origin.is_some() || own.mentions("source") || own.mentions("shape");
        if !has_geometry && !matches!(mass, None | Some(Mass::Inertial(_) | Mass::Measured(0.0))) {
            own.owner.key().error(
                format!("the part `{name}` has no geometry"),
                "give it a `source` or a `shape`, or a whole `inertial`",
            );
        }
        if own.get("inertial").is_some() {
            own.forbid(
                &["center_of_mass", "wall", "infill"],
                "beside `inertial`, which gives all of the mass properties",
            );
        }
        if let Some(Origin::Shape(_)) = origin {
            own.forbid(&["fill", "overlap"], "for a `shape`");
        }
        if !has_geometry && !own.get("visual").into_iter().chain(own.get("collision")).any(Value::is_map) {
            own.forbid(&READING, "without a `source`");
        }
        // What the part says comes first, then its own material, then the defaults and their material.
        let own_material = material.filter(|_| own.get("material").is_some());
        let color = |fields: &Fields| fields.get("color").and_then(Value::color);
        let inherited =
            materials::contact(&self.defaults, material.map(|material| material.contact).unwrap_or_default());
        let inherited = own_material.map_or(inherited, |material| material.contact.or(inherited));
        let part = Part {
            name: name.to_owned(),
            place: own.owner.key().place(),
            center: own.get("center_of_mass").and_then(|center| center.vector(&LENGTH)),
            interior: mass::interior(&all),
            collision: collision::read(own.get("collision"), self.defaults.get("collision"), &all, origin.as_ref()),
            visual: visual::read(own.get("visual"), self.defaults.get("visual"), &all, origin.as_ref()),
            color: color(own)
                .or(own_material.and_then(|material| material.color))
                .or(color(&all))
                .or(material.and_then(|material| material.color)),
            fallback_color: material.and_then(|material| material.fallback_color).unwrap_or(GREY),
            contact: materials::contact(own, inherited),
            origin,
            mass: mass?,
        };
        Some(part)
    }
}

/// A part's `collision` or `visual` over the default one: the method named, if any, and the settings.
/// The default is left out where the part names another method. `usual` is the method where none is named.
pub fn layered<'a, M: Clone + PartialEq>(
    [own, default]: [Option<Value<'a>>; 2],
    (methods, usual): (&[(&str, M)], M),
    keys: &[&'static str],
) -> Option<(M, Option<Fields<'a>>, Option<Fields<'a>>)> {
    let read = |value: Value<'a>| match value.is_map() {
        true => {
            let fields = value.fields(&value.label(), keys)?;
            Some((fields.get("method").map_or(Some(None), |method| method.choice(methods).map(Some))?, fields))
        }
        false => Some((Some(value.choice(methods)?), Fields::empty(value))),
    };
    let [own, default] = [own, default].map(|value| value.map(read));
    let (own, default) = (own.map_or(Some(None), |own| own.map(Some))?, default.flatten());
    let inherited = default.as_ref().and_then(|(method, _)| method.clone()).unwrap_or(usual);
    let method = own.as_ref().and_then(|(method, _)| method.clone()).unwrap_or(inherited.clone());
    let (own, default) =
        (own.map(|(_, fields)| fields), default.filter(|_| method == inherited).map(|(_, fields)| fields));
    let all = match (own.clone(), default) {
        (Some(own), Some(default)) => Some(own.over(&default)),
        (own, default) => own.or(default),
    };
    Some((method, own, all))
}

/// The geometry of a `collision` or `visual`: its own if it names any, and else the part's.
pub fn origin_within(settings: Option<&Fields>, part: &Fields, of_part: Option<&Origin>) -> Option<Origin> {
    match settings {
        Some(settings) if settings.mentions("source") || settings.mentions("shape") => source::origin(settings, part),
        _ => {
            settings.inspect(|settings| settings.forbid(&READING, "without a `source` beside it"));
            of_part.cloned()
        }
    }
}
