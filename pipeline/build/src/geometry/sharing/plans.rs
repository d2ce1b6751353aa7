//! Which links share a budget of colliders: the recipe's own, or one for a format that needs simpler colliders.

use assetbuild_geometry::Shape;
use assetbuild_geometry::collision::{Family, Kinds, Method, Primitive};
use assetbuild_model::Format;
use assetbuild_recipe::{Budget, Collision, Link, Origin, Part, Recipe};

/// MJX collides no cylinder with a box.
const MJX_KINDS: Kinds = Kinds::of(&[Primitive::Sphere, Primitive::Capsule, Primitive::Box]);
/// A part with one of these attributes is another shape in MJCF, or acts on the air round it, so it stays as it is.
const ATTRIBUTES_OF_ITS_OWN_SHAPE: [&str; 3] = ["type", "mesh", "fluidshape"];

/// One budget, and the links that it covers.
pub(crate) struct Plan {
    /// The format that the colliders are for, or `None` for the robot's own.
    pub format: Option<Format>,
    pub budget: Budget,
    /// An entry for each link.
    pub shares: Vec<bool>,
}

/// Whether a link's parts give way to the recipe's budget.
pub(crate) fn shares_budget(recipe: &Recipe, link: &Link) -> bool {
    recipe.budget.is_some() && !link.chooses_colliders
}

/// The part's collision, if a budget may cover the part with other colliders. MJCF's passthrough may refer to a part's
/// own collider by its name.
pub(crate) fn replaceable<'a>(part: &'a Part, recipe: &Recipe) -> Option<&'a Collision> {
    let collision = part.collision.as_ref()?;
    let binds = |(attribute, value): &(String, String)| {
        let is_referred_to = attribute == "name" && recipe.robot.passthrough.mjcf.contains(&format!("\"{value}\""));
        is_referred_to || ATTRIBUTES_OF_ITS_OWN_SHAPE.contains(&attribute.as_str())
    };
    if collision.mjcf_attributes.iter().any(binds) { None } else { Some(collision) }
}

pub(crate) fn plans(recipe: &Recipe) -> Vec<Plan> {
    let mut plans = Vec::new();
    if let Some(budget) = &recipe.budget {
        let shares = recipe.links.iter().map(|link| shares_budget(recipe, link)).collect();
        plans.push(Plan { format: None, budget: budget.clone(), shares });
    }
    for (format, kinds) in [(Format::Mjx, MJX_KINDS), (Format::Curobo, Kinds::SPHERES)] {
        if !recipe.outputs.formats.contains(&format) {
            continue;
        }
        let shares: Vec<bool> = recipe.links.iter().map(|link| needs_stand_in(recipe, link, format, kinds)).collect();
        if shares.contains(&true) {
            let family = Family::Primitives(kinds);
            let budget = match &recipe.budget {
                Some(own) => Budget { family, tolerance: None, is_strict: false, ..own.clone() },
                None => Budget::of(family),
            };
            plans.push(Plan { format: Some(format), budget, shares });
        }
    }
    plans
}

/// Whether a link would have a collider that the format cannot take, which takes primitives of these kinds.
fn needs_stand_in(recipe: &Recipe, link: &Link, format: Format, kinds: Kinds) -> bool {
    // The writer for MJX replaces a cylinder that the user has chosen by itself.
    let takes = |kind: Primitive| format == Format::Mjx || kinds.contains(kind);
    let takes_shape = |shape: &Shape| takes(Primitive::of(shape));
    let takes_set = |own: Kinds| own.iter().all(|kind| kinds.contains(kind));
    let takes_method = |method: &Method| match method {
        Method::Primitive(kind) => takes(*kind),
        Method::Primitives(own) => takes_set(*own),
        Method::Shapes(shapes) => shapes.iter().all(|placed| takes_shape(&placed.shape)),
        _ => false,
    };
    let is_taken_as_it_is = |collision: &Collision| match (&collision.fitting.settings.method, &collision.origin) {
        (method @ (Method::Primitive(_) | Method::Shapes(_)), _) => takes_method(method),
        (Method::Primitives(own), _) => takes_set(*own),
        (_, Some(Origin::Shape(shape))) => takes_shape(shape),
        (method, Some(Origin::File(_))) => takes_method(method),
        (_, None) => true,
    };
    let mut collisions = link.parts.iter().filter_map(|placed| recipe.parts[placed.part].collision.as_ref()).peekable();
    if collisions.peek().is_none() {
        return false;
    }
    match (&recipe.budget, &link.budget) {
        (Some(budget), _) if !link.chooses_colliders => {
            !matches!(budget.family, Family::Primitives(own) if takes_set(own))
        }
        (_, Some(own)) => !takes_method(&own.settings.method),
        _ => !collisions.all(is_taken_as_it_is),
    }
}
