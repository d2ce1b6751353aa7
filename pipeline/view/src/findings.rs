//! Diagnostics as the page lists them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path};

use assetbuild_model::{Code, Diagnostic, Severity};
use serde::Serialize;

use crate::Scene;

#[derive(Serialize)]
pub struct Finding {
    severity: Severity,
    code: Option<Code>,
    message: String,
    remedy: Option<String>,
    /// The file's name, the line and the column.
    place: Option<String>,
    links: BTreeSet<usize>,
}

impl Scene {
    pub fn set_findings(&mut self, diagnostics: &[Diagnostic], input: &Path) {
        self.findings = self.findings_of(diagnostics, input);
    }

    /// A page gets passed on, so paths lose the folder of `input`.
    pub fn findings_of(&self, diagnostics: &[Diagnostic], input: &Path) -> Vec<Finding> {
        let spellings = [input.canonicalize().ok(), std::path::absolute(input).ok()];
        let folders = spellings.iter().flatten().filter_map(|path| path.parent().filter(|it| it.parent().is_some()));
        let prefixes: Vec<String> = folders.map(|folder| format!("{}{MAIN_SEPARATOR}", folder.display())).collect();
        let relative = |text: &String| prefixes.iter().fold(text.clone(), |text, prefix| text.replace(prefix, ""));

        let by_name = self.links_by_name();
        let named = |name: &str| by_name.get(name).cloned().unwrap_or_default();
        let finding = |each: &Diagnostic| Finding {
            severity: each.severity,
            code: each.code,
            message: relative(&each.message),
            remedy: each.remedy.as_ref().map(relative),
            place: each.place.as_ref().map(|place| {
                format!("{}:{}:{}", place.file.file_name().unwrap_or_default().display(), place.line, place.column)
            }),
            // One about several things has their names between backticks.
            links: match each.link.as_deref().map(named) {
                Some(links) if !links.is_empty() => links,
                _ => each.message.split('`').skip(1).step_by(2).flat_map(named).collect(),
            },
        };
        let mut ordered: Vec<&Diagnostic> = diagnostics.iter().collect();
        ordered.sort_by_key(|each| each.severity);
        ordered.into_iter().map(finding).collect()
    }

    /// The links that each name stands for. A link's name wins over an object's, a joint's and a part's, in this order.
    fn links_by_name(&self) -> BTreeMap<&str, BTreeSet<usize>> {
        let links = || self.robot.links.iter().map(|link| link.name.as_str()).zip(0..);
        let kinds: [Vec<(&str, usize)>; 4] = [
            self.parts.iter().map(|part| (part.name.as_str(), part.link)).collect(),
            self.robot.joints.iter().map(|joint| (joint.name.as_str(), joint.child)).collect(),
            // In a scene, the name of each link starts with that of its object.
            links()
                .flat_map(|(name, link)| name.match_indices('/').map(move |(end, _)| (&name[..end], link)))
                .collect(),
            links().collect(),
        ];
        let mut by_name = BTreeMap::new();
        for kind in kinds {
            let mut own: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
            for (name, link) in kind {
                own.entry(name).or_default().insert(link);
            }
            by_name.extend(own);
        }
        by_name
    }
}
