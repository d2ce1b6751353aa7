//! What was measured of a part's or a link's colliders. Lengths are in metres.

use assetbuild_geometry::collision::Method;
use assetbuild_model::{counted, in_millimetres, significant};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CollisionReport {
    pub method: String,
    pub hulls: usize,
    pub primitives: usize,
    /// `None` for a method that does not seek one, unless the recipe gives one to check.
    pub tolerance: Option<f64>,
    /// `None` for a method that does not seek a tolerance.
    pub stopped_by: Option<StoppedBy>,
    /// How far any collider stands off the solid.
    pub overshoot: f64,
    /// The volume outside the solid that is covered, and that within it which is not. Both are shares of the solid's
    /// volume, which a surface lacks.
    pub excess: Option<f64>,
    pub missing: Option<f64>,
    pub regions: Vec<RegionReport>,
    pub keep_clear: Vec<ClearanceReport>,
    /// The diameter of the ball that the errors were measured with, if one was asked for.
    #[serde(default)]
    pub probe: Option<f64>,
    /// How deep the colliders reach into a ball that rests on the surface, on average. `overshoot` is then the most
    /// that they do.
    #[serde(default)]
    pub mean_overshoot: Option<f64>,
}

assetbuild_model::word_enum! {
    /// What ended the search for hulls.
    pub enum StoppedBy {
        Tolerance = "tolerance",
        MaxHulls = "max_hulls",
        /// The tolerance is missed, and more hulls would not help.
        HullLimits = "hull_limits",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RegionReport {
    pub tolerance: f64,
    pub overshoot: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClearanceReport {
    /// How far hulls were cut back to leave the shape clear, and how far any collider still reaches into it.
    pub trimmed: f64,
    pub intrusion: f64,
}

impl CollisionReport {
    /// The report of a primitive that collides as itself.
    pub fn exact() -> Self {
        Self {
            method: "shapes".into(),
            hulls: 0,
            primitives: 1,
            tolerance: None,
            stopped_by: None,
            overshoot: 0.0,
            excess: Some(0.0),
            missing: Some(0.0),
            regions: Vec::new(),
            keep_clear: Vec::new(),
            probe: None,
            mean_overshoot: None,
        }
    }

    /// Whether its method keeps a mesh or its hull as it stands.
    pub fn is_exact(&self) -> bool {
        Method::PLAIN.iter().any(|method| method.is_exact() && method.name() == self.method)
    }

    /// A clause for each tolerance that is missed, and for each keep-clear shape that hulls were cut back for.
    pub fn misses(&self) -> Vec<String> {
        let against = |overshoot: f64, tolerance: f64| {
            format!("{} against {}", in_millimetres(overshoot), in_millimetres(tolerance))
        };
        let mut misses = Vec::new();
        for (number, region) in (1..).zip(&self.regions) {
            if region.overshoot > region.tolerance {
                misses.push(format!("{} in region {number}", against(region.overshoot, region.tolerance)));
            }
        }
        if let Some(tolerance) = self.tolerance
            && self.overshoot > tolerance
        {
            misses.push(against(self.overshoot, tolerance));
        }
        for (number, clearance) in (1..).zip(&self.keep_clear) {
            if clearance.trimmed > 0.0 {
                misses.push(format!("cut back by {} for keep-clear shape {number}", in_millimetres(clearance.trimmed)));
            }
        }
        misses
    }

    /// A clause that says so, if the probe that was `asked` for is much finer than the one that could be used.
    pub fn coarser_probe(&self, asked: Option<f64>) -> Option<String> {
        const NOTICEABLE_FACTOR: f64 = 1.5;
        let used = self.probe?;
        if used <= NOTICEABLE_FACTOR * asked? {
            return None;
        }
        Some(format!(
            "it is too large for a probe of {}, so one of {} mm was used",
            in_millimetres(asked?),
            significant(used * 1e3, 2)
        ))
    }

    /// The number of colliders in words, as in `16 hulls` or `1 primitive`.
    pub fn count(&self) -> String {
        match (self.hulls, self.primitives) {
            (hulls, 0) => counted(hulls, "hull"),
            (0, primitives) => counted(primitives, "primitive"),
            (hulls, primitives) => format!("{}, {}", counted(hulls, "hull"), counted(primitives, "primitive")),
        }
    }

    /// The mean overshoot for people, or nothing if it was not measured.
    pub fn mean_figure(&self) -> String {
        self.mean_overshoot.map(|mean| in_millimetres((mean * 1e6).round() / 1e6)).unwrap_or_default()
    }

    /// The overshoot, the excess volume and the missing volume, for people.
    pub fn figures(&self) -> [String; 3] {
        let percent =
            |share: Option<f64>| share.map_or("-".to_owned(), |share| format!("{}%", significant(100.0 * share, 3)));
        [in_millimetres((self.overshoot * 1e6).round() / 1e6), percent(self.excess), percent(self.missing)]
    }
}
