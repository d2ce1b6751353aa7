//! The options that `convert` and `decompose` have in common.

use assetbuild_geometry::collision::{Kinds, Method, Primitive};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Reads the name of one kind of primitive.
pub fn kind_parser() -> impl TypedValueParser<Value = Primitive> {
    let name_of = |kind: Primitive| Method::Primitive(kind).name();
    PossibleValuesParser::new(Primitive::ALL.map(name_of))
        .try_map(move |word| Primitive::ALL.into_iter().find(|&kind| name_of(kind) == word).ok_or("no such kind"))
}

/// The kinds that are listed, or all if none is.
pub fn kinds(listed: &[Primitive]) -> Kinds {
    if listed.is_empty() { Kinds::ALL } else { Kinds::of(listed) }
}

/// Ends the program as for any other wrong use of its options.
pub fn refuse(flag: &str, why: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{flag} has no meaning {why}\n")).exit()
}
