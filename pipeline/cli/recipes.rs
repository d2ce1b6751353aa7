//! The options of the commands that read recipes.

use std::path::PathBuf;
use std::time::Duration;

use assetbuild_build::CacheSettings;
use assetbuild_cache::RemoteSettings;
use assetbuild_commands::Inputs;
use assetbuild_recipe::scene::Sampling;
use assetbuild_recipe::units;
use clap::Args;
use clap::builder::FalseyValueParser;

use crate::arguments::quantity;

#[derive(Args)]
#[group(skip)]
pub struct Recipes {
    /// Recipes, or folders of them [default: assetbuild.yaml, or else recipes/]
    #[arg(value_name = "RECIPE")]
    pub paths: Vec<PathBuf>,
    /// Apply one of the recipe's `variants`; repeat it for several, in order
    #[arg(long, value_name = "NAME")]
    pub variant: Vec<String>,
    /// What a scene's distributions are drawn with
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=Sampling::LARGEST_SEED), help_heading = "Scenes")]
    pub seed: u64,
    /// Apply one of a scene's `splits`, whose draws are independent of the others'
    #[arg(long, value_name = "NAME", help_heading = "Scenes")]
    pub split: Option<String>,
    /// [default: ASSETBUILD_CACHE_DIR, or else assetbuild in the user's cache folder]
    #[arg(long, value_name = "DIR", help_heading = "Cache")]
    cache_dir: Option<PathBuf>,
    /// Share geometry steps through http://, https:// or s3://. Credentials come from ASSETBUILD_REMOTE_TOKEN,
    /// ASSETBUILD_REMOTE_USER and ASSETBUILD_REMOTE_PASSWORD, or the AWS variables
    #[arg(long, value_name = "URL", env = "ASSETBUILD_REMOTE_CACHE", hide_env_values = true, help_heading = "Cache")]
    remote_cache: Option<String>,
    /// Download from the remote cache, and upload nothing
    #[arg(long, env = "ASSETBUILD_REMOTE_READ_ONLY", value_parser = FalseyValueParser::new(), help_heading = "Cache")]
    remote_read_only: bool,
    /// Go on without a remote cache that is silent for so long
    #[arg(
        long,
        value_name = "TIME",
        default_value = "10s",
        value_parser = quantity(&units::TIME, "from 0.1 s to an hour", |time| (0.1..=3600.0).contains(&time)),
        help_heading = "Cache",
    )]
    remote_timeout: f64,
}

impl Recipes {
    pub fn inputs(&self) -> Inputs {
        let mut cache = CacheSettings::local(self.cache_dir.clone());
        if let Some(url) = self.remote_cache.clone().filter(|url| !url.is_empty()) {
            let timeout = Duration::from_secs_f64(self.remote_timeout);
            cache.remote = Some(RemoteSettings { url, is_read_only: self.remote_read_only, timeout });
        }
        Inputs {
            variants: self.variant.clone(),
            sampling: Sampling { seed: self.seed, split: self.split.clone() },
            ..Inputs::new(self.paths.clone(), cache)
        }
    }
}
