//! The collision shapes of one part, in its own frame.

use assetbuild_geometry::collision::{Limits, overshoot, vhacd, wrap};
use assetbuild_geometry::{Assembly, Form, Mesh, TriangleTree};
use assetbuild_recipe::{CollisionSettings, Method};
use serde::{Deserialize, Serialize};

/// The tolerance where none is given, as a share of the diagonal.
const USUAL_TOLERANCE: f64 = 0.01;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Colliders {
    pub hulls: Vec<Mesh>,
    pub tolerance: f64,
    pub overshoot: f64,
}

/// Surface-only bodies collide where they are all that there is, or where `with_sheets` says that they have mass.
pub fn fit(assembly: &Assembly, settings: &CollisionSettings, with_sheets: bool) -> Colliders {
    let is_sheet = |form: &Form| matches!(form, Form::Sheet(_));
    let with_sheets = with_sheets || assembly.bodies.iter().all(|body| is_sheet(&body.form));
    let mesh = assembly.flatten(|body| with_sheets || !is_sheet(&body.form));
    let (tree, tolerance) =
        (TriangleTree::new(&mesh), settings.tolerance.unwrap_or(USUAL_TOLERANCE * mesh.bounds().diagonal()));
    let hulls = match settings.method {
        Method::Hull => wrap(&mesh.vertices, settings.max_vertices).into_iter().collect(),
        Method::Decompose => {
            vhacd(&tree, Limits { tolerance, max_hulls: settings.max_hulls, max_vertices: settings.max_vertices })
        }
    };
    Colliders {
        overshoot: overshoot(&hulls, &tree),
        hulls: hulls.into_iter().map(|hull| hull.mesh).collect(),
        tolerance,
    }
}
