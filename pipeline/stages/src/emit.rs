//! The files of a model, with its manifest.

use std::collections::BTreeMap;

use assetbuild_cache::Digest;
use assetbuild_model::{Assets, Pair};
use serde_json::json;

use crate::assemble::Assembled;
use crate::runner::Product;

pub(crate) const MANIFEST: &str = "manifest.json";
const MANIFEST_VERSION: u32 = 1;

/// What a model was built from.
#[derive(serde::Serialize)]
pub(crate) struct Provenance {
    /// Of the resolved recipe, every source and the steps' versions. It is the same on every platform.
    pub inputs: Digest,
    /// By part and by stage, the digest of the file.
    pub sources: BTreeMap<String, BTreeMap<&'static str, Digest>>,
}

/// The manifest comes last.
pub(crate) fn emit(Assembled { robot, report }: &Assembled, assets: &Assets, provenance: &Provenance) -> Product {
    let written = assetbuild_formats::write(robot, assets);
    let pair = |pair: &Pair| {
        let (depth, pose) =
            (pair.touch.map(|touch| (touch.depth * 1e9).round() / 1e9), pair.touch.and_then(|touch| touch.pose));
        let (links, pose) = (pair.links.map(|link| &robot.links[link].name), pose.map(|pose| &robot.poses[pose].name));
        json!({"links": links, "reason": pair.exclusion, "depth": depth, "pose": pose})
    };
    let pairs = |excluded: bool| {
        robot.pairs.iter().filter(|pair| pair.exclusion.is_some() == excluded).map(pair).collect::<Vec<_>>()
    };
    let mut manifest = json!({
        "generator": "assetbuild",
        "manifest_version": MANIFEST_VERSION,
        "name": robot.name,
        "inputs": provenance.inputs,
        "base": robot.base,
        "mass": report.mass,
        "links": report.links,
        "parts": report.parts,
        "exclusions": pairs(true),
        "kept_pairs": pairs(false),
        "losses": written.losses,
        "sources": provenance.sources,
        "files": written.files.iter().map(|(path, bytes)| (path, Digest::of(bytes))).collect::<BTreeMap<_, _>>(),
    });
    round(&mut manifest);
    let mut outputs: Vec<(String, Vec<u8>)> = written.files.into_iter().collect();
    outputs.push((MANIFEST.to_owned(), format!("{manifest:#}\n").into_bytes()));
    Product { outputs, warnings: Vec::new() }
}

/// To the ten digits that the model files have.
fn round(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::Array(items) => items.iter_mut().for_each(round),
        serde_json::Value::Object(entries) => entries.values_mut().for_each(round),
        number if number.is_f64() => {
            *number =
                json!(number.as_f64().and_then(|number| assetbuild_model::significant(number, 10).parse::<f64>().ok()));
        }
        _ => {}
    }
}
