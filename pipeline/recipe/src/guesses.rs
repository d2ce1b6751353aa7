//! The comments by which a draft marks what it guessed.

use std::path::PathBuf;
use std::sync::Arc;

use assetbuild_model::{Code, Diagnostic, Place, counted, listed};

pub const MARK: &str = "GUESS:";
/// It follows the mark of a guess that is as likely wrong as right.
pub const DOUBT: &str = "(doubtful)";
const MOST_LISTED: usize = 30;

/// One warning for all the marks in a file, if it has any.
pub(crate) fn warning(file: &Arc<PathBuf>, lines: &[Arc<str>]) -> Option<Diagnostic> {
    let mut first_place = None;
    let mut guesses = Vec::new();
    for (line, text) in (1..).zip(lines).filter(|(_, text)| text.contains(MARK)) {
        let Some((start, guess)) = mark_in(text) else { continue };
        guesses.push(format!("line {line}: {guess}"));
        if first_place.is_none() {
            let column = text[..start].chars().count() + 1;
            first_place =
                Some(Place { file: file.clone(), line, column, length: 1, text: text.clone(), ..Place::default() });
        }
    }
    guesses.sort_by_key(|guess| !guess.contains(DOUBT));
    let message =
        format!("the draft has {} of a guess:{}", counted(guesses.len(), "mark"), listed(&guesses, MOST_LISTED));
    Some(Diagnostic::doubt(Code::Guess, message, "check each, correct it, and delete its comment").at(&first_place?))
}

/// If a line has a mark: the offset of its comment, and the words after the mark.
pub fn mark_in(line: &str) -> Option<(usize, &str)> {
    let start = comment_start(line)?;
    Some((start, line[start + 1..].trim().strip_prefix(MARK)?.trim()))
}

/// The offset of the `#` that starts a line's comment. One within quotes or within a word starts none.
pub fn comment_start(line: &str) -> Option<usize> {
    let mut open_quote = None;
    let mut previous = ' ';
    let mut characters = line.char_indices();
    while let Some((offset, character)) = characters.next() {
        match (open_quote, character) {
            (None, '#') if previous.is_whitespace() => return Some(offset),
            (None, '"' | '\'') if !previous.is_alphanumeric() => open_quote = Some(character),
            (Some('"'), '\\') => {
                characters.next();
            }
            (Some(quote), _) if quote == character => open_quote = None,
            _ => {}
        }
        previous = character;
    }
    None
}
