//! Where geometry comes from: a file or a primitive.

use std::path::Path;

use assetbuild_geometry::Vec3;
use assetbuild_meshes::{Format, SideFiles, unit_hint, utf8_if_utf16};

use crate::files::existing_file;
use crate::shapes;
use crate::units::{self, NUMBER};
use crate::value::{Fields, Value};
use crate::{Origin, Source};

/// The keys that say how to read a file.
pub const READING: [&str; 5] = ["unit", "scale", "up", "repair", "texture"];

/// The geometry that `source` or `shape` in `own` names, if it has either. `inherited` may say how to read the file.
pub fn origin(own: &Fields, inherited: &Fields) -> Option<Origin> {
    let Some(source) = own.get("source") else {
        let value = own.get("shape")?;
        own.forbid(&READING, "for a `shape`");
        return shapes::read(&value.fields("a shape", &shapes::KEYS)?).map(Origin::Shape);
    };
    own.forbid(&["shape"], "beside `source`");
    file(source, own, inherited).map(Origin::File)
}

/// The file that `source` names, with how to read it according to `own`, or else to `inherited`.
pub fn file(source: Value, own: &Fields, inherited: &Fields) -> Option<Source> {
    let all = own.clone().over(inherited);
    let file = Source {
        ignores_materials: false,
        unit: all.get("unit").and_then(unit),
        insists_on_unit: own.get("unit").is_some(),
        scale: all.get("scale").and_then(scale).unwrap_or(Vec3::ONE),
        repairs: all.get("repair").and_then(Value::flag).unwrap_or(true),
        texture: all.get("texture").and_then(existing_file),
        embedded: None,
        mesh: None,
        piece: None,
        up: all.get("up").and_then(|up| up.choice(&units::AXES)),
        place: Some(source.place()),
        path: existing_file(source)?,
    };
    if !all.mentions("unit") {
        report_missing_unit(source, &file.path);
    }
    Some(file)
}

fn unit(value: Value) -> Option<f64> {
    match units::length_unit(&value.text()?) {
        Ok(metres) => Some(metres),
        Err(cause) => value.fail(cause, units::LENGTH_UNITS),
    }
}

/// One factor for every axis, or one for each.
fn scale(value: Value) -> Option<Vec3> {
    if !value.is_list() {
        return value.positive(&NUMBER).map(Vec3::splat);
    }
    let factors = value.vector(&NUMBER)?;
    if factors.abs().min_element() > 0.0 {
        Some(factors)
    } else {
        value.expected("three factors, none of them zero", "[1, -1, 1]")
    }
}

/// Reports a file that states no unit, where the recipe gives none. This is done here and not on loading, so that it
/// comes with the recipe's other errors.
fn report_missing_unit(value: Value, path: &Path) {
    let format = path.extension().and_then(|extension| Format::from_extension(&extension.to_string_lossy()));
    let Some(format) = format.filter(|format| !format.has_unit()) else { return };
    let bytes = utf8_if_utf16(std::fs::read(path).unwrap_or_default());
    // A file that cannot be read has a worse fault, which loading explains.
    if let Ok(scene) = assetbuild_meshes::read(format, &bytes, &SideFiles::new()) {
        let (likely, sizes) = unit_hint(&scene);
        let message = format!("{} files carry no unit, and this part gives no `unit`", format.name());
        value.error(message, format!("add `unit: {likely}` if that is right: {sizes}"));
    }
}
