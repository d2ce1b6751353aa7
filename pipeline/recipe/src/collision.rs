//! The `collision` of a part or of a whole link.

use assetbuild_geometry::Placed;
use assetbuild_geometry::collision::{FEWEST_VERTICES, Method, Region};

use crate::parts::{layered, origin_within};
use crate::source::{self, SHAPES};
use crate::units::LENGTH;
use crate::value::{Fields, Value};
use crate::{Collision, CollisionSettings, Fitting, Origin, passthrough};

const KEYS: [&str; 16] = [
    "method",
    "tolerance",
    "max_hulls",
    "max_vertices",
    "regions",
    "keep_clear",
    "min_size",
    "strict",
    "shapes",
    "shape",
    "source",
    "unit",
    "scale",
    "up",
    "repair",
    "mjcf_attributes",
];

/// `own` is over `default`, and `part` says how to read a file. `origin` is the part's own geometry.
pub fn read<'a>(
    own: Option<Value<'a>>,
    default: Option<Value<'a>>,
    part: &Fields<'a>,
    origin: Option<&Origin>,
) -> Option<Collision> {
    let mut methods: Vec<(&str, Option<Method>)> =
        Method::PLAIN.into_iter().map(|method| (method.name(), Some(method))).collect();
    methods.push(("none", None));
    // A list of shapes is a method of its own, so it starts afresh.
    let lists_shapes =
        |value: Value| value.is_map() && value.entries().iter().any(|(key, _)| key == "shapes" || key == "shape");
    let default = default.filter(|&default| own.is_none_or(|own| !lists_shapes(own) && !lists_shapes(default)));
    let (method, own, all) = layered([own, default], (&methods, Some(Method::Decompose)), &KEYS)?;
    let Some(method) = method else {
        own?.forbid(&KEYS[1..], "where the method is `none`");
        return None;
    };
    let get = |key: &str| all.as_ref()?.get(key);
    let single = get("shape").map(|shape| placed(shape, &[]).map(|(placed, _)| placed).into_iter().collect());
    let listed = get("shapes").map(|list| places(list, &[]).into_iter().map(|(placed, _)| placed).collect());
    let method = listed.or(single).map_or(method, Method::Shapes);
    if let Some(own) = own.filter(|_| !method.is_adaptive()) {
        let why = format!("for the method `{}`", method.name());
        own.forbid(if method == Method::Hull { &["max_hulls"] } else { &["max_hulls", "max_vertices"] }, &why);
        own.forbid(
            if matches!(method, Method::Shapes(_)) { &["method", "source", "min_size"] } else { &[] },
            "beside `shapes`",
        );
        own.forbid(if method.is_exact() { &["tolerance", "regions", "keep_clear", "min_size"] } else { &[] }, &why);
        own.forbid(if own.get("shapes").is_some() { &["shape"] } else { &[] }, "beside `shapes`");
    }
    let region = |(place, fields): (Placed, Fields)| {
        Some(Region { place, tolerance: fields.require("tolerance", "0.2 mm")?.positive(&LENGTH)? })
    };
    let count = |key: &str, least: usize| get(key)?.count(least, CollisionSettings::MOST);
    let usual = CollisionSettings::default();
    let origin =
        if matches!(method, Method::Shapes(_)) { origin.cloned() } else { origin_within(all.as_ref(), part, origin) };
    let settings = CollisionSettings {
        method,
        tolerance: get("tolerance").and_then(|tolerance| tolerance.positive(&LENGTH)),
        max_hulls: count("max_hulls", 1).unwrap_or(usual.max_hulls),
        max_vertices: count("max_vertices", FEWEST_VERTICES).unwrap_or(usual.max_vertices),
        regions: get("regions").into_iter().flat_map(|list| places(list, &["tolerance"])).filter_map(region).collect(),
        keep_clear: get("keep_clear")
            .into_iter()
            .flat_map(|list| places(list, &[]))
            .map(|(placed, _)| placed)
            .collect(),
    };
    let min_size = get("min_size").and_then(|size| size.non_negative(&LENGTH)).unwrap_or(0.0);
    Some(Collision {
        origin,
        mjcf_attributes: all.as_ref().map(passthrough::mjcf_attributes).unwrap_or_default(),
        fitting: Fitting { settings, min_size, is_strict: get("strict").and_then(Value::flag).unwrap_or(false) },
    })
}

/// The `collision` of a link with `parts`.
pub fn budget<'a>(own: Value<'a>, default: Option<Value<'a>>) -> Option<Fitting> {
    if own.is("none") {
        return own.fail("a link's `collision` is one budget for its parts", "write `collision: none` on the parts");
    }
    let collision = read(Some(own), default, &Fields::empty(own), None)?;
    if collision.fitting.settings.method.is_exact() || !collision.mjcf_attributes.is_empty() {
        own.key().error("a link's `collision` is one budget for its parts", "move this setting to the parts");
    } else if collision.origin.is_some() {
        own.key().error("a link's `collision` takes its geometry from its parts", "move `source` to a part");
    }
    Some(collision.fitting)
}

/// A primitive with `xyz`, `rpy` and any `more` keys.
fn placed<'a>(value: Value<'a>, more: &[&'static str]) -> Option<(Placed, Fields<'a>)> {
    let fields = value.fields("a placed shape", &[&SHAPES[..], &["xyz", "rpy"], more].concat())?;
    let pose = fields.pose();
    Some((Placed { shape: source::shape(&fields)?, pose }, fields))
}

fn places<'a>(list: Value<'a>, more: &[&'static str]) -> Vec<(Placed, Fields<'a>)> {
    list.list().into_iter().flatten().filter_map(|value| placed(value, more)).collect()
}
