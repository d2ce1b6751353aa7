//! A part's `visual`.

use assetbuild_model::MeshFormat;

use crate::parts::{layered, origin_within};
use crate::units::LENGTH;
use crate::value::{Fields, Value};
use crate::{Origin, Visual, VisualSettings};

const KEYS: [&str; 8] = ["method", "tolerance", "format", "source", "shape", "unit", "scale", "up"];

pub fn read<'a>(
    own: Option<Value<'a>>,
    default: Option<Value<'a>>,
    part: &Fields<'a>,
    origin: Option<&Origin>,
) -> Option<Visual> {
    let (is_drawn, own, all) = layered([own, default], (&[("decimate", true), ("none", false)], true), &KEYS)?;
    if !is_drawn {
        own?.forbid(&KEYS[1..], "where the method is `none`");
        return None;
    }
    let get = |key: &str| all.as_ref()?.get(key);
    let settings = VisualSettings { tolerance: get("tolerance").and_then(|tolerance| tolerance.non_negative(&LENGTH)) };
    let format = get("format")
        .and_then(|format| format.choice(&MeshFormat::ALL.map(|format| (format.extension(), format))))
        .unwrap_or_default();
    Some(Visual { origin: origin_within(all.as_ref(), part, origin)?, settings, format })
}
