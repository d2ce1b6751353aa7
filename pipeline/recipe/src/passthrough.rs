//! The user's own text for a format, checked only so far that it cannot break the file round it.

use assetbuild_model::{MjcfAttributes, Passthrough};

use crate::value::{Fields, Value};

/// From the `passthrough` key of a robot, a link or a joint.
pub fn read(owner: &Fields) -> Passthrough {
    let fields = owner
        .get("passthrough")
        .and_then(|value| value.fields("a passthrough", &["urdf", "mjcf", "usd", "mjcf_attributes"]));
    let Some(fields) = fields else { return Passthrough::default() };
    let text = |key: &str, check: fn(&str) -> Result<(), String>| {
        let checked = |value: Value| {
            let text = value.text()?;
            check(&text).map_or_else(
                |cause| value.fail(format!("this is not {cause}"), "correct it, as it goes into the file as it stands"),
                |()| Some(text.trim_end().to_owned()),
            )
        };
        fields.get(key).and_then(checked).unwrap_or_default()
    };
    Passthrough {
        urdf: text("urdf", |text| xml(text, " xmlns:drake='d'")),
        mjcf: text("mjcf", |text| xml(text, "")),
        usd: text("usd", usd),
        mjcf_attributes: mjcf_attributes(&fields),
    }
}

pub fn mjcf_attributes(fields: &Fields) -> MjcfAttributes {
    let attribute = |(name, value): (String, Value)| match name
        .chars()
        .all(|c| c.is_ascii_alphabetic() || c == '_' || (c.is_ascii_digit() && !name.starts_with(c)))
    {
        true => Some((name, value.one_or_more().into_iter().map(Value::name).collect::<Option<Vec<_>>>()?.join(" "))),
        false => value.key().fail(format!("`{name}` cannot be an attribute of MJCF"), "use letters, digits and `_`"),
    };
    fields.section("mjcf_attributes").into_iter().filter_map(attribute).collect()
}

fn xml(text: &str, namespaces: &str) -> Result<(), String> {
    let wrapped = format!("<passthrough{namespaces}>{text}</passthrough>");
    roxmltree::Document::parse(&wrapped).map(drop).map_err(|error| format!("well-formed XML: {error}"))
}

/// Its brackets and quotes must pair up.
fn usd(text: &str) -> Result<(), String> {
    let (mut open, mut quote, mut characters) = (Vec::new(), None, text.chars());
    while let Some(next) = characters.next() {
        match (quote, next) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(own), _) => quote = quote.filter(|_| next != own),
            (None, '"' | '\'' | '@') => quote = Some(next),
            (None, '#') => _ = characters.find(|&c| c == '\n'),
            (None, '(') => open.push(')'),
            (None, '[') => open.push(']'),
            (None, '{') => open.push('}'),
            (None, ')' | ']' | '}') if open.pop() != Some(next) => {
                return Err(format!("whole USD: a `{next}` closes nothing"));
            }
            _ => {}
        }
    }
    quote.or(open.pop()).map_or(Ok(()), |missing| Err(format!("whole USD: a `{missing}` is missing")))
}
