//! The `collision` of a part, of a whole link or of the whole robot.

use assetbuild_geometry::Placed;
use assetbuild_geometry::collision::{FEWEST_VERTICES, Family, Kinds, Method, Primitive, Region};

use crate::layers::{Layered, Schema, origin_within};
use crate::units::LENGTH;
use crate::value::{Fields, Value};
use crate::{Budget, BudgetPlaces, Collision, CollisionSettings, Fitting, Origin, passthrough, shapes};

const KEYS: [&str; 20] = [
    "method",
    "tolerance",
    "probe",
    "kinds",
    "max_hulls",
    "max_shapes",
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
    "mjcf_mesh",
];

/// A part's `collision`, from its `own` over the `default`. It is `None` for a part that does not collide.
///
/// `part` says how to read a file, and `origin` is the part's own geometry.
pub fn read<'a>(
    own: Option<Value<'a>>,
    mut default: Option<Value<'a>>,
    part: &Fields<'a>,
    origin: Option<&Origin>,
) -> Option<Collision> {
    // A list of shapes is a method of its own, so it starts afresh.
    if let (Some(own), Some(inherited)) = (own, default)
        && (lists_shapes(own) || lists_shapes(inherited))
    {
        default = None;
    }
    let mut methods: Vec<(&str, Option<Method>)> =
        Method::PLAIN.into_iter().map(|method| (method.name(), Some(method))).collect();
    methods.push(("none", None));
    let schema = Schema { keys: &KEYS, methods: &methods, usual_method: Some(Method::Decompose) };
    let Layered { method, own, all } = schema.read(own, default)?;
    let Some(named_method) = method else {
        own?.forbid(&KEYS[1..], "where the method is `none`");
        return None;
    };
    let method = match all.as_ref().and_then(stated_shapes) {
        Some(shapes) => Method::Shapes(shapes),
        None if named_method == Method::Primitives(Kinds::ALL) => Method::Primitives(kinds(all.as_ref())),
        None => named_method,
    };
    if let Some(own) = &own {
        forbid_idle_keys(own, &method);
    }
    let origin =
        if matches!(method, Method::Shapes(_)) { origin.cloned() } else { origin_within(all.as_ref(), part, origin) };
    let all = all.unwrap_or(Fields::empty(part.owner));
    let mjcf_mesh = all.get("mjcf_mesh").map(|_| passthrough::attributes(&all, "mjcf_mesh"));
    Some(Collision {
        origin,
        mjcf_mesh,
        mjcf_attributes: passthrough::mjcf_attributes(&all),
        fitting: fitting(method, &all),
    })
}

fn lists_shapes(collision: Value) -> bool {
    collision.is_map() && collision.entries().iter().any(|(key, _)| key == "shapes" || key == "shape")
}

/// The primitives under `shapes` or `shape`, if either key is there.
fn stated_shapes(fields: &Fields) -> Option<Vec<Placed>> {
    let single = fields.get("shape").map(|value| Vec::from_iter(placed_shape(value)));
    let listed = fields.get("shapes").map(placed_shapes);
    listed.or(single)
}

/// Reports the keys that a method makes no use of.
fn forbid_idle_keys(own: &Fields, method: &Method) {
    let why = format!("for the method `{}`", method.name());
    if !matches!(method, Method::Primitives(_)) {
        own.forbid(&["kinds"], &why);
    }
    if own.get("max_shapes").is_some() {
        own.forbid(&["max_hulls"], "beside `max_shapes`, which means the same");
    }
    match method {
        Method::Decompose => return,
        Method::Primitives(_) => return own.forbid(&["max_vertices"], &why),
        Method::Vhacd | Method::Auto => return own.forbid(&["probe"], &why),
        _ => own.forbid(&["max_hulls", "max_shapes", "probe"], &why),
    }
    if *method != Method::Hull {
        own.forbid(&["max_vertices"], &why);
    }
    if matches!(method, Method::Shapes(_)) {
        own.forbid(&["method", "source", "min_size"], "beside `shapes`");
    }
    if method.is_exact() {
        own.forbid(&["tolerance", "regions", "keep_clear", "min_size"], &why);
    }
    if own.get("shapes").is_some() {
        own.forbid(&["shape"], "beside `shapes`");
    }
}

fn fitting(method: Method, fields: &Fields) -> Fitting {
    let count = |key: &str, least: usize| fields.get(key)?.count(least, CollisionSettings::MOST);
    let usual = CollisionSettings::default();
    let regions = fields.get("regions").and_then(Value::list).unwrap_or_default();
    let settings = CollisionSettings {
        method,
        tolerance: fields.positive("tolerance", &LENGTH),
        probe: fields.positive("probe", &LENGTH),
        max_hulls: count("max_shapes", 1).or(count("max_hulls", 1)).unwrap_or(usual.max_hulls),
        max_vertices: count("max_vertices", FEWEST_VERTICES).unwrap_or(usual.max_vertices),
        regions: regions.into_iter().filter_map(region).collect(),
        keep_clear: fields.get("keep_clear").map(placed_shapes).unwrap_or_default(),
    };
    let is_strict = fields.get("strict").and_then(Value::flag).unwrap_or(false);
    Fitting { settings, min_size: fields.amount("min_size", &LENGTH), is_strict }
}

/// The `collision` of a link with `parts`, which is one budget for all of them.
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

/// Whether a link's `collision` says how the link is to be covered. One that only names places or a source does not.
pub fn chooses_colliders(own: Value) -> bool {
    const CHOICES: [&str; 9] =
        ["method", "tolerance", "probe", "kinds", "max_hulls", "max_shapes", "max_vertices", "shapes", "shape"];
    !own.is_map() || own.entries().iter().any(|(key, _)| CHOICES.contains(&key.as_str()))
}

/// The top-level `collision`: a method's name, or a mapping.
pub fn robot_budget(value: Value) -> Option<Budget> {
    const KEYS: [&str; 8] =
        ["method", "max_shapes", "tolerance", "probe", "kinds", "max_vertices", "min_size", "strict"];
    let families = [
        ("decompose", Family::Hulls),
        ("primitives", Family::Primitives(Kinds::ALL)),
        ("spheres", Family::Primitives(Kinds::SPHERES)),
    ];
    if !value.is_map() {
        return Some(Budget::of(value.choice(&families)?));
    }
    let fields = value.fields("the robot's `collision`", &KEYS)?;
    let mut family = fields.get("method").map_or(Some(Family::Hulls), |name| name.choice(&families))?;
    if family == Family::Primitives(Kinds::ALL) {
        family = Family::Primitives(kinds(Some(&fields)));
    } else {
        fields.forbid(&["kinds"], "unless the method is `primitives`");
    }
    if family != Family::Hulls {
        fields.forbid(&["max_vertices"], "unless the method is `decompose`");
    }
    let usual = Budget::of(family);
    let max_vertices = fields.get("max_vertices").and_then(|most| most.count(FEWEST_VERTICES, CollisionSettings::MOST));
    let place_of = |key: &str| fields.get(key).map(|value| value.place());
    Some(Budget {
        family,
        max_shapes: fields.get("max_shapes").and_then(|most| most.count(1, Budget::MOST_SHAPES)),
        tolerance: fields.positive("tolerance", &LENGTH),
        probe: fields.positive("probe", &LENGTH),
        max_vertices: max_vertices.unwrap_or(usual.max_vertices),
        min_size: fields.amount("min_size", &LENGTH),
        is_strict: fields.get("strict").and_then(Value::flag).unwrap_or(false),
        places: BudgetPlaces { max_shapes: place_of("max_shapes"), probe: place_of("probe") },
    })
}

/// The kinds of primitive under `kinds`, or else all.
fn kinds(fields: Option<&Fields>) -> Kinds {
    let Some(list) = fields.and_then(|fields| fields.get("kinds")) else { return Kinds::ALL };
    let names = list.one_or_more();
    if names.is_empty() {
        list.report_expected("one kind or more", "[box, capsule]");
    }
    let known = Primitive::ALL.map(|kind| (Method::Primitive(kind).name(), kind));
    let chosen: Vec<Primitive> = names.into_iter().filter_map(|name| name.choice(&known)).collect();
    if chosen.is_empty() { Kinds::ALL } else { Kinds::of(&chosen) }
}

/// The keys of a primitive with `xyz`, `rpy` and any `more`.
fn placed_fields<'a>(value: Value<'a>, more: &[&'static str]) -> Option<Fields<'a>> {
    value.fields("a placed shape", &[&shapes::KEYS[..], &["xyz", "rpy"], more].concat())
}

fn placed(fields: &Fields) -> Option<Placed> {
    let pose = fields.pose();
    Some(Placed { shape: shapes::read(fields)?, pose })
}

fn placed_shape(value: Value) -> Option<Placed> {
    placed(&placed_fields(value, &[])?)
}

fn placed_shapes(list: Value) -> Vec<Placed> {
    list.list().unwrap_or_default().into_iter().filter_map(placed_shape).collect()
}

/// A placed primitive, within which another tolerance holds.
fn region(value: Value) -> Option<Region> {
    let fields = placed_fields(value, &["tolerance"])?;
    Some(Region { place: placed(&fields)?, tolerance: fields.require("tolerance", "0.2 mm")?.positive(&LENGTH)? })
}
