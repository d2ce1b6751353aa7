use std::collections::BTreeMap;

/// An identifier keeps this many characters of a name, which leaves room in a path for folders and suffixes.
const LONGEST_IDENTIFIER: usize = 80;

/// Hands out names that differ from each other, even where case is ignored.
#[derive(Default)]
pub struct Names {
    /// Each name taken, in lower case, with the last number tried after it.
    taken: BTreeMap<String, usize>,
}

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains_key(&name.to_lowercase())
    }

    pub fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&name.to_lowercase()) {
            let number = self.taken.entry(wanted.to_lowercase()).or_default();
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        self.taken.insert(name.to_lowercase(), 1);
        name
    }

    /// A unique name of ASCII letters, digits and `_`, which every file system and USD take.
    pub fn identifier(&mut self, wanted: &str) -> String {
        let plain: String =
            wanted.chars().take(LONGEST_IDENTIFIER).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        let needs_prefix = is_device(&plain) || plain.chars().next().is_none_or(|first| first.is_ascii_digit());
        self.unique(&if needs_prefix { format!("_{plain}") } else { plain })
    }
}

/// Whether Windows keeps this name for a device.
fn is_device(name: &str) -> bool {
    matches!(
        name.to_ascii_lowercase().as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// Whether Windows takes this for the name of an ordinary file or folder, and keeps it as it is.
pub fn suits_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    !is_device(stem) && !name.ends_with(['.', ' ']) && !name.contains(['<', '>', ':', '"', '|', '?', '*'])
}

/// Why some text cannot be a name, and what to do, if it cannot.
pub fn name_fault(name: &str) -> Option<(String, &'static str)> {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    if name.trim().is_empty() || name.chars().any(is_unfit) || name.len() > 200 {
        return Some((format!("{name:?} cannot be a name"), "use 1 to 200 bytes of text with no control characters"));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_refuses_devices_streams_and_what_it_would_trim() {
        for name in ["con", "AUX.v2", "com1 .a", "arm.", "arm ", "C:arm", "a?b"] {
            assert!(!suits_windows(name), "{name}");
        }
        for name in ["console", "my arm", "arm.v2", "com10", "brä"] {
            assert!(suits_windows(name), "{name}");
        }
    }

    #[test]
    fn names_that_would_clash_get_numbers() {
        let mut names = Names::default();
        let given = ["a b", "a.b", "A_B", "a_b_2", "7", "nul", "../x"].map(|name| names.identifier(name));
        assert_eq!(given, ["a_b", "a_b_2", "A_B_3", "a_b_2_2", "_7", "_nul", "___x"]);
    }
}
