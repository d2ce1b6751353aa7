//! S3-compatible storage, with AWS Signature Version 4. Credentials come from the environment and nowhere else.

use std::time::SystemTime;

use aws_lc_rs::{digest, hmac};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use ureq::http::{Method, Uri};

use super::Fault;
use super::endpoint::{Credentials, Endpoint, Variables, split};

/// A signed path has everything else escaped, once.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

pub struct Signer {
    key_id: String,
    secret: String,
    session: Option<String>,
    region: String,
}

/// With no key, requests go unsigned, as a public bucket allows.
pub fn endpoint(bucket: &str, prefix: &str, variable: Variables) -> Result<Endpoint, Fault> {
    let variable = |name: &str| variable(name).map(|value| value.trim().to_owned());
    let region = variable("AWS_REGION").or_else(|| variable("AWS_DEFAULT_REGION")).unwrap_or("us-east-1".into());
    let url = match variable("AWS_ENDPOINT_URL_S3").or_else(|| variable("AWS_ENDPOINT_URL")) {
        Some(server) => format!("{server}/{bucket}"),
        // Amazon's certificate covers no bucket with a dot in its name.
        None if bucket.contains('.') => format!("https://s3.{region}.amazonaws.com/{bucket}"),
        None => format!("https://{bucket}.s3.{region}.amazonaws.com"),
    };
    let invalid = || Fault::new("its endpoint is not valid", "check AWS_ENDPOINT_URL and AWS_REGION");
    let (origin, _, folder, _) = split(&url).ok().filter(|parts| parts.0.starts_with("http")).ok_or_else(invalid)?;
    let credentials = match (variable("AWS_ACCESS_KEY_ID"), variable("AWS_SECRET_ACCESS_KEY")) {
        (Some(key_id), Some(secret)) => {
            Credentials::S3(Signer { key_id, secret, session: variable("AWS_SESSION_TOKEN"), region })
        }
        (None, None) => Credentials::None,
        _ => return Err(Fault::new("half a key is given", "set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")),
    };
    let prefix = percent_decode_str(&prefix[1..]).decode_utf8_lossy();
    let folder = format!("{folder}{}", utf8_percent_encode(&prefix, ESCAPED));
    Ok(Endpoint { origin, folder, query: String::new(), credentials })
}

fn hex(bytes: impl AsRef<[u8]>) -> String {
    bytes.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Signer {
    pub fn headers(&self, method: &Method, uri: &Uri, body: &[u8], now: SystemTime) -> Vec<(&'static str, String)> {
        let sha256 = |bytes: &[u8]| hex(digest::digest(&digest::SHA256, bytes));
        let (time, payload) =
            (humantime::format_rfc3339_seconds(now).to_string().replace(['-', ':'], ""), sha256(body));
        let host = uri.authority().map(ToString::to_string).unwrap_or_default();
        // In the order of their names.
        let mut headers = vec![("host", host), ("x-amz-content-sha256", payload.clone()), ("x-amz-date", time.clone())];
        headers.extend(self.session.clone().map(|token| ("x-amz-security-token", token)));
        let names = headers.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(";");
        let lines: String = headers.iter().map(|(name, value)| format!("{name}:{value}\n")).collect();
        let request = format!("{method}\n{}\n{}\n{lines}\n{names}\n{payload}", uri.path(), uri.query().unwrap_or(""));

        let scope = [&time[..8], &self.region, "s3", "aws4_request"];
        let text = format!("AWS4-HMAC-SHA256\n{time}\n{}\n{}", scope.join("/"), sha256(request.as_bytes()));
        let sign = |key: Vec<u8>, text: &str| {
            hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), text.as_bytes()).as_ref().to_vec()
        };
        let signature = hex(sign(scope.into_iter().fold(format!("AWS4{}", self.secret).into_bytes(), sign), &text));
        let credential = format!("{}/{}", self.key_id, scope.join("/"));
        let proof = format!("AWS4-HMAC-SHA256 Credential={credential}, SignedHeaders={names}, Signature={signature}");
        headers.push(("authorization", proof));
        headers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example of a bucket listing in Amazon's reference for the S3 API, with its well-known sample key.
    #[test]
    fn a_signature_matches_amazons_own() {
        let secret = "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY".into();
        let signer = Signer { key_id: "id".into(), secret, session: None, region: "us-east-1".into() };
        let uri = "https://examplebucket.s3.amazonaws.com/?max-keys=2&prefix=J".parse().unwrap();
        let headers =
            signer.headers(&Method::GET, &uri, &[], humantime::parse_rfc3339("2013-05-24T00:00:00Z").unwrap());
        assert!(headers[3].1.ends_with("=34b48302e7b5fa45bde8084f4b7868a86f0a534bc59db6670ed5711ef69dc6f7"));
    }

    #[test]
    fn a_bucket_is_a_host_at_amazon_and_a_folder_elsewhere() {
        let address = |url: &str, name: &str, value: &str| {
            let found = Endpoint::new(url, &|asked| (asked == name).then(|| value.to_owned())).ok().unwrap();
            found.origin + &found.folder
        };
        assert_eq!(address("s3://b/x+y", "AWS_REGION", "eu-west-1"), "https://b.s3.eu-west-1.amazonaws.com/x%2By/");
        assert_eq!(address("s3://a.b", "", ""), "https://s3.us-east-1.amazonaws.com/a.b/");
        assert_eq!(address("s3://b/x y/", "AWS_ENDPOINT_URL", "http://store:9/"), "http://store:9/b/x%20y/");
    }
}
