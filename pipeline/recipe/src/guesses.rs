//! The comments by which a draft marks what it guessed.

use assetbuild_model::{Diagnostic, Place};

pub const MARK: &str = "GUESS:";

/// A warning, if the line has a comment that starts with the mark.
pub fn warning(line: Place) -> Option<Diagnostic> {
    let text = line.text.contains(MARK).then_some(&line.text)?;
    let (mut quote, mut before) = (None, ' ');
    let mut characters = text.char_indices();
    let start = loop {
        let (at, c) = characters.next()?;
        match (quote, c) {
            (None, '#') if before.is_whitespace() => break at,
            (None, '"' | '\'') if !before.is_alphanumeric() => quote = Some(c),
            (Some('"'), '\\') => _ = characters.next(),
            (Some(open), _) if open == c => quote = None,
            _ => {}
        }
        before = c;
    };
    let guess = text[start + 1..].trim().strip_prefix(MARK)?.trim();
    let place = Place { column: text[..start].chars().count() + 1, length: MARK.len() + 2, ..line.clone() };
    let remedy = "correct it if it is wrong, and delete the comment";
    Some(Diagnostic::doubt("guess", format!("a guess is not confirmed: {guess}"), remedy).at(&place))
}
