//! Why each step ran: the difference between its key and the one that it had in the recipe's last build.

use std::collections::BTreeMap;

use assetbuild_cache::{Cache, Change};
use serde_json::Value;

use crate::runner::{Stage, Status, Step};

const MOST_REASONS: usize = 10;
const LONGEST_VALUE: usize = 60;
/// Levels of a key that a recipe does not have.
const INNER_LEVELS: [&str; 6] = ["recipe", "robot", "fitting", "settings", "reading", "request"];

pub(crate) fn explain(steps: &mut [Step], earlier: Option<&[Step]>, cache: &Cache) {
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for step in earlier.unwrap_or_default() {
        keys.entry((step.stage, step.subject_kind, &step.subject[..])).or_default().push(step.key);
    }
    for step in steps.iter_mut().filter(|step| step.status == Status::Ran) {
        let only = |reason: &str| vec![reason.to_owned()];
        step.reasons = match keys.get(&(step.stage, step.subject_kind, &step.subject[..])) {
            None if earlier.is_none() => only("the cache holds no earlier build of this recipe"),
            None => only("the last build had no such step"),
            Some(keys) if keys.contains(&step.key) => only("its result was damaged or gone from the cache"),
            Some(keys) => {
                // A part with a source for each purpose has several loads.
                let since = |&key| Some(cache.record(step.key)?.key.changes_since(&cache.record(key)?.key));
                let fewest = keys.iter().filter_map(since).min_by_key(Vec::len);
                fewest.map_or_else(|| only("its inputs changed; the cache cannot say which"), |all| reasons(step, &all))
            }
        };
    }
}

fn reasons(step: &Step, changes: &[Change]) -> Vec<String> {
    let is_derived = |change: &&Change| change.path[0] == "masses" || change.path == ["provenance", "inputs"];
    let causes: Vec<&Change> = changes.iter().filter(|change| !is_derived(change)).collect();
    let mut reasons: Vec<String> = causes.into_iter().map(|change| reason(step, change)).collect();
    reasons.dedup();
    if reasons.is_empty() {
        reasons.push(if step.stage == Stage::Emit { "the recipe changed" } else { "a part's mass changed" }.into());
    } else if reasons.len() > MOST_REASONS {
        let rest = reasons.split_off(MOST_REASONS - 1);
        reasons.push(format!("{} more changes", rest.len()));
    }
    reasons
}

fn reason(step: &Step, Change { path, before, after }: &Change) -> String {
    let source = step.source.as_ref().map_or(String::new(), |path| path.display().to_string());
    match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["version"] => format!("this assetbuild has version {after} of the step, and not {before}"),
        ["file" | "format" | "is_step"] => format!("{source} changed"),
        ["side_files", name] => format!("{name}, which {source} names, changed"),
        ["geometry" | "source"] => format!("the geometry of {source} changed"),
        ["geometry", upstream] if before.is_null() => format!("the step {upstream} is new"),
        ["geometry", upstream] if after.is_null() => format!("the step {upstream} is gone"),
        ["geometry", upstream] => format!("the result of {upstream} changed"),
        ["surfaces", ..] => "the geometry or the placement of one of its parts changed".into(),
        ["robot"] => format!("the result of assemble {} changed", step.subject),
        ["provenance", "sources", part, ..] => format!("the source of the part {part} changed"),
        ["findings", ..] => "the findings changed".into(),
        _ => {
            let inner = path.iter().filter(|level| !INNER_LEVELS.contains(&&level[..])).cloned();
            let name = inner.collect::<Vec<_>>().join(".");
            match (before, after) {
                (Value::Null, Value::Object(_)) => format!("{name} is new"),
                (Value::Object(_), Value::Null) => format!("{name} is gone"),
                _ => format!("{name} went from {} to {}", shown(before), shown(after)),
            }
        }
    }
}

fn shown(value: &Value) -> String {
    let mut value = value.clone();
    crate::emit::round(&mut value);
    let text = if value.is_null() { "none".into() } else { value.to_string().replace('"', "") };
    text.char_indices().nth(LONGEST_VALUE).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
