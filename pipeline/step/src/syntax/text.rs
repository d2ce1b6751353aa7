//! The escapes in STEP strings.

use assetbuild_text::{Cause, decode_name, iso_8859_letter};

/// The text between a string's quotes, on one line and trimmed, with any cause to doubt it.
///
/// Raw bytes above 127 are against the standard and common, and a file does not state their encoding.
pub fn decode(bytes: &[u8]) -> (String, Option<Cause>) {
    // Writers break long lines anywhere, even within a character.
    let joined: Vec<u8> = bytes.iter().copied().filter(|byte| !matches!(byte, b'\r' | b'\n')).collect();
    let decoded = decode_name(&joined);
    (unescaped(&decoded.text), decoded.doubt.map(|doubt| doubt.cause))
}

fn unescaped(raw: &str) -> String {
    let mut text = String::new();
    let mut rest = raw;
    let mut page = 1;
    while let Some(letter) = rest.chars().next() {
        let (decoded, length) = escape(rest, &mut page).unwrap_or_else(|| (letter.into(), letter.len_utf8()));
        text.extend(decoded.chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
        rest = &rest[length..];
    }
    text.trim().into()
}

/// The escape that starts the text, and its length. `page` is the part of ISO 8859 that was last chosen.
fn escape(text: &str, page: &mut u8) -> Option<(String, usize)> {
    let codes = |width: usize| {
        let digits = &text[4..4 + text[4..].find('\\')?];
        text[4 + digits.len()..].starts_with("\\X0\\").then_some(())?;
        let code = |at: usize| u32::from_str_radix(digits.get(at..at + width)?, 16).ok();
        Some(((0..digits.len()).step_by(width).map(code).collect::<Option<Vec<u32>>>()?, digits.len() + 8))
    };
    match text.as_bytes() {
        [b'\'', b'\'', ..] | [b'\\', b'\\', ..] => Some((text[..1].into(), 2)),
        [b'\\', b'X', b'\\', ..] => Some((char::from(u8::from_str_radix(text.get(3..5)?, 16).ok()?).into(), 5)),
        [b'\\', b'S', b'\\', letter @ 0..128, ..] => Some((iso_8859_letter(*page, letter + 128)?, 4)),
        [b'\\', b'P', letter @ b'A'..=b'I', b'\\', ..] => {
            *page = letter - b'A' + 1;
            Some((String::new(), 4))
        }
        [b'\\', b'X', b'2', b'\\', ..] => codes(4).map(|(codes, length)| {
            (String::from_utf16_lossy(&codes.iter().map(|&code| code as u16).collect::<Vec<_>>()), length)
        }),
        [b'\\', b'X', b'4', b'\\', ..] => {
            codes(8).map(|(codes, length)| (codes.into_iter().filter_map(char::from_u32).collect(), length))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_spelling_of_a_letter_reads_alike() {
        for spelling in
            [&b"Geh\\X2\\00E4\\X0\\use"[..], b"Geh\\X\\E4use", b"Geh\\S\\duse", b"Geh\xe4use", b"Geh\xc3\r\n\xa4use"]
        {
            assert_eq!(decode(spelling).0, "Gehäuse");
        }
    }

    #[test]
    fn a_code_page_holds_until_the_next() {
        assert_eq!(decode(br"\PE\\S\4\S\U \PG\\S\a \PA\\S\d").0, "Де α ä");
    }

    #[test]
    fn a_backslash_that_starts_no_escape_stays() {
        assert_eq!(decode(br"C:\X2\parts\it''s").0, r"C:\X2\parts\it's");
    }
}
