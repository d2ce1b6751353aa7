use std::path::PathBuf;

use assetbuild_model::{Diagnostic, counted};
use assetbuild_stages::CacheSettings;
use assetbuild_stages::adoption::Faults;
use assetbuild_stages::adoption::fix::{Afresh, fix};
use clap::Args;
use serde_json::json;

use crate::messages::Answer;
use crate::models::Models;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// A URDF
    file: PathBuf,
    /// Change the file itself [default: only show the diff]
    #[arg(long, visible_alias = "in-place")]
    write: bool,
    /// Write the result to another file
    #[arg(long, short, value_name = "FILE", conflicts_with = "write")]
    out: Option<PathBuf>,
    /// Also compute this link's centre and tensor from its geometry, keeping its mass; repeat it for several
    #[arg(long, value_name = "NAME")]
    link: Vec<String>,
    /// The same for every link that has a mass and geometry
    #[arg(long, conflicts_with = "link")]
    all: bool,
    #[command(flatten)]
    models: Models,
}

pub fn run(options: &Options) -> Result<Answer, Vec<Diagnostic>> {
    let afresh = if options.all { Afresh::All } else { Afresh::Named(&options.link) };
    let fixed =
        fix(&options.file, &options.models.adoption(Faults::Repair, CacheSettings::local(None).folder), &afresh)?;
    let (name, [before, after]) = (options.file.display().to_string(), &fixed.texts);
    let diff = similar::TextDiff::from_lines(before, after).unified_diff().header(&name, &name).to_string();
    let target = options.out.as_ref().or(Some(&options.file).filter(|_| options.write && before != after));
    if let Some(target) = target {
        // Through any link, and with the permissions that it had.
        let real = target.canonicalize().unwrap_or(target.clone());
        let permissions = real.metadata().map(|file| file.permissions());
        super::write(&real, &fixed.bytes).map_err(|error| vec![error])?;
        permissions.into_iter().for_each(|permissions| _ = std::fs::set_permissions(&real, permissions));
    }
    let links = counted(fixed.reports.len(), "link");
    match target {
        Some(target) => anstream::eprintln!("Wrote {}, with new inertials for {links}", target.display()),
        None if before == after => anstream::eprintln!("No inertial needs mending"),
        None => anstream::eprintln!("Nothing is written; --write changes {links} in the file"),
    }
    let changed: Vec<_> = fixed.reports.iter().map(|each| &each.link).collect();
    let json = json!({"links": changed, "diff": diff, "path": target.map(|path| path.to_string_lossy())});
    Ok(Answer { text: diff, json, diagnostics: fixed.reports })
}
