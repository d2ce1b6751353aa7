//! Where a remote cache is, and how to prove who we are. No error here quotes a URL or a credential.

use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::http::{HeaderValue, Method, Uri};

use super::Fault;
use super::s3::{self, Signer};

/// Reads an environment variable. An empty one counts as unset.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

pub enum Credentials {
    None,
    /// The value of `Authorization`.
    Header(String),
    S3(Signer),
}

pub struct Endpoint {
    /// Scheme, host and port.
    pub origin: String,
    /// With a slash at each end.
    pub folder: String,
    /// With its `?`. It may be a credential.
    pub query: String,
    pub credentials: Credentials,
}

/// A URL in parts: origin, user and password, folder, query.
pub fn split(url: &str) -> Result<(String, Option<&str>, String, &str), Fault> {
    let invalid =
        || Fault::new("its URL is not valid", "write http://HOST/PATH, https://HOST/PATH or s3://BUCKET/PATH");
    let (scheme, rest) = url.trim().split_once("://").ok_or_else(invalid)?;
    let (rest, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
    let origin = format!("{}://{host}", scheme.to_lowercase());
    let folder = path.split('/').filter(|name| !name.is_empty()).fold("/".to_owned(), |path, name| path + name + "/");
    let (folder, has_port) = (folder.replace(' ', "%20"), host.rsplit(']').next().is_some_and(|end| end.contains(':')));
    // A later `@` ends a password that holds a slash or a question mark, and the rest would be shown as the host.
    let is_sound = |uri: Uri| has_port == uri.port().is_some() && !path.contains('@') && !query.contains('@');
    let is_known = ["http", "https", "s3"].contains(&&scheme.to_lowercase()[..]) && !url.contains('#');
    match is_known && !host.is_empty() && format!("{origin}{folder}{query}").parse().is_ok_and(is_sound) {
        true => Ok((origin, user, folder, query)),
        false => Err(invalid()),
    }
}

impl Endpoint {
    pub fn new(url: &str, variable: Variables) -> Result<Self, Fault> {
        let (origin, in_url, folder, query) = split(url)?;
        if let Some(bucket) = origin.strip_prefix("s3://") {
            return s3::endpoint(bucket, &folder, variable);
        }
        let basic = |pair: &[u8]| format!("Basic {}", BASE64_STANDARD.encode(pair));
        let password = || variable("ASSETBUILD_REMOTE_PASSWORD").unwrap_or_default();
        let in_url = in_url.map(|user| if user.contains(':') { user.to_owned() } else { format!("{user}:") });
        let header = (variable("ASSETBUILD_REMOTE_TOKEN").map(|token| format!("Bearer {}", token.trim())))
            .or_else(|| Some(basic(format!("{}:{}", variable("ASSETBUILD_REMOTE_USER")?, password()).as_bytes())))
            .or_else(|| Some(basic(&percent_decode_str(&in_url?).collect::<Vec<u8>>())));
        if header.as_deref().is_some_and(|header| HeaderValue::from_str(header).is_err()) {
            return Err(Fault::new("its token holds a control character", "check ASSETBUILD_REMOTE_TOKEN"));
        }
        let credentials = header.map_or(Credentials::None, Credentials::Header);
        Ok(Self { origin, folder, query: query.to_owned(), credentials })
    }

    pub fn headers(&self, method: &Method, uri: &Uri, body: &[u8]) -> Vec<(&'static str, String)> {
        match &self.credentials {
            Credentials::None => Vec::new(),
            Credentials::Header(value) => vec![("authorization", value.clone())],
            Credentials::S3(signer) => signer.headers(method, uri, body, SystemTime::now()),
        }
    }

    /// Where a redirect leads, if that is the same scheme, host and port.
    pub fn within(&self, location: &str) -> Option<String> {
        let path = location.strip_prefix(&self.origin).unwrap_or(location);
        (path.starts_with('/') && !path.starts_with("//")).then(|| format!("{}{path}", self.origin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_with_a_bare_slash_is_not_taken_for_a_host() {
        for url in ["http://me:12/34@host/", "http://me:se?cret@host", "http://me:secret", "ftp://host", "host/path"] {
            assert!(split(url).is_err(), "{url}");
        }
        let parts = split("HTTPS://me:p@ss@[::1]:8/a b//c?sig=1").unwrap();
        assert_eq!(parts, ("https://[::1]:8".into(), Some("me:p@ss"), "/a%20b/c/".into(), "?sig=1"));
    }

    #[test]
    fn only_a_redirect_to_the_same_origin_is_followed() {
        let endpoint = Endpoint::new("https://cache:8/a", &|_| None).ok().unwrap();
        for location in ["/b", "https://cache:8/b"] {
            assert_eq!(endpoint.within(location).unwrap(), "https://cache:8/b");
        }
        for location in ["//other/b", "http://cache:8/b", "https://cache:80/b", "https://cache:8@other/b"] {
            assert_eq!(endpoint.within(location), None);
        }
    }
}
