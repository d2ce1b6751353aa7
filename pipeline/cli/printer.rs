//! How a command's answer reaches a terminal or a program.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use assetbuild_commands::Answer;
use assetbuild_model::{Code, Diagnostic, Severity, has_errors};
use serde::Serialize;

use crate::flags::name_flags;

/// Each joint of a heap of links has an overlap of its own, so no more are shown. The JSON has them all.
const MOST_OVERLAPS_SHOWN: usize = 10;

#[derive(Clone, Copy)]
pub struct Printer {
    pub as_json: bool,
    /// Whether the warnings of one kind share two lines.
    pub is_brief: bool,
}

impl Printer {
    pub fn briefly(self) -> Self {
        Self { is_brief: true, ..self }
    }

    /// Prints the messages and then the result, as JSON or as `text` puts it. Returns the exit status.
    pub fn print<T: Serialize>(self, mut answer: Answer<T>, text: impl FnOnce(&T) -> String) -> ExitCode {
        name_flags(&mut answer.diagnostics);
        if self.is_brief {
            for line in crate::brief::warnings(&answer.diagnostics) {
                say(&printable(&line));
            }
        }
        let is_shown = |each: &&Diagnostic| each.is_error() || (each.severity == Severity::Warning && !self.is_brief);
        let mut overlaps = 0;
        for diagnostic in answer.diagnostics.iter().filter(is_shown) {
            if diagnostic.code == Some(Code::LinksOverlap) {
                overlaps += 1;
                if overlaps > MOST_OVERLAPS_SHOWN {
                    continue;
                }
            }
            say(&render(diagnostic));
        }
        if overlaps > MOST_OVERLAPS_SHOWN {
            let hidden = overlaps - MOST_OVERLAPS_SHOWN;
            say(&format!("warning: [{}] and {hidden} more like it; --json lists them all", Code::LinksOverlap));
        }
        let output = if self.as_json {
            serde_json::to_string_pretty(&answer).expect("an answer is plain data") + "\n"
        } else {
            printable(&answer.result.as_ref().map(text).unwrap_or_default())
        };
        if let Err(error) = std::io::stdout().write_all(output.as_bytes())
            && error.kind() != ErrorKind::BrokenPipe
        {
            say(&format!("error: cannot write the result: {error}"));
            return ExitCode::FAILURE;
        }
        if has_errors(&answer.diagnostics) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    /// Prints an error that left no result.
    pub fn fail(self, error: Diagnostic) -> ExitCode {
        self.print(Answer::<()>::failure(vec![error]), |()| String::new())
    }
}

/// Writes a line to standard error. With nowhere to report it, a failure to do so is passed over.
pub fn say(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// Replaces the codes that a terminal would obey, which names in a CAD file may hold.
fn printable(text: &str) -> String {
    let is_code = |character: char| character.is_control() && character != '\n' && character != '\t';
    text.split("\r\n").map(|line| line.replace(is_code, "\u{FFFD}")).collect::<Vec<_>>().join("\r\n")
}

fn render(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let code = diagnostic.code.map_or(String::new(), |code| format!("[{code}] "));
    let mut group = Group::with_title(level.primary_title(code + &printable(&diagnostic.message)));
    if let Some(place) = &diagnostic.place {
        // The renderer knows an empty line only by what follows it.
        let text = format!("{} ", place.text);
        let offset = |column: usize| text.char_indices().nth(column - 1).map_or(place.text.len(), |(offset, _)| offset);
        let span = offset(place.column)..offset(place.column + place.length);
        let snippet = Snippet::source(text).path(place.file.to_string_lossy()).line_start(place.line);
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        for via in place.chain() {
            group = group.element(Level::NOTE.message(printable(&format!("reached from {via}"))));
        }
    }
    if let Some(remedy) = &diagnostic.remedy {
        group = group.element(Level::HELP.message(printable(remedy)));
    }
    Renderer::styled().render(&[group])
}
