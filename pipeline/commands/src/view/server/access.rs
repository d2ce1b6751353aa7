//! Who may read the page, and who may edit through it.

use assetbuild_digest::Digest;
use assetbuild_model::Diagnostic;
use hyper::HeaderMap;
use hyper::header::{AUTHORIZATION, HOST, HeaderName, ORIGIN};

/// The secret in the printed address. Other users of the computer can reach the port, and cannot read that address.
#[derive(Clone)]
pub struct Token(pub String);

impl Token {
    pub fn new() -> Result<Self, Diagnostic> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| {
            Diagnostic::error(format!("cannot get random bytes for a token: {error}"), "view it without editing")
        })?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// Whether a request has the token, and comes from the server's own page.
    pub(super) fn admits(&self, headers: &HeaderMap) -> bool {
        let offered = only(headers, AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        // The time that it takes to compare two digests tells nothing of the token.
        let has_token = offered.is_some_and(|offered| Digest::of(offered.as_bytes()) == Digest::of(self.0.as_bytes()));
        let origin = only(headers, ORIGIN).and_then(|origin| origin.strip_prefix("http://"));
        has_token && origin.is_some() && origin == only(headers, HOST)
    }
}

/// Another site can point a name of its own at loopback, and its pages would then be let in. Any port will do, as a
/// tunnel may lead here from another.
pub(super) fn is_for_loopback(headers: &HeaderMap) -> bool {
    let Some(host) = only(headers, HOST) else { return false };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}

/// The value of a header that is given just once.
pub(super) fn only(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    match Vec::from_iter(headers.get_all(name))[..] {
        [value] => value.to_str().ok(),
        _ => None,
    }
}
