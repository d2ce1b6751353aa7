use std::path::PathBuf;

use assetbuild_cache::{Contents, Tally};
use assetbuild_model::{Diagnostic, counted, significant};
use assetbuild_stages::CacheSettings;
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use crate::messages::Answer;
use crate::table::table;

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
    /// [default: ASSETBUILD_CACHE_DIR, or else assetbuild in the user's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
}

#[derive(Subcommand, Clone, Copy)]
enum Action {
    /// Show where the cache is and what it holds
    Info,
    /// Check every file against its digest
    Verify {
        /// Delete those that are damaged
        #[arg(long)]
        remove: bool,
    },
    /// Shrink the cache, dropping what was used longest ago
    Gc {
        /// In bytes, or as in 500MB or 2GiB
        #[arg(long, value_name = "SIZE", value_parser = size)]
        max_size: u64,
    },
    /// Delete every stored step
    Clean,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let (prefix, base) = unit.strip_suffix('i').map_or((unit, 1000u64), |prefix| (prefix, 1024));
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix);
    let number = number.trim().parse().ok().filter(|&number: &f64| number >= 0.0);
    let bytes = number.zip(power).map(|(number, power)| (number * base.pow(power as u32) as f64) as u64);
    bytes.ok_or("write a size such as 500MB or 2GiB")
}

fn in_size_units(bytes: u64) -> String {
    let power = (bytes.max(1).ilog10() / 3).min(4);
    format!(
        "{} {}",
        significant(bytes as f64 / 1000u64.pow(power) as f64, 3),
        ["B", "kB", "MB", "GB", "TB"][power as usize]
    )
}

fn described(tally: Tally) -> String {
    format!("{} in {}", in_size_units(tally.bytes), counted(tally.files, "file"))
}

pub fn run(options: &Options) -> Result<Answer, Diagnostic> {
    let folder = CacheSettings::local(options.cache_dir.clone()).folder;
    let deletes = !matches!(options.action, Action::Info | Action::Verify { remove: false });
    let contents = Contents::open(&folder, deletes, || anstream::eprintln!("Waiting for running builds to end"))
        .map_err(|error| Diagnostic::io("open the cache in", &folder, &error))?;
    let (mut json, mut diagnostics) = (json!({"path": folder.to_string_lossy()}), Vec::new());
    let (mut text, doomed) = match options.action {
        Action::Info => {
            let steps = contents.by_step();
            let entry =
                |(stage, tally): (&String, &Tally)| json!({"stage": stage, "count": tally.files, "bytes": tally.bytes});
            json["steps"] = steps.iter().map(entry).collect();
            let rows =
                steps.iter().map(|(stage, tally)| [stage.clone(), tally.files.to_string(), in_size_units(tally.bytes)]);
            (if steps.is_empty() { String::new() } else { table(["step", "stored", "size"], rows) }, Vec::new())
        }
        Action::Verify { remove } => {
            let damaged = contents.damaged();
            json["damaged"] = damaged.iter().map(|entry| entry.path.to_string_lossy()).collect::<Value>();
            if !damaged.is_empty() && !remove {
                let message = format!("the cache has {}", counted(damaged.len(), "damaged file"));
                diagnostics.push(Diagnostic::error(message, "builds pass over them; delete them with --remove"));
            }
            let list: String = damaged.iter().map(|entry| format!("damaged: {}\n", entry.path.display())).collect();
            (if damaged.is_empty() { "No file is damaged.\n".to_owned() } else { list }, damaged)
        }
        Action::Gc { max_size } => (String::new(), contents.beyond(max_size)),
        Action::Clean => (String::new(), contents.beyond(0)),
    };
    let mut left = contents.total();
    if deletes {
        let removed = contents.remove(&doomed).map_err(|error| Diagnostic::io("delete from", &folder, &error))?;
        left = Tally { files: left.files - removed.files, bytes: left.bytes - removed.bytes };
        (json["removed_files"], json["removed_bytes"]) = (removed.files.into(), removed.bytes.into());
        text += &format!("Removed {}.\n", described(removed));
    }
    (json["files"], json["bytes"]) = (left.files.into(), left.bytes.into());
    Ok(Answer { text: format!("{text}{} holds {}.\n", folder.display(), described(left)), json, diagnostics })
}
