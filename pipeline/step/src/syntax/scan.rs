//! Steps over the tokens of a file.

/// The first position from `at` on that is neither white space nor in a comment.
#[inline]
pub fn skip_blank(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            Some(0..=b' ') => at += 1,
            Some(b'/') if bytes.get(at + 1) == Some(&b'*') => {
                at = memchr::memmem::find(&bytes[at + 2..], b"*/").map_or(bytes.len(), |end| at + end + 4);
            }
            _ => return at,
        }
    }
}

/// The position after the string that opens at `at`, or else that of the `;` which ends its record unclosed.
///
/// Programs leave apostrophes in names undoubled, so one closes the string only where a value can end.
#[inline]
pub fn string_end(bytes: &[u8], mut at: usize) -> usize {
    at += 1;
    if bytes[at..].starts_with(b"',") {
        return at + 1;
    }
    while let Some(found) = memchr::memchr2(b'\'', b';', &bytes[at..]) {
        at += found + 1;
        if bytes[at - 1] == b';' {
            if matches!(bytes.get(at), Some(b'\r' | b'\n')) && starts_record(bytes[at..].trim_ascii_start()) {
                return at - 1;
            }
        } else if bytes.get(at) == Some(&b'\'') {
            at += 1;
        } else if matches!(bytes.get(skip_blank(bytes, at)), Some(b',' | b')')) {
            return at;
        }
    }
    bytes.len()
}

fn starts_record(text: &[u8]) -> bool {
    id(text).is_some_and(|(_, end)| text[end..].trim_ascii_start().starts_with(b"=")) || text.starts_with(b"ENDSEC")
}

/// The number in the `#id` that starts the text, and its length. A number too large to hold is hashed.
#[inline]
pub fn id(text: &[u8]) -> Option<(u64, usize)> {
    let digits = text.strip_prefix(b"#")?;
    let (mut number, mut length) = (0u64, 0);
    while let Some(digit) = digits.get(length).filter(|digit| digit.is_ascii_digit()) {
        number = if number < 1 << 59 { number * 10 } else { number.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1 << 63 };
        number = number.wrapping_add(u64::from(digit - b'0'));
        length += 1;
    }
    (length > 0).then_some((number, length + 1))
}

/// The `#id` that starts the text, for a message.
pub fn label(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..id(text).map_or(0, |(_, end)| end.min(40))]).into_owned()
}

#[inline]
pub fn keyword(text: &[u8]) -> &[u8] {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'!');
    &text[..text.iter().position(|byte| !is_letter(byte)).unwrap_or(text.len())]
}

/// The position of the `,` or `)` that ends the value at `at`, or else of the end of its record.
#[inline]
pub fn value_end(bytes: &[u8], mut at: usize) -> usize {
    const SPECIAL: [bool; 256] = {
        let (mut table, marks, mut mark) = ([false; 256], b"(),;'/", 0);
        while mark < marks.len() {
            table[marks[mark] as usize] = true;
            mark += 1;
        }
        table
    };
    let mut depth = 0usize;
    while let Some(&byte) = bytes.get(at) {
        if SPECIAL[byte as usize] {
            match byte {
                b',' | b')' if depth == 0 => break,
                b';' => break,
                b'(' => depth += 1,
                b')' => depth -= 1,
                b'\'' => at = string_end(bytes, at) - 1,
                b'/' => at = skip_blank(bytes, at).max(at + 1) - 1,
                _ => {}
            }
        }
        at += 1;
    }
    at
}
