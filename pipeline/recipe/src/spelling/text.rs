//! YAML as a person would lay it out: on one line where that fits, and with quotes only where they are needed.

/// A list or a mapping stays on one line if that is then shorter than this.
const WIDTH: usize = 118;

/// A value to be written.
#[derive(Clone, PartialEq)]
pub enum Item {
    /// A scalar, exactly as it is to stand.
    Plain(String),
    /// Text of several lines.
    Block(String),
    List(Vec<Self>),
    Map(Vec<(String, Self)>),
    /// An item with a comment on the line above.
    Noted(Box<Self>, String),
    /// A list or a mapping that has a line for each entry even if it would fit on one, as more are to be added.
    Tall(Box<Self>),
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    OneLineIfItFits,
    LinePerEntry,
}

/// The text, in quotes unless YAML would read it back as the same text without them.
fn quoted(text: &str) -> String {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic() || "_/".contains(c)) || text.starts_with("../");
    let is_safe = text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./+".contains(c));
    let is_reserved = ["true", "false", "null", "yes", "no", "on", "off", "inf", "nan", "infinity"]
        .contains(&&text.to_lowercase()[..]);
    if is_word && is_safe && !is_reserved {
        text.to_owned()
    } else {
        printable(&serde_json::Value::from(text).to_string())
    }
}

/// YAML refuses some characters that JSON leaves as they are, and takes others for the end of a line.
pub fn printable(text: &str) -> String {
    let is_unfit =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}');
    text.chars().map(|c| if is_unfit(c) { format!("\\u{:04x}", c as u32) } else { c.into() }).collect()
}

/// Text in which `$` starts no parameter.
pub fn text(text: &str) -> Item {
    literal(&text.replace('$', "$$"))
}

/// Text where no parameter is looked for.
pub fn literal(text: &str) -> Item {
    Item::Plain(quoted(text))
}

pub fn plain(text: impl ToString) -> Item {
    Item::Plain(text.to_string())
}

pub fn list(items: impl IntoIterator<Item = Item>) -> Item {
    Item::List(items.into_iter().collect())
}

/// The entries of a mapping, while it is being made.
#[derive(Clone, Default)]
pub struct Entries(pub Vec<(String, Item)>);

impl Entries {
    pub fn with(mut self, key: &str, value: impl Into<Option<Item>>) -> Self {
        self.0.extend(value.into().map(|value| (key.to_owned(), value)));
        self
    }

    pub fn and(mut self, mut more: Self) -> Self {
        self.0.append(&mut more.0);
        self
    }

    pub fn map(self) -> Item {
        Item::Map(self.0)
    }

    pub fn unless_empty(self) -> Option<Item> {
        if self.0.is_empty() { None } else { Some(self.map()) }
    }
}

impl FromIterator<(String, Item)> for Entries {
    fn from_iter<I: IntoIterator<Item = (String, Item)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl Item {
    pub fn on_one_line(&self) -> Option<String> {
        let joined = |items: Option<Vec<String>>| items.map(|items| items.join(", "));
        match self {
            Self::Plain(text) => Some(text.clone()),
            Self::List(items) => {
                joined(items.iter().map(Self::on_one_line).collect()).map(|inner| format!("[{inner}]"))
            }
            Self::Map(entries) => {
                let entry = |(key, value): &(String, Self)| Some(format!("{}: {}", quoted(key), value.on_one_line()?));
                joined(entries.iter().map(entry).collect()).map(|inner| format!("{{{inner}}}"))
            }
            Self::Block(_) | Self::Noted(..) | Self::Tall(_) => None,
        }
    }

    /// The lines of this item under a key, or as an item of a list if there is no key. They have no indent.
    pub fn as_lines(&self, key: Option<&str>) -> String {
        let mut out = String::new();
        self.write(
            &key.map_or("-".to_owned(), |key| format!("{}:", quoted(key))),
            0,
            Layout::OneLineIfItFits,
            &mut out,
        );
        out
    }

    /// The same item with nothing that keeps it from one line but its text.
    pub fn without_notes(&self) -> Self {
        match self {
            Self::Noted(item, _) | Self::Tall(item) => item.without_notes(),
            Self::List(items) => list(items.iter().map(Self::without_notes)),
            Self::Map(entries) => {
                Self::Map(entries.iter().map(|(key, item)| (key.clone(), item.without_notes())).collect())
            }
            Self::Plain(_) | Self::Block(_) => self.clone(),
        }
    }

    /// Writes this item after `head`, which is its key with a colon, or a dash.
    fn write(&self, head: &str, depth: usize, layout: Layout, out: &mut String) {
        let indent = "  ".repeat(depth);
        if let Some(line) = self.on_one_line() {
            let cannot_be_split = matches!(self, Self::Plain(_)) || line == "[]" || line == "{}";
            let fits = indent.len() + head.len() + line.len() < WIDTH;
            if cannot_be_split || (layout == Layout::OneLineIfItFits && fits) {
                *out += &format!("{indent}{head} {line}\n");
                return;
            }
        }
        match self {
            Self::Noted(item, note) => {
                for line in note.lines() {
                    *out += &format!("{indent}# {}\n", printable(line));
                }
                item.write(head, depth, layout, out);
            }
            Self::Tall(item) => item.write(head, depth, Layout::LinePerEntry, out),
            Self::Block(text) => {
                *out += &format!("{indent}{head} |\n");
                for line in text.lines() {
                    *out += &format!("{indent}  {line}\n");
                }
            }
            Self::List(items) => {
                *out += &format!("{indent}{head}\n");
                for item in items {
                    item.write("-", depth + 1, Layout::OneLineIfItFits, out);
                }
            }
            Self::Map(entries) => {
                let mut inner = String::new();
                for (key, value) in entries {
                    value.write(&format!("{}:", quoted(key)), depth + 1, Layout::OneLineIfItFits, &mut inner);
                }
                // The first entry goes on the dash's line, unless a comment stands above it.
                if head == "-" && !inner.trim_start().starts_with('#') {
                    *out += &format!("{indent}- {}", inner.trim_start());
                } else {
                    *out += &format!("{indent}{head}\n{inner}");
                }
            }
            Self::Plain(_) => {}
        }
    }
}

/// The text of a whole file. The keys in `sections` hold named things, which have a line each, and a blank line
/// before them.
pub fn document(top: &Entries, sections: &[&str]) -> String {
    let mut out = String::new();
    for (key, value) in &top.0 {
        if sections.contains(&key.as_str()) {
            out.push('\n');
            value.write(&format!("{key}:"), 0, Layout::LinePerEntry, &mut out);
        } else {
            value.write(&format!("{key}:"), 0, Layout::OneLineIfItFits, &mut out);
        }
    }
    out
}
