use std::path::{Path, PathBuf};

use assetbuild_model::{Diagnostic, Severity, counted, in_weight_units, significant};
use assetbuild_recipe::Reading;
use assetbuild_stages::adoption::Faults;
use assetbuild_stages::adoption::import::{Imported, import};
use assetbuild_stages::{CacheSettings, survey};
use clap::Args;
use serde_json::json;

use crate::arguments::RecipeOut;
use crate::messages::Answer;
use crate::models::Models;
use crate::table::table;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// A URDF, xacro, MJCF or USD file
    file: PathBuf,
    #[command(flatten)]
    out: RecipeOut,
    /// Mend what an engine would refuse, and say what was done
    #[arg(long)]
    repair: bool,
    /// Where parts explain a link's inertial, write their masses in its place
    #[arg(long)]
    part_masses: bool,
    #[command(flatten)]
    models: Models,
}

pub fn run(options: &Options) -> Result<Answer, Vec<Diagnostic>> {
    let path = options.out.path();
    let (folder, faults) =
        (path.parent().unwrap_or(Path::new("")), if options.repair { Faults::Repair } else { Faults::Refuse });
    let adoption = options.models.adoption(faults, CacheSettings::local(None).folder);
    let Imported { recipe, text, files, recovered, mut warnings } =
        import(&options.file, &adoption, folder, options.part_masses)?;

    let mut files: Vec<_> = files
        .into_iter()
        .map(|(name, bytes)| (folder.join(name), bytes))
        .chain([(path.clone(), text.into_bytes())])
        .collect();
    files.retain(|(path, bytes)| !std::fs::read(path).is_ok_and(|found| found == *bytes));
    files.iter().try_for_each(|(path, _)| super::refuse_existing(path)).map_err(|error| vec![error])?;
    files.iter().try_for_each(|(path, bytes)| super::write_new(path, bytes)).map_err(|error| vec![error])?;
    // A recipe is held to more than a model is.
    let reading = Reading {
        variants: &[],
        sampling: Default::default(),
        probes: false,
        reads: &Default::default(),
        surveyor: &|sources, _| survey::roughly(sources),
        modeller: &|path, _| adoption.read(path),
    };
    let errors = assetbuild_recipe::read(&path, &reading).err().into_iter().flatten().filter(Diagnostic::is_error);
    warnings.extend(
        errors.map(|error| Diagnostic { severity: Severity::Warning, ..error.about("mend this before building") }),
    );

    let omitted = recipe.robot.omissions.iter().filter(|each| each.kept_in.is_none());
    let mut omitted: Vec<String> =
        omitted.map(|each| format!("{} ({}): {}", each.feature, each.subject, each.effect)).collect();
    omitted.sort();
    omitted.dedup();
    let mut text: String = omitted.iter().map(|line| format!("{line}\n")).collect();
    let masses =
        || recovered.iter().flat_map(|found| &found.masses).map(|(&part, &mass)| (&recipe.parts[part].name, mass));
    if let Some(found) = &recovered {
        let offer = if options.part_masses { "The recipe has them" } else { "--part-masses writes them" };
        text += &table(["part", "recovered mass"], masses().map(|(name, mass)| [name.clone(), in_weight_units(mass)]));
        let (links, misfit) = (counted(found.links.len(), "link"), significant(100.0 * found.misfit, 2));
        text += &format!("These explain {links} to within {misfit}%. {offer} in place of the inertials.\n");
    }
    let masses: Vec<_> = masses().map(|(part, mass)| json!({"part": part, "mass": mass})).collect();
    let json = json!({"path": path.to_string_lossy(), "part_masses": masses, "omitted": omitted});
    Ok(Answer { text: format!("{text}Wrote {}\n", path.display()), json, diagnostics: warnings })
}
