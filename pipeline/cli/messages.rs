//! What a command has to say, and how that reaches a terminal or a program.

use std::io::Write;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use assetbuild_model::{Diagnostic, Place, Severity};
use serde_json::{Value, json};

pub struct Answer {
    /// For people, and for `--json`, which gets `warnings` and `errors` added.
    pub text: String,
    pub json: Value,
    pub diagnostics: Vec<Diagnostic>,
}

impl Answer {
    pub fn failure(diagnostics: Vec<Diagnostic>) -> Self {
        Self { text: String::new(), json: json!({}), diagnostics }
    }

    pub fn deliver(mut self, as_json: bool) -> ExitCode {
        // With nowhere to report it, a failure to write a message is passed over.
        self.diagnostics
            .iter()
            .filter(|each| each.severity != Severity::Waived)
            .for_each(|diagnostic| _ = writeln!(anstream::stderr(), "{}", render(diagnostic)));
        let of = |severity: Severity| {
            self.diagnostics.iter().filter(move |each| each.severity == severity).map(to_json).collect::<Vec<_>>()
        };
        let errors = of(Severity::Error);
        let status = if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        (self.json["warnings"], self.json["errors"]) = (of(Severity::Warning).into(), errors.into());
        let text = if as_json { format!("{:#}\n", self.json) } else { printable(&self.text) };
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                _ = writeln!(anstream::stderr(), "error: cannot write the result: {error}");
                ExitCode::FAILURE
            }
            _ => status,
        }
    }
}

/// Names in a CAD file may hold codes that a terminal would obey.
fn printable(text: &str) -> String {
    let lines =
        text.split("\r\n").map(|line| line.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}"));
    lines.collect::<Vec<_>>().join("\r\n")
}

pub fn to_json(diagnostic: &Diagnostic) -> Value {
    let place = diagnostic.place.as_deref();
    let spot = |at: &Place| json!({"file": at.file.to_string_lossy(), "line": at.line, "column": at.column});
    json!({
        "code": diagnostic.code,
        "link": diagnostic.link,
        "message": diagnostic.message,
        "remedy": diagnostic.remedy,
        "file": place.map(|place| place.file.to_string_lossy()),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
        "via": place.iter().flat_map(|place| place.chain()).map(spot).collect::<Vec<_>>(),
    })
}

fn render(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let code = diagnostic.code.map_or(String::new(), |code| format!("[{code}] "));
    let mut group = Group::with_title(level.primary_title(code + &printable(&diagnostic.message)));
    if let Some(place) = &diagnostic.place {
        // The renderer knows an empty line only by what follows it.
        let text = format!("{} ", place.text);
        let offset = |column: usize| text.char_indices().nth(column - 1).map_or(place.text.len(), |(offset, _)| offset);
        let span = offset(place.column)..offset(place.column + place.length);
        let snippet = Snippet::source(text).path(place.file.to_string_lossy()).line_start(place.line);
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        group =
            group.elements(place.chain().map(|place| Level::NOTE.message(printable(&format!("reached from {place}")))));
    }
    let group = group.elements(diagnostic.remedy.iter().map(|remedy| Level::HELP.message(printable(remedy))));
    Renderer::styled().render(&[group])
}
