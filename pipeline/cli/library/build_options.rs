//! The options of the functions that read recipes and models.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use assetbuild_build::CacheSettings;
use assetbuild_cache::RemoteSettings;
use assetbuild_commands::Inputs;
use assetbuild_commands::build::BuildRequest;
use assetbuild_formats::read::Packages;
use assetbuild_model::Format as Written;
use assetbuild_recipe::scene::Sampling;

use super::building::Recipe;
use super::messages::Error;
use super::observer::{Observed, Observer};

/// A build goes on without a remote cache that is silent for so long, as the command's does by default.
const REMOTE_TIMEOUT: Duration = Duration::from_secs(10);

/// A kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `NAME.urdf`.
    Urdf,
    /// `NAME.xml`, and for a robot `scene.xml`.
    Mjcf,
    /// `NAME.usda`.
    Usd,
    /// `NAME.usdz`.
    Usdz,
    /// A ROS 2 package.
    Ros2,
    /// `NAME.sdf` and `model.config`.
    Sdf,
    /// `NAME.usdc`.
    Usdc,
    /// `simready/NAME.usd`.
    SimReady,
    /// `NAME_mjx.xml` and `scene_mjx.xml`.
    Mjx,
    /// `NAME.curobo.yml`.
    Curobo,
}

/// Each public format, with the writers' own. The length makes this fail to compile if one is missing.
pub const FORMATS: [(Format, Written); Written::ALL.len()] = [
    (Format::Urdf, Written::Urdf),
    (Format::Mjcf, Written::Mjcf),
    (Format::Usd, Written::Usd),
    (Format::Usdz, Written::Usdz),
    (Format::Ros2, Written::Ros2),
    (Format::Sdf, Written::Sdf),
    (Format::Usdc, Written::Usdc),
    (Format::SimReady, Written::SimReady),
    (Format::Mjx, Written::Mjx),
    (Format::Curobo, Written::Curobo),
];

/// A URL may hold a password, so it is never shown.
#[derive(Clone)]
struct SecretUrl(String);

impl fmt::Debug for SecretUrl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("..")
    }
}

/// Where and how [`build`](crate::build), [`build_scenes`](crate::build_scenes), [`check`](crate::check) and
/// [`convert`](crate::convert) work.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    out: Option<PathBuf>,
    formats: Vec<Format>,
    variants: Vec<String>,
    sampling: Sampling,
    denies_warnings: bool,
    package_dirs: Vec<PathBuf>,
    xacro_arguments: Vec<String>,
    cache_dir: Option<PathBuf>,
    remote_cache: Option<SecretUrl>,
    is_remote_read_only: bool,
    pub(crate) jobs: usize,
    pub(crate) observed: Observed,
}

impl BuildOptions {
    /// The command's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The folder in which the model gets a folder of its name. The default is `build`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..self }
    }

    /// Writes these formats in place of the recipe's `formats`, which by default are URDF, MJCF and USD.
    pub fn formats(self, formats: impl IntoIterator<Item = Format>) -> Self {
        Self { formats: formats.into_iter().collect(), ..self }
    }

    /// Applies one of the recipe's `variants`, after any given before.
    pub fn variant(mut self, name: impl Into<String>) -> Self {
        self.variants.push(name.into());
        self
    }

    /// What a scene's distributions are drawn with. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.sampling.seed = seed;
        self
    }

    /// Applies one of a scene's `splits`.
    pub fn split(mut self, name: impl Into<String>) -> Self {
        self.sampling.split = Some(name.into());
        self
    }

    /// Whether a warning that the recipe does not waive fails a build, which then writes no model. It has no effect on
    /// `check` and `convert`.
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Adds a ROS package, or a folder that holds some, in which to look for a model's meshes.
    pub fn package_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.package_dirs.push(folder.into());
        self
    }

    /// Adds an argument for a xacro file.
    pub fn xacro_arg(mut self, name: &str, value: &str) -> Self {
        self.xacro_arguments.push(format!("{name}:={value}"));
        self
    }

    /// The default is `ASSETBUILD_CACHE_DIR`, or else `assetbuild` in the user's cache folder.
    pub fn cache_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache_dir: Some(folder.into()), ..self }
    }

    /// Shares geometry steps through an `http://`, `https://` or `s3://` URL. By default there is no remote cache,
    /// whatever `ASSETBUILD_REMOTE_CACHE` holds. Credentials come from the same variables as the command's.
    pub fn remote_cache(self, url: impl Into<String>) -> Self {
        Self { remote_cache: Some(SecretUrl(url.into())), ..self }
    }

    /// Whether only to download from the remote cache, and upload nothing.
    pub fn remote_read_only(self, is_remote_read_only: bool) -> Self {
        Self { is_remote_read_only, ..self }
    }

    /// The number of threads. The default, 0, uses every core. It never changes the output.
    pub fn jobs(self, threads: usize) -> Self {
        Self { jobs: threads, ..self }
    }

    /// Lets `observer` follow the work, and stop it.
    pub fn observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observed: Observed(Some(observer)), ..self }
    }

    pub(crate) fn inputs(&self, recipe: &Recipe) -> Result<Inputs, Error> {
        if recipe.path.is_dir() {
            let cause = format!("{} is a folder, and not a recipe or a model", recipe.path.display());
            return Err(Error::new(cause, "name each file in it by itself"));
        }
        if let Some(flag) = self.xacro_arguments.iter().find(|argument| argument.starts_with('-')) {
            return Err(Error::new(format!("`{flag}` is no argument of a xacro file"), "leave out the `-`"));
        }
        let mut cache = CacheSettings::local(self.cache_dir.clone());
        if let Some(SecretUrl(url)) = self.remote_cache.clone() {
            cache.remote =
                Some(RemoteSettings { url, is_read_only: self.is_remote_read_only, timeout: REMOTE_TIMEOUT });
        }
        let mut inputs = Inputs::new(vec![recipe.path.clone()], cache);
        inputs.variants = self.variants.clone();
        inputs.sampling = self.sampling.clone();
        inputs.model_reading.settings.packages = Packages::new(self.package_dirs.clone());
        inputs.model_reading.xacro_arguments = self.xacro_arguments.clone();
        if let Some(text) = &recipe.text {
            inputs.unsaved = Arc::new(BTreeMap::from([(recipe.path.clone(), text.clone().into_bytes())]));
        }
        Ok(inputs)
    }

    pub(crate) fn request(&self, recipe: &Recipe) -> Result<BuildRequest, Error> {
        let mut request = BuildRequest::new(self.inputs(recipe)?, self.out.clone().unwrap_or_else(|| "build".into()));
        request.denies_warnings = self.denies_warnings;
        for (format, written) in FORMATS {
            if self.formats.contains(&format) {
                request.formats.push(written);
            }
        }
        Ok(request)
    }
}
