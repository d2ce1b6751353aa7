//! A page that is served on this computer, and gets a new model after each build.

use std::sync::Arc;

use assetbuild_model::{Diagnostic, Progress};
use assetbuild_view::{View, page};
use serde::Serialize;

use super::server::{self, Site, Token};
use super::studio::Studio;
use super::{Subject, SubjectKind};
use crate::Answer;

pub struct LiveView {
    /// The page's address, with the token if it can edit.
    pub url: String,
    studio: Arc<Studio>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Look,
    /// The page may change the recipe and its includes.
    Edit,
}

#[derive(Serialize)]
pub struct Served {
    pub url: String,
}

impl LiveView {
    /// Starts the server, which shows nothing until [`Self::refresh`]. A `port` of 0 is any that is free.
    pub fn start(subject: Subject, look: View, port: u16, access: Access) -> Result<Self, Diagnostic> {
        let token = if access == Access::Edit { Some(token_for(&subject)?) } else { None };
        // A browser keeps what follows a `#` to itself, so it reaches no log.
        let fragment = token.as_ref().map(|Token(token)| format!("#token={token}")).unwrap_or_default();
        let studio = Arc::new(Studio::new(subject, look, token.is_some()));
        let address = server::start(port, Site { page: page::page(None).into(), studio: studio.clone(), token })?;
        Ok(Self { url: format!("http://{address}/{fragment}"), studio })
    }

    /// Builds the subject again, and gives the page the new scene or the errors.
    pub fn refresh(&self, progress: &dyn Progress) -> Answer<Served> {
        let outcome = self.studio.build(progress);
        Answer {
            result: Some(Served { url: self.url.clone() }),
            diagnostics: outcome.diagnostics,
            reads: outcome.reads,
        }
    }
}

fn token_for(subject: &Subject) -> Result<Token, Diagnostic> {
    let path = &subject.source.path;
    let remedy = match SubjectKind::of(path) {
        SubjectKind::Recipe => return Token::new(),
        SubjectKind::Model => "make one of it with `assetbuild import`, and edit that",
        SubjectKind::Geometry => "draft one with `assetbuild init`, and edit that",
    };
    Err(Diagnostic::error(format!("{} is no recipe, so the page has nothing to edit", path.display()), remedy))
}
