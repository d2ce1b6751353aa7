//! The one grammar of quantities, from `66 g` to `$length / 2 + 3 mm`.
//!
//! ```text
//! sum      = product { ("+" | "-") product }
//! product  = signed { ("*" | "/") signed }
//! signed   = { "-" } [ "+" ] chain
//! chain    = power { [ joiner ] power }         each later power starts with a word, or is a unit in brackets
//! power    = atom [ "^" [ "-" ] power ]
//! atom     = number | "$" name | "pi" | symbol | function "(" sum { "," sum } ")" | "(" sum ")"
//! symbol   = letters [ [ "^" ] [ "-" ] digit ]  as in mm, cm^3, cm3 and m-3
//! joiner   = "." | "-"                          after a unit, as in N.m and oz-in
//! ```
//!
//! A chain binds more tightly than `*` and `/`, so `10 mm / 2 s` is a speed. [`parser`] turns text into a [`tree`],
//! and [`evaluate`] works out its amount.

mod evaluate;
mod parser;
#[cfg(test)]
mod tests;
mod tree;

use crate::units::Amount;
use evaluate::Failure;
use parser::Hyphen;

/// The longest expression, in bytes. This also bounds its nesting.
const LONGEST: usize = 500;

/// Gives the amount of a parameter by its name, or else the cause of its having none.
pub type Lookup<'a> = dyn FnMut(&str) -> Result<Amount, String> + 'a;

/// Whether a character can be part of a parameter's name.
pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The amount that `text` comes to, in SI. The error is its cause.
///
/// A hyphen after a unit belongs to it in `2700 kg m-3` and `$torque oz-in`, and subtracts in `$width mm-3 mm`. It
/// subtracts only in arithmetic, and only where its two sides have the same dimension.
pub fn amount(text: &str, lookup: &mut Lookup) -> Result<Amount, String> {
    let text = in_plain_signs(text)?;
    let with_hyphens_in_units = parser::parse(&text, Hyphen::BelongsToUnit);
    if let Ok(expression) = &with_hyphens_in_units
        && let Some(measure) = expression.as_measure()
    {
        return Ok(evaluate::measure(&measure));
    }
    let outcome = match parser::parse(&text, Hyphen::Subtracts) {
        Ok(expression) => evaluate::arithmetic(&expression, lookup),
        Err(cause) => Err(Failure::HyphenMayBeInUnit(cause)),
    };
    match (outcome, with_hyphens_in_units) {
        (Ok(amount), _) => Ok(amount),
        (Err(Failure::HyphenMayBeInUnit(cause)), Ok(expression)) => {
            evaluate::arithmetic(&expression, lookup).map_err(|_| cause)
        }
        (Err(Failure::HyphenMayBeInUnit(cause) | Failure::Other(cause)), _) => Err(cause),
    }
}

/// The amount of a number with or without a unit. It is `None` for arithmetic, and for any other text.
pub fn figure(text: &str) -> Option<Amount> {
    let expression = parser::parse(&in_plain_signs(text).ok()?, Hyphen::BelongsToUnit).ok()?;
    Some(evaluate::measure(&expression.as_measure()?))
}

/// The text with the signs of the grammar in place of typographic ones.
fn in_plain_signs(text: &str) -> Result<String, String> {
    let text = text.trim().replace('−', "-").replace(['\u{A0}', '\u{202F}'], " ");
    if text.len() > LONGEST {
        return Err(format!("an expression has at most {LONGEST} bytes"));
    }
    Ok(text.replace("**", "^").replace('²', "^2").replace('³', "^3").replace(['·', '⋅'], "*"))
}
