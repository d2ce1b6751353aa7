//! Bytes to text, for every format that is read. Internal to `assetbuild`, with no stable API.
//!
//! - [`decode`] reads a file that does not name its encoding, such as a manifest.
//! - [`decode_yaml`] reads a recipe.
//! - [`decode_xml`] reads an XML file, which goes by its declaration.
//! - [`decode_name`] reads one name out of a file that is parsed as bytes, such as STEP or STL, once
//!   [`utf8_if_utf16`] has made that file's keywords ASCII.
//!
//! Decoding never fails. Text that may not be what its author wrote comes with a [`Doubt`], which the caller reports.
//!
//! Libraries do the work: encoding_rs reads byte-order marks and decodes, quick-xml reads XML declarations,
//! and chardetng, which is Firefox's detector, tells the encoding of text that has neither.

mod doubt;
mod pieces;
#[cfg(test)]
mod tests;
mod write_back;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::encoding::{DetectedEncoding, detect_encoding};
use quick_xml::events::Event;

pub use doubt::{Cause, Doubt};

/// chardetng takes a country's domain as a hint. With a Western European one, it reads short names such as `pièce`
/// and `20 µm` as Windows-1252, and still recognises Chinese, Japanese and Cyrillic.
const WESTERN_EUROPE: &[u8] = b"de";

/// Decoded text. It borrows the bytes where they are plain ASCII.
#[derive(Debug)]
pub struct Decoded<'a> {
    /// The text, without a byte-order mark and with its line ends as they were.
    pub text: Cow<'a, str>,
    /// The first place where the text may be wrong.
    pub doubt: Option<Doubt>,
    /// The bytes that were decoded, and the encoding in which to add to them.
    bytes: &'a [u8],
    encoding: &'static Encoding,
}

/// Decodes a file by its byte-order mark. Without a mark, each line is in the encoding that is detected for it, so
/// a stray byte in a comment leaves the other lines whole.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => decode_stated(bytes, encoding),
        None => decode_detected(bytes),
    }
}

/// Decodes a YAML file. YAML 1.2, section 5.2, lets UTF-16 go without a byte-order mark: the first character is then
/// ASCII, so its zero byte gives the byte order.
pub fn decode_yaml(bytes: &[u8]) -> Decoded<'_> {
    match bytes {
        [1..=0x7F, 0, ..] => decode_stated(bytes, UTF_16LE),
        [0, 1..=0x7F, ..] => decode_stated(bytes, UTF_16BE),
        _ => decode(bytes),
    }
}

/// Decodes an XML file by its byte-order mark or its declaration.
///
/// Programs declare UTF-8 whatever they write, so a file that does is read like one that declares nothing.
pub fn decode_xml(bytes: &[u8]) -> Decoded<'_> {
    match detect_encoding(bytes) {
        Some(DetectedEncoding::Utf8Bom | DetectedEncoding::Utf16LeBom | DetectedEncoding::Utf16BeBom) => decode(bytes),
        Some(DetectedEncoding::Utf16LeLike) => decode_stated(bytes, UTF_16LE),
        Some(DetectedEncoding::Utf16BeLike) => decode_stated(bytes, UTF_16BE),
        Some(DetectedEncoding::AsciiCompatible) | None => match declared_encoding(bytes) {
            Some(encoding) if encoding != UTF_8 => decode_declared(bytes, encoding),
            _ => decode_detected(bytes),
        },
    }
}

/// Decodes one name from within a file. The doubt's line counts from the name's start.
pub fn decode_name(bytes: &[u8]) -> Decoded<'_> {
    decode_detected(bytes)
}

/// The letter that a byte stands for in one part of ISO 8859, such as part 5 for Cyrillic.
pub fn iso_8859_letter(part: u8, byte: u8) -> Option<String> {
    let encoding = Encoding::for_label(format!("iso-8859-{part}").as_bytes())?;
    Some(encoding.decode_without_bom_handling(&[byte]).0.into_owned())
}

/// Transcodes bytes that start with a UTF-16 byte-order mark, and leaves any others alone.
pub fn utf8_if_utf16(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if encoding != UTF_8 => decode(&bytes).text.into_owned().into_bytes(),
        _ => bytes,
    }
}

/// The bytes after a UTF-8 byte-order mark, or all of them if there is none.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    match Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == UTF_8 => &bytes[length..],
        _ => bytes,
    }
}

/// The encoding that an XML declaration names, if it names a known one.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut events = quick_xml::Reader::from_reader(bytes.trim_ascii_start());
    let Ok(Event::Decl(declaration)) = events.read_event() else { return None };
    let label = declaration.encoding()?.ok()?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says. This turns that claim into UTF-8.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and ASCII words tell it nothing. One line of a mesh file can hold millions of them.
    for word in pieces::words(bytes).filter(|word| !word.is_ascii()) {
        detector.feed(word, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(WESTERN_EUROPE), Utf8Detection::Allow)
}

/// Decodes bytes whose encoding is known.
fn decode_stated<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Decoded<'a> {
    let (text, has_replaced) = encoding.decode_with_bom_removal(bytes);
    let mut doubt = None;
    if has_replaced {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        doubt = Some(Doubt::new(Cause::Replaced(encoding), &text, offset));
    }
    Decoded { text, doubt, bytes, encoding }
}

/// Decodes XML that declares another encoding than UTF-8. An editor that saves it as UTF-8 leaves the declaration
/// as it was, and such a file decodes without an error into the wrong letters.
fn decode_declared<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Decoded<'a> {
    let mut decoded = decode_stated(bytes, encoding);
    if !bytes.is_ascii() && detect(bytes) == UTF_8 {
        let offset = Encoding::ascii_valid_up_to(decoded.text.as_bytes());
        decoded.doubt = Some(Doubt::new(Cause::Misdeclared(encoding), &decoded.text, offset));
    }
    decoded
}

/// Decodes each line in the encoding that is detected for it.
fn decode_detected(bytes: &[u8]) -> Decoded<'_> {
    if bytes.is_ascii() {
        return decode_stated(bytes, UTF_8);
    }
    let mut text = String::with_capacity(bytes.len());
    let mut first_guess = None;
    for line in pieces::lines(bytes) {
        let encoding = if line.is_ascii() { UTF_8 } else { detect(line) };
        if encoding != UTF_8 && first_guess.is_none() {
            first_guess = Some((encoding, text.len() + Encoding::ascii_valid_up_to(line)));
        }
        text += &encoding.decode_without_bom_handling(line).0;
    }
    let doubt = first_guess.map(|(encoding, offset)| Doubt::new(Cause::Guessed(encoding), &text, offset));
    let encoding = first_guess.map_or(UTF_8, |(encoding, _)| encoding);
    Decoded { text: Cow::Owned(text), doubt, bytes, encoding }
}
