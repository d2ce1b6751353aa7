//! What the server answers. `viewer/src/live.ts` and `viewer/src/editing/actions.ts` are the other side.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use serde::Serialize;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::TIME_TO_ASK;
use super::access::{Token, is_for_loopback, only};
use crate::view::studio::Studio;

/// The largest edit names every part of an assembly, with some six bytes for each.
const LONGEST_BODY: usize = 1 << 20;
/// A question for the status is answered after this time even if nothing has changed.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

type Reply = Response<Full<Bytes>>;

pub struct Site {
    pub page: Bytes,
    pub studio: Arc<Studio>,
    /// With none, no request can edit.
    pub token: Option<Token>,
}

impl Site {
    pub(super) async fn answer(&self, request: Request<Incoming>) -> Reply {
        if !is_for_loopback(request.headers()) {
            return plain(StatusCode::FORBIDDEN, "Open this page as 127.0.0.1 or localhost.");
        }
        let known = only(request.headers(), header::IF_NONE_MATCH).unwrap_or_default().to_owned();
        match (request.method(), request.uri().path(), &self.token) {
            (&Method::POST, "/edit", Some(token)) => self.edit(request, token).await,
            (&Method::GET, "/", _) => reply(StatusCode::OK, "text/html; charset=utf-8", self.page.clone()),
            (&Method::GET, "/status", _) => self.status(&known).await,
            (&Method::GET, "/model", _) => self.model(known).await,
            (&Method::GET, "/part", Some(_)) => self.part(request.uri().query().unwrap_or_default()).await,
            (&Method::GET, ..) => plain(StatusCode::NOT_FOUND, "Only the page at / and its model are served."),
            _ => with_header(plain(StatusCode::METHOD_NOT_ALLOWED, ""), header::ALLOW, "GET"),
        }
    }

    /// Waits until the status is another than the `known` one.
    async fn status(&self, known: &str) -> Reply {
        let mut updates = self.studio.board.statuses();
        _ = timeout(LONGEST_WAIT, updates.wait_for(|status| status.tag() != known)).await;
        let status = updates.borrow().clone();
        with_header(json(StatusCode::OK, &status), header::ETAG, &status.tag())
    }

    async fn model(&self, known: String) -> Reply {
        let Some(latest) = self.studio.board.latest(&known) else { return plain(StatusCode::NO_CONTENT, "") };
        let tag = latest.tag.clone();
        if tag == known {
            return plain(StatusCode::NOT_MODIFIED, "");
        }
        match spawn_blocking(move || latest.packed()).await {
            Ok(bytes) => {
                with_header(reply(StatusCode::OK, "application/octet-stream", bytes.into()), header::ETAG, &tag)
            }
            Err(error) => plain(StatusCode::INTERNAL_SERVER_ERROR, &error.to_string()),
        }
    }

    /// The query is a revision and the part's number, with a comma between them.
    async fn part(&self, query: &str) -> Reply {
        let studio = self.studio.clone();
        let query = query.to_owned();
        let find =
            move || query.split_once(',').and_then(|(revision, number)| studio.part(revision, number.parse().ok()?));
        match spawn_blocking(find).await {
            Ok(Some(bytes)) => reply(StatusCode::OK, "application/octet-stream", bytes.into()),
            _ => plain(StatusCode::NO_CONTENT, ""),
        }
    }

    async fn edit(&self, request: Request<Incoming>, token: &Token) -> Reply {
        if !token.admits(request.headers()) {
            return plain(StatusCode::FORBIDDEN, "To edit, open the whole address that assetbuild printed.");
        }
        let too_long = || plain(StatusCode::PAYLOAD_TOO_LARGE, "A request has at most 1 MiB.");
        if request.body().size_hint().lower() > LONGEST_BODY as u64 {
            return too_long();
        }
        let body = match timeout(TIME_TO_ASK, Limited::new(request.into_body(), LONGEST_BODY).collect()).await {
            Ok(Ok(body)) => body.to_bytes(),
            Ok(Err(error)) if error.is::<LengthLimitError>() => return too_long(),
            _ => return plain(StatusCode::REQUEST_TIMEOUT, "The request did not arrive whole."),
        };
        let request = match serde_json::from_slice(&body) {
            Ok(request) => request,
            Err(error) => return plain(StatusCode::BAD_REQUEST, &format!("This is no edit: {error}")),
        };
        let studio = self.studio.clone();
        match spawn_blocking(move || studio.edit(request)).await {
            Ok(outcome) => json(StatusCode::OK, &outcome),
            Err(error) => plain(StatusCode::INTERNAL_SERVER_ERROR, &error.to_string()),
        }
    }
}

fn reply(status: StatusCode, kind: &str, body: Bytes) -> Reply {
    let mut reply = Response::new(Full::new(body));
    *reply.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        reply = with_header(reply, name, value);
    }
    reply
}

fn with_header(mut reply: Reply, name: HeaderName, value: &str) -> Reply {
    reply.headers_mut().insert(name, HeaderValue::from_str(value).expect("our headers are ASCII"));
    reply
}

fn plain(status: StatusCode, text: &str) -> Reply {
    reply(status, "text/plain; charset=utf-8", text.to_owned().into())
}

fn json(status: StatusCode, value: &impl Serialize) -> Reply {
    reply(status, "application/json", serde_json::to_vec(value).expect("it is plain data").into())
}
