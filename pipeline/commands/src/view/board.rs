//! What the server has to show: the latest model, and whether a build is running.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use assetbuild_digest::Digest;
use assetbuild_view::page::Model;
use serde::Serialize;
use tokio::sync::watch;

/// A page that has one of so many earlier models is sent only the surfaces that it lacks.
const MODELS_REMEMBERED: usize = 8;

pub struct Board {
    status: watch::Sender<Status>,
    models: Mutex<Models>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Status {
    /// It differs between the files that are viewed, so that a page can tell another from a change.
    subject: String,
    /// The entity tag of the latest model.
    model: Option<String>,
    /// While a build is running, its latest step in words, which may be none yet.
    building: Option<String>,
}

#[derive(Default)]
struct Models {
    latest: Option<Arc<Model>>,
    /// The tag and the blobs of each, with the latest last.
    recent: VecDeque<(String, BTreeSet<Digest>)>,
}

/// The latest model, for one page.
pub struct Latest {
    pub tag: String,
    model: Arc<Model>,
    known_blobs: BTreeSet<Digest>,
}

impl Latest {
    pub fn packed(&self) -> Vec<u8> {
        self.model.packed_without(&self.known_blobs)
    }
}

impl Status {
    pub fn tag(&self) -> String {
        entity_tag(Digest::of(format!("{self:?}").as_bytes()))
    }
}

fn entity_tag(digest: Digest) -> String {
    format!("\"{digest}\"")
}

impl Board {
    pub fn new(subject: Digest) -> Self {
        let status = Status { subject: subject.to_string(), model: None, building: Some(String::new()) };
        Self { status: watch::Sender::new(status), models: Mutex::default() }
    }

    pub fn statuses(&self) -> watch::Receiver<Status> {
        self.status.subscribe()
    }

    pub fn say_building(&self, step: Option<String>) {
        self.status.send_modify(|status| status.building = step);
    }

    pub fn publish(&self, model: Model) {
        let tag = entity_tag(model.digest());
        let mut models = self.models.lock().unwrap_or_else(PoisonError::into_inner);
        if models.recent.len() == MODELS_REMEMBERED {
            models.recent.pop_front();
        }
        models.recent.push_back((tag.clone(), model.blobs()));
        models.latest = Some(Arc::new(model));
        self.status.send_modify(|status| status.model = Some(tag));
    }

    pub fn latest_tag(&self) -> Option<String> {
        self.status.borrow().model.clone()
    }

    /// `known` is the tag of the model that the page has.
    pub fn latest(&self, known: &str) -> Option<Latest> {
        let models = self.models.lock().unwrap_or_else(PoisonError::into_inner);
        let known_blobs = models.recent.iter().find(|(tag, _)| tag == known).map(|(_, blobs)| blobs.clone());
        let (tag, _) = models.recent.back()?;
        Some(Latest { tag: tag.clone(), model: models.latest.clone()?, known_blobs: known_blobs.unwrap_or_default() })
    }
}
