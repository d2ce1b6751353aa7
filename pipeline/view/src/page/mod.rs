//! One HTML file that holds the viewer and its model. `viewer.js` and `viewer.css` are built from `viewer/`.

mod model;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub use model::{Model, Standing};

const STYLE: &str = include_str!("viewer.css");
const SCRIPT: &str = include_str!("viewer.js");

/// With no `model`, the page asks the server that it came from, and keeps asking.
///
/// Names reach the page only within the model, as Base64, so none can be taken for markup.
pub fn page(model: Option<&[u8]>) -> String {
    let connections = if model.is_some() { "'none'" } else { "'self'" };
    let model = STANDARD.encode(model.unwrap_or_default());
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline';
  style-src 'unsafe-inline'; img-src data:; connect-src {connections}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>assetbuild</title>
<style>{STYLE}</style>
</head>
<body>
<noscript>This page needs JavaScript. Without a browser, use `assetbuild view --out model.png`.</noscript>
<script id="model" type="application/octet-stream">{model}</script>
<script>{SCRIPT}</script>
</body>
</html>
"#
    )
}
