//! One request, within its limits of time, size, retries and redirects. Nothing that a server says is passed on.

use std::io::{ErrorKind, Read};
use std::time::{Duration, Instant};

use ureq::http::{Method, Request, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use ureq::{Agent, Error, Proxy};

use super::endpoint::{Credentials, Endpoint, Variables};
use super::{Fault, MOST_BYTES, TRANSFERS};

/// Before the second and the third try.
const PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(400)];
const MOST_REDIRECTS: usize = 4;
/// Beyond the time-out, a transfer has a second for each so many bytes.
const SLOWEST_RATE: f64 = 100e3;
/// A server may take so many time-outs to store an upload. SeaweedFS takes 15 s over its first.
const PATIENCE_WITH_STORING: u32 = 3;

pub struct Client {
    pub endpoint: Endpoint,
    agent: Agent,
    timeout: Duration,
}

struct Reply {
    status: u16,
    location: Option<String>,
    body: Vec<u8>,
}

fn roots(bundle: Option<String>) -> Result<RootCerts, Fault> {
    let Some(path) = bundle else { return Ok(RootCerts::PlatformVerifier) };
    let pem = std::fs::read(path).map_err(|_| Fault::new("its certificates cannot be read", "check AWS_CA_BUNDLE"))?;
    let items = ureq::tls::parse_pem(&pem).flatten();
    Ok(items.filter_map(|item| if let PemItem::Certificate(found) = item { Some(found) } else { None }).into())
}

impl Client {
    pub fn new(url: &str, timeout: Duration, variable: Variables) -> Result<Self, Fault> {
        let endpoint = Endpoint::new(url, variable)?;
        let uses_bundle = url.starts_with("s3:") && endpoint.origin.starts_with("https:");
        let tls = TlsConfig::builder().root_certs(roots(variable("AWS_CA_BUNDLE").filter(|_| uses_bundle))?);
        let is_local = |uri: Uri| matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections_per_host(TRANSFERS)
            .user_agent(concat!("assetbuild/", env!("CARGO_PKG_VERSION")))
            .proxy(Proxy::try_from_env().filter(|_| !endpoint.origin.parse().is_ok_and(is_local)))
            .tls_config(tls.build())
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_recv_response(Some(timeout))
            .timeout_per_read(Some(timeout))
            .timeout_per_write(Some(timeout));
        Ok(Self { endpoint, agent: config.build().new_agent(), timeout })
    }

    /// The body of the reply, or `None` if there is no such object.
    pub fn send(&self, method: Method, name: &str, body: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        let Endpoint { origin, folder, query, .. } = &self.endpoint;
        let (mut url, mut pauses, mut redirects) = (format!("{origin}{folder}{name}{query}"), PAUSES.iter(), 0);
        loop {
            let (fault, may_pass) = match self.exchange(&method, &url, body) {
                Ok(Reply { status: 200..=299, body, .. }) => return Ok(Some(body)),
                Ok(Reply { status: 404 | 410, .. }) if method != Method::PUT => return Ok(None),
                Ok(Reply { status: 301 | 302 | 307 | 308, location: Some(to), .. }) if redirects < MOST_REDIRECTS => {
                    let elsewhere = || Fault::new("it redirects to another host", "name that host in the URL");
                    (url, redirects) = (self.endpoint.within(&to).ok_or_else(elsewhere)?, redirects + 1);
                    continue;
                }
                Ok(reply) => (self.refusal(&method, &reply), matches!(reply.status, 408 | 429 | 500 | 502..=504)),
                Err(error) => self.failure(error),
            };
            std::thread::sleep(*pauses.next().filter(|_| may_pass).ok_or(fault)?);
        }
    }

    fn allowance(&self, bytes: usize) -> Duration {
        self.timeout + Duration::from_secs_f64(bytes as f64 / SLOWEST_RATE)
    }

    fn exchange(&self, method: &Method, url: &str, body: &[u8]) -> Result<Reply, Error> {
        let uri: Uri = url.parse().map_err(ureq::http::Error::from)?;
        let headers = self.endpoint.headers(method, &uri, body).into_iter();
        let request =
            headers.fold(Request::builder().method(method).uri(uri), |all, (name, value)| all.header(name, value));
        let mut response = if method == Method::PUT {
            let request = request.header("content-type", "application/octet-stream").body(body)?;
            let limited = self.agent.configure_request(request).timeout_send_body(Some(self.allowance(body.len())));
            let storing = Some(self.timeout * PATIENCE_WITH_STORING);
            self.agent.run(limited.timeout_recv_response(storing).timeout_per_read(storing).build())?
        } else {
            self.agent.run(request.body(())?)?
        };
        let location = response.headers().get("location").and_then(|value| Some(value.to_str().ok()?.to_owned()));
        let (mut reply, start) =
            (Reply { status: response.status().as_u16(), location, body: Vec::new() }, Instant::now());
        let (mut reader, mut chunk) = (response.body_mut().as_reader(), vec![0; 1 << 16]);
        loop {
            match reader.read(&mut chunk)? {
                0 => return Ok(reply),
                _ if reply.body.len() > MOST_BYTES => return Err(Error::BodyExceedsLimit(MOST_BYTES as u64)),
                _ if start.elapsed() > self.allowance(reply.body.len()) => {
                    return Err(Error::Io(ErrorKind::TimedOut.into()));
                }
                length => reply.body.extend(&chunk[..length]),
            }
        }
    }

    fn refusal(&self, method: &Method, reply: &Reply) -> Fault {
        let is_s3 = matches!(self.endpoint.credentials, Credentials::S3(_));
        let remedy = match reply.status {
            401 | 403 | 405 if method == Method::PUT => "give credentials that may write, or add --remote-read-only",
            301 | 400 if is_s3 => "check AWS_REGION and AWS_SESSION_TOKEN",
            401 | 403 if is_s3 => "check the key and the clock, and allow s3:GetObject and s3:ListBucket",
            401 | 403 => "check the credentials in the environment",
            404 | 409 => "check that the URL names a folder or bucket that exists",
            413 => "let the server take larger uploads",
            507 => "free some space on the server",
            _ => "check the server and the URL",
        };
        Fault::new(format!("it answers {method} with status {}", reply.status), remedy)
    }

    /// And whether another try may help. After a time-out it would only make the build wait again.
    fn failure(&self, error: Error) -> (Fault, bool) {
        let slow = || Fault::new("it is too slow", format!("--remote-timeout is {} s", self.timeout.as_secs_f64()));
        let is_tls = |error: &std::io::Error| error.get_ref().is_some_and(|inner| inner.is::<rustls::Error>());
        let untrusted =
            || Fault::new("TLS fails", "check the URL, and trust the server's certificate with SSL_CERT_FILE");
        let check = "check the server and the URL";
        match error {
            Error::Timeout(_) => (slow(), false),
            Error::Io(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => (slow(), false),
            Error::Io(error) if is_tls(&error) => (untrusted(), false),
            Error::Rustls(_) | Error::Tls(_) => (untrusted(), false),
            Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
                (Fault::new("its reply is cut short", check), true)
            }
            Error::Io(_) | Error::ConnectionFailed | Error::HostNotFound => {
                (Fault::new("the connection fails", check), true)
            }
            _ => (Fault::new("its reply makes no sense", check), false),
        }
    }
}
