//! A part's `collision`.

use assetbuild_geometry::collision::FEWEST_VERTICES;

use crate::parts::{layered, origin_within};
use crate::units::LENGTH;
use crate::value::{Fields, Value};
use crate::{Collision, CollisionSettings, Method, Origin};

const KEYS: [&str; 9] = ["method", "tolerance", "max_hulls", "max_vertices", "source", "shape", "unit", "scale", "up"];
const METHODS: [(&str, Option<Method>); 3] =
    [("decompose", Some(Method::Decompose)), ("hull", Some(Method::Hull)), ("none", None)];

pub fn read<'a>(
    own: Option<Value<'a>>,
    default: Option<Value<'a>>,
    part: &Fields<'a>,
    origin: Option<&Origin>,
) -> Option<Collision> {
    let usual = CollisionSettings::default();
    let (method, own, all) = layered([own, default], (&METHODS, Some(usual.method)), &KEYS)?;
    let Some(method) = method else {
        own?.forbid(&KEYS[1..], "where the method is `none`");
        return None;
    };
    if let Some(own) = own.filter(|_| method == Method::Hull) {
        own.forbid(&["max_hulls"], "for the method `hull`");
    }
    let get = |key: &str| all.as_ref()?.get(key);
    let settings = CollisionSettings {
        method,
        tolerance: get("tolerance").and_then(|tolerance| tolerance.positive(&LENGTH)),
        max_hulls: get("max_hulls").and_then(|count| count.count(1, 1024)).unwrap_or(usual.max_hulls),
        max_vertices: get("max_vertices")
            .and_then(|count| count.count(FEWEST_VERTICES, 1024))
            .unwrap_or(usual.max_vertices),
    };
    Some(Collision { origin: origin_within(all.as_ref(), part, origin)?, settings })
}
