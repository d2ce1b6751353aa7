//! Random edits of random layouts, judged by another reading of the text: as plain data, through serde.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value};

use super::{Editor, OldLines, Step, literal};

const WORDS: [&str; 8] = ["plain", "two words", "a: b", "# no comment", "é, ü", "[x]", "it's", "upper v2:1"];

/// A tree of data, with a number for each node from which its layout is taken.
#[derive(Clone, Debug)]
enum Tree {
    Word(usize),
    List(Vec<Self>, u8),
    Map(Vec<Self>, u8),
}

fn trees() -> impl Strategy<Value = Tree> {
    let inner = (0..WORDS.len()).prop_map(Tree::Word).prop_recursive(3, 24, 4, |inner| {
        let children = (prop::collection::vec(inner, 1..4), any::<u8>(), any::<bool>());
        children.prop_map(|(all, style, is_map)| if is_map { Tree::Map(all, style) } else { Tree::List(all, style) })
    });
    prop::collection::vec(inner, 2..5).prop_map(|all| Tree::Map(all, 0))
}

/// Writes a tree as people do, with a numbered comment here and there.
#[derive(Default)]
struct Writer {
    text: String,
    comments: usize,
}

impl Writer {
    fn end_line(&mut self, has_comment: bool) {
        if has_comment {
            self.comments += 1;
            self.text += &format!("  # note {}.", self.comments);
        }
        self.text.push('\n');
    }

    fn flow(&mut self, tree: &Tree, indent: usize) {
        let (children, style, brackets) = match tree {
            Tree::Word(word) => return self.text += &literal(WORDS[*word]).on_one_line().unwrap(),
            Tree::List(children, style) => (children, style, ["[", "]"]),
            Tree::Map(children, style) => (children, style, ["{", "}"]),
        };
        self.text += brackets[0];
        for (index, child) in children.iter().enumerate() {
            if matches!(tree, Tree::Map(..)) {
                self.text += &key(index, *style);
                self.text.push(' ');
            }
            self.flow(child, indent);
            if index + 1 < children.len() || style & 2 != 0 {
                self.text += ", ";
            }
            if style & 4 != 0 {
                self.end_line(style & 8 != 0);
                self.text += &" ".repeat(indent + 2);
            }
        }
        self.text += brackets[1];
    }

    /// The first line of the block is indented already.
    fn block(&mut self, tree: &Tree, indent: usize) {
        let (Tree::List(children, style) | Tree::Map(children, style)) = tree else { unreachable!() };
        for (index, child) in children.iter().enumerate() {
            if index > 0 {
                if style & 16 != 0 {
                    self.end_line(index % 2 == 0);
                }
                self.text += &" ".repeat(indent);
            }
            let is_map = matches!(tree, Tree::Map(..));
            self.text += &if is_map { key(index, *style) } else { "-".to_owned() };
            match child {
                Tree::Map(_, own) if own & 1 == 0 && !is_map => {
                    self.text.push(' ');
                    self.block(child, indent + 2);
                }
                Tree::List(_, own) | Tree::Map(_, own) if own & 1 == 0 => {
                    self.end_line(own & 8 != 0);
                    let deeper = indent + 2 + usize::from(own & 2);
                    self.text += &" ".repeat(deeper);
                    self.block(child, deeper);
                }
                _ => {
                    self.text.push(' ');
                    self.flow(child, indent);
                    self.end_line(index % 2 == 0);
                }
            }
        }
    }
}

fn key(index: usize, style: u8) -> String {
    if style & 32 == 0 { format!("k{index}:") } else { format!("\"k:{index}\":") }
}

/// The data of a text. A block whose last entry is gone has no value, which counts as an empty collection.
fn data(text: &str) -> Value {
    fn tidy(value: Value) -> Value {
        match value {
            Value::Array(items) if !items.is_empty() => items.into_iter().map(tidy).collect(),
            Value::Object(entries) if !entries.is_empty() => {
                Value::Object(entries.into_iter().map(|(key, value)| (key, tidy(value))).collect())
            }
            Value::String(_) => value,
            _ => Value::Null,
        }
    }
    tidy(serde_saphyr::from_str(text).unwrap_or_else(|error| panic!("{error}\n{text}")))
}

/// The path that some choices lead along, and the value at its end.
fn follow<'a>(mut value: &'a Value, choices: &[usize]) -> (Vec<Step<'a>>, &'a Value) {
    let mut path = Vec::new();
    for choice in choices {
        if let Value::Object(entries) = value {
            let (key, next) = entries.iter().nth(choice % entries.len()).unwrap();
            path.push(Step::Key(key));
            value = next;
        } else if let Value::Array(items) = value {
            path.push(Step::Index(choice % items.len()));
            value = &items[choice % items.len()];
        }
    }
    (path, value)
}

fn at<'a>(value: &'a mut Value, path: &[Step]) -> &'a mut Value {
    path.iter().fold(value, |value, step| match *step {
        Step::Key(key) => &mut value[key],
        Step::Index(index) => &mut value[index],
    })
}

/// The lines of the top-level entries other than one, without those that are blank or hold only a comment.
fn other_lines<'a>(text: &'a str, keys: [&str; 2]) -> Vec<&'a str> {
    let mut is_within = false;
    let mut lines = Vec::new();
    for line in text.split_inclusive('\n').filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#')) {
        if line.starts_with(char::is_alphabetic) {
            is_within = keys.iter().any(|key| line.starts_with(&format!("{key}:")));
        }
        if !is_within {
            lines.push(line);
        }
    }
    lines
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn an_edit_changes_only_what_it_names(
        tree in trees(),
        choices in prop::collection::vec(0..12usize, 1..5),
        operation in 0..4,
        word in 0..WORDS.len(),
        is_windows: bool,
        keeps_lines: bool,
    ) {
        let mut writer = Writer::default();
        writer.block(&tree, 0);
        let before = if is_windows { writer.text.replace('\n', "\r\n") } else { writer.text };
        let old = data(&before);
        let (path, value) = follow(&old, &choices);
        let (last, above) = path.split_last().unwrap();
        let mut expected = old.clone();
        let mut editor = Editor::new(&before, if keeps_lines { OldLines::Kept } else { OldLines::Dropped }).unwrap();
        let outcome = match (operation, value, last) {
            (0, Value::Object(_), _) => {
                at(&mut expected, &path)["new"] = WORDS[word].into();
                editor.set(&[&path[..], &[Step::Key("new")]].concat(), &literal(WORDS[word]))
            }
            (0, Value::Array(_), _) => {
                at(&mut expected, &path).as_array_mut().unwrap().push(WORDS[word].into());
                editor.append(&path, &[literal(WORDS[word])])
            }
            (1, _, Step::Key(key)) => {
                at(&mut expected, above).as_object_mut().unwrap().shift_remove(*key);
                editor.remove(&path)
            }
            (1, _, Step::Index(index)) => {
                at(&mut expected, above).as_array_mut().unwrap().remove(*index);
                editor.remove(&path)
            }
            (2, _, Step::Key(key)) => {
                let entries = at(&mut expected, above).as_object_mut().unwrap();
                let renamed = |(own, value): (String, Value)| (if own == *key { "new".into() } else { own }, value);
                *entries = std::mem::take(entries).into_iter().map(renamed).collect::<Map<_, _>>();
                editor.rename(&path, "new")
            }
            _ => {
                *at(&mut expected, &path) = WORDS[word].into();
                editor.set(&path, &literal(WORDS[word]))
            }
        };
        let after = editor.text();
        if let Err(refusal) = outcome {
            prop_assert_eq!(refusal.0, "shares its line with what holds it", "{:?}\n{}", path, before);
            prop_assert_eq!(after, before);
            return Ok(());
        }
        // Text compares the order of the keys too.
        prop_assert_eq!(data(after).to_string(), data(&expected.to_string()).to_string(), "{}\n{}", before, after);
        for comment in 1..=writer.comments {
            prop_assert!(after.contains(&format!("# note {comment}.")), "{}\n{}", before, after);
        }
        let Step::Key(top) = path[0] else { unreachable!() };
        prop_assert_eq!(other_lines(&before, [top, "new"]), other_lines(after, [top, "new"]));
        prop_assert_eq!(after.matches('\r').count(), if is_windows { after.matches('\n').count() } else { 0 });
    }
}
