//! The settings that a remedy can point to.

use serde::{Deserialize, Serialize};

/// A setting that would mend what a diagnostic reports.
///
/// The same setting is a flag on the command line, a key in a scene, and an argument in a library. So the code that
/// finds a fault only says which setting it means, and the caller spells it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Setting {
    /// Whether a model's base is fixed or floats.
    Base,
    /// The one top-level body to read of an MJCF file.
    Body,
    CacheFolder,
    DenyWarnings,
    /// How to fill a surface that is not closed.
    Fill,
    /// Installing the engines, or naming a Python that has them.
    InstallEngines,
    /// The layers that a view shows.
    Layers,
    /// Where the output goes.
    Output,
    PackageFolders,
    /// The port that a live view is served on.
    Port,
    Python,
    /// Deleting the damaged files of a cache.
    RemoveDamaged,
    /// Mending the faults of a model.
    Repair,
    /// The seed, the split and the count of a scene.
    Sampling,
    Threads,
    /// The length unit of a file that states none, with the name of the likeliest.
    Unit {
        likely: String,
    },
    XacroArguments,
    /// The interpreter that has an engine other than MuJoCo.
    EnginePython,
    /// Solving a draft again, round its recipe as that is now.
    Update,
}
