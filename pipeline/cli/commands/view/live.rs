//! `--watch`: gives the server a new model after each build.

use std::cell::RefCell;

use assetbuild_cache::Digest;
use assetbuild_model::{Diagnostic, Link, Robot};
use assetbuild_stages::view::Extras;
use assetbuild_stages::{Outcome, guarded};
use assetbuild_view::{Scene, View, page};
use serde_json::json;

use super::input::Input;
use super::server::Server;
use crate::commands::build::watch;
use crate::messages::Answer;

/// It returns only if the server cannot start.
pub fn serve(input: &Input, view: &View, port: u16, as_json: bool) -> Result<Answer, Diagnostic> {
    let server = Server::start(port, page::page(None))?;
    let name = input.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let robot = Robot { links: vec![Link::empty(name.clone())], name, ..Robot::default() };
    // The last scene stays on show while its recipe is broken.
    let shown = RefCell::new(Scene { robot, ..Scene::default() });
    let build = || {
        let (built, mut outcome) = guarded(|| Ok(input.scene(Extras::ALL))).unwrap_or_else(|error| {
            let reads = vec![(input.path.clone(), Digest::of_file(&input.path).ok())];
            (None, Outcome { diagnostics: vec![error], reads, ..Outcome::default() })
        });
        let (mut scene, has_failed) = (shown.borrow_mut(), built.is_none());
        match built {
            Some(built) => *scene = built,
            None => scene.set_findings(&outcome.diagnostics, &input.path),
        }
        let positions = view.positions(&scene.robot).unwrap_or_else(|error| {
            outcome.diagnostics.extend((!has_failed).then_some(error));
            &scene.robot.rest
        });
        server.publish(page::model(&scene, view, positions, has_failed));
        vec![outcome]
    };
    watch::forever(std::slice::from_ref(&input.path), build, |outcomes| {
        let diagnostics = outcomes.into_iter().flat_map(|outcome| outcome.diagnostics).collect();
        let (text, json) = (format!("Showing it at {}\n", server.url), json!({"url": server.url}));
        _ = Answer { text, json, diagnostics }.deliver(as_json);
    })
}
