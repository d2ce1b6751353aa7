use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use assetbuild_text::{Cause, without_bom};
use rustc_hash::FxHashMap;

use super::scan::{id, keyword, skip_blank, string_end};
use super::value::Record;
use crate::error::{Fault, Result};

const MISSING: u32 = 0;
const TWICE: u32 = 1;

/// The kinds of record that nothing refers to, so that reading has to start from them.
#[derive(Clone, Copy, PartialEq)]
pub enum Listed {
    /// Ties a representation to what it describes: a shape or a property.
    Definition,
    Occurrence,
    OccurrencePlacement,
    Relationship,
    Style,
    Representation,
    Solid,
    ExternalFile,
    /// Ties a document to products.
    DocumentReference,
    /// Gives a document its file name.
    DocumentName,
    /// Says that a document is a version of a product, whose definition lists the files.
    DocumentVersion,
    ProductWithDocuments,
    Invisibility,
}

impl Listed {
    fn of(kind: &[u8]) -> Option<Self> {
        Some(match kind {
            b"SHAPE_DEFINITION_REPRESENTATION" | b"PROPERTY_DEFINITION_REPRESENTATION" => Self::Definition,
            b"NEXT_ASSEMBLY_USAGE_OCCURRENCE" | b"ASSEMBLY_COMPONENT_USAGE" => Self::Occurrence,
            b"CONTEXT_DEPENDENT_SHAPE_REPRESENTATION" => Self::OccurrencePlacement,
            b"SHAPE_REPRESENTATION_RELATIONSHIP" | b"REPRESENTATION_RELATIONSHIP" => Self::Relationship,
            b"STYLED_ITEM" | b"OVER_RIDING_STYLED_ITEM" | b"CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM" => Self::Style,
            b"DOCUMENT_PRODUCT_EQUIVALENCE" => Self::DocumentVersion,
            b"INVISIBILITY" => Self::Invisibility,
            b"APPLIED_DOCUMENT_REFERENCE" => Self::DocumentReference,
            b"APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT" => Self::DocumentName,
            b"PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS" => Self::ProductWithDocuments,
            b"MANIFOLD_SOLID_BREP" | b"BREP_WITH_VOIDS" | b"FACETED_BREP" => Self::Solid,
            b"DOCUMENT_FILE" => Self::ExternalFile,
            _ if kind.ends_with(b"SHAPE_REPRESENTATION") => Self::Representation,
            _ => return None,
        })
    }
}

/// Where each record of a file starts.
pub struct File<'a> {
    pub(super) bytes: &'a [u8],
    /// By id, for the ids that are small enough beside the size of the file.
    dense: Vec<u32>,
    sparse: FxHashMap<u64, u32>,
    listed: Vec<(Listed, u32)>,
    /// The position of the words that end the file, if it has them.
    end: Option<usize>,
    /// Why each name read so far may be wrong, by the offset of its record.
    doubtful_names: Mutex<BTreeMap<u32, Cause>>,
}

/// The position after the words that open every STEP file.
pub fn after_magic(bytes: &[u8]) -> Option<usize> {
    let at = skip_blank(bytes, bytes.len() - without_bom(bytes).len());
    bytes[at..].starts_with(b"ISO-10303-21").then_some(at + 12)
}

impl<'a> File<'a> {
    pub fn index(bytes: &'a [u8]) -> Result<Self> {
        if u32::try_from(bytes.len()).is_err() {
            return Err(Fault::new(None, "the file is over 4 GiB").remedy("export its sub-assemblies one by one"));
        }
        let mut at = after_magic(bytes).ok_or_else(|| Fault::new(None, "it does not start with ISO-10303-21"))?;
        let mut file = Self {
            bytes,
            dense: Vec::new(),
            sparse: FxHashMap::default(),
            listed: Vec::new(),
            end: None,
            doubtful_names: Mutex::default(),
        };
        let (mut in_data, mut had_data) = (false, false);
        loop {
            let start = skip_blank(bytes, at);
            if let Some((id, length)) = id(&bytes[start..]) {
                at = file.add(id, start, start + length);
                (in_data, had_data) = (true, true);
            } else {
                match keyword(&bytes[start..]) {
                    b"END-ISO-10303-21" if !in_data => return Ok(Self { end: Some(start), ..file }),
                    b"ENDSEC" => in_data = false,
                    b"DATA" => (in_data, had_data) = (true, true),
                    _ if in_data => {
                        // Stray text has no `;` of its own, so it must not take the next record with it.
                        if let Some(record) = record_after_stray_text(bytes, start) {
                            at = record;
                            continue;
                        }
                    }
                    _ => {}
                }
                at = start;
            }
            match record_end(bytes, at) {
                Some(end) => at = end + 1,
                None if had_data && !in_data => return Ok(file),
                None => {
                    let lead = if bytes.get(start) == Some(&b'#') { "has no end: " } else { "" };
                    let cause = format!("{lead}the file is truncated");
                    return Err(Fault::new(Some(start as u32), cause).remedy("copy, download or export the file again"));
                }
            }
        }
    }

    /// Notes the record whose id ends at `at`, and returns the position after its keyword.
    fn add(&mut self, id: u64, start: usize, at: usize) -> usize {
        let bytes = self.bytes;
        let slot = if id < bytes.len() as u64 / 8 {
            self.dense.resize(self.dense.len().max(id as usize + 1), MISSING);
            &mut self.dense[id as usize]
        } else {
            self.sparse.entry(id).or_insert(MISSING)
        };
        *slot = if *slot == MISSING { start as u32 } else { TWICE };
        let mut at = skip_blank(bytes, (skip_blank(bytes, at) + 1).min(bytes.len()));
        if bytes.get(at) == Some(&b'(') {
            at = skip_blank(bytes, at + 1);
        }
        let kind = keyword(&bytes[at..]);
        self.listed.extend(Listed::of(kind).map(|listed| (listed, start as u32)));
        at + kind.len()
    }

    /// The record with this id, or else what is wrong with it.
    pub(super) fn find(&'a self, id: u64) -> std::result::Result<Record<'a>, &'static str> {
        let dense = usize::try_from(id).ok().and_then(|id| self.dense.get(id));
        match dense.or_else(|| self.sparse.get(&id)).copied().unwrap_or(MISSING) {
            MISSING => Err("is not in the file"),
            TWICE => Err("is defined twice"),
            start => Ok(Record::at(self, start)),
        }
    }

    pub(super) fn note_doubtful_name(&self, record: u32, cause: Cause) {
        self.doubtful_names.lock().unwrap_or_else(PoisonError::into_inner).entry(record).or_insert(cause);
    }

    /// A warning about the file's first doubtful name, among those that were read.
    pub fn doubtful_name_warning(&self) -> Option<String> {
        let names = self.doubtful_names.lock().unwrap_or_else(PoisonError::into_inner);
        let (&record, cause) = names.first_key_value()?;
        let located = Fault::new(Some(record), format!("has a doubtful name: {cause}")).locate(self.bytes);
        Some(format!("{}; {}", located.cause, cause.remedy()))
    }

    /// A warning if records follow the end of the file. Padding and signatures may follow it, and hold none.
    pub fn unread_records_warning(&self) -> Option<String> {
        let end = self.end?;
        let rest = &self.bytes[end..];
        memchr::memchr_iter(b'#', rest).find(|&at| starts_record(&rest[at..]))?;
        let cause = "the file ends here, and the records after it are not read; save joined files one by one";
        Some(Fault::new(Some(end as u32), cause).locate(self.bytes).cause)
    }

    pub fn locate(&self, fault: Fault) -> crate::Error {
        fault.locate(self.bytes)
    }

    /// In the order of the file.
    pub fn listed(&'a self, wanted: Listed) -> impl Iterator<Item = Record<'a>> {
        self.listed.iter().filter(move |(listed, _)| *listed == wanted).map(|&(_, start)| Record::at(self, start))
    }
}

/// The position of the first `#id =` from `start` on, if it comes before the next `;`.
fn record_after_stray_text(bytes: &[u8], start: usize) -> Option<usize> {
    let statement = &bytes[start..start + memchr::memchr(b';', &bytes[start..])?];
    memchr::memchr_iter(b'#', statement).find(|&at| starts_record(&statement[at..])).map(|at| start + at)
}

/// Whether the bytes start with `#id =`.
fn starts_record(bytes: &[u8]) -> bool {
    id(bytes).is_some_and(|(_, length)| bytes[length..].trim_ascii_start().starts_with(b"="))
}

fn record_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    if bytes[at..].starts_with(b"('',") {
        at += 4;
    }
    loop {
        at += memchr::memchr3(b';', b'\'', b'/', &bytes[at..])?;
        at = match bytes[at] {
            b';' => return Some(at),
            b'\'' => string_end(bytes, at),
            _ => skip_blank(bytes, at).max(at + 1),
        };
    }
}
