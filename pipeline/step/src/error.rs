pub(crate) type Result<T> = std::result::Result<T, Fault>;

pub const USUAL_REMEDY: &str = "export the file again from the CAD program; if that does not help, export it as a mesh";

/// Why a file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Error {
    /// Starts with the record's `#id` and line, where there is one.
    pub cause: String,
    pub remedy: &'static str,
}

/// An error whose place is still a byte offset. Boxed, as every decoded number returns one of these or a value.
#[derive(Debug)]
pub(crate) struct Fault(Box<(Option<u32>, Error)>);

impl Fault {
    pub fn new(offset: Option<u32>, cause: impl Into<String>) -> Self {
        Self(Box::new((offset, Error { cause: cause.into(), remedy: USUAL_REMEDY })))
    }

    pub fn remedy(mut self, remedy: &'static str) -> Self {
        self.0.1.remedy = remedy;
        self
    }

    pub fn within(mut self, body: &str) -> Self {
        self.0.1.cause += &format!(", in the body \"{body}\"");
        self
    }

    pub fn locate(self, bytes: &[u8]) -> Error {
        let (offset, mut error) = *self.0;
        if let Some((before, record)) = offset.and_then(|offset| bytes.split_at_checked(offset as usize)) {
            let line = 1 + memchr::memchr_iter(b'\n', before).count();
            error.cause = match record.first() {
                Some(b'#') => format!("{} (line {line}) {}", crate::syntax::label(record), error.cause),
                _ => format!("line {line}: {}", error.cause),
            };
        }
        error
    }
}
