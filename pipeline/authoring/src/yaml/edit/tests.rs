use assetbuild_recipe::spelling::text::plain;

use super::Step::{Index, Key};
use super::*;

fn edited(text: &str, edit: impl FnOnce(&mut Editor) -> Result<(), Refusal>) -> String {
    let mut editor = Editor::new(text, OldLines::Kept).unwrap();
    edit(&mut editor).unwrap();
    editor.text().to_owned()
}

#[test]
fn a_value_is_set_in_any_layout() {
    for (before, after) in [
        ("a:\n    b: 1  # mine\n", "a:\n    # was: b: 1  # mine\n    b: x  # mine\n"),
        ("a: {b: \"é\" , c: 2}\n", "# was: a: {b: \"é\" , c: 2}\na: {b: x , c: 2}\n"),
        ("a:\n  b:\n    - 1\nc: 2\n", "a:\n  # was: b:\n  # was:   - 1\n  b: x\nc: 2\n"),
        ("a:\n   c: |\n     text\n# last\n", "a:\n   c: |\n     text\n   b: x\n# last\n"),
        ("a: {}\r\n", "a: {b: x}\r\n"),
        ("a:\r\n  c: [1]", "a:\r\n  c: [1]\r\n  b: x\r\n"),
        ("a:  # empty\nc: 1\n", "a:  # empty\n  b: x\nc: 1\n"),
        ("c: 1\n", "c: 1\n\na:\n  b: x\n"),
    ] {
        assert_eq!(edited(before, |editor| editor.set(&[Key("a"), Key("b")], &plain("x"))), after);
    }
}

#[test]
fn an_item_is_appended_in_any_layout() {
    for (before, after) in [
        ("a: [1, 2,]  # mine\n", "a: [1, 2, x,]  # mine\n"),
        ("a:\n- 1\n- {b: 2}  # mine\nc: 3\n", "a:\n- 1\n- {b: 2}  # mine\n- x\nc: 3\n"),
        ("a: one, two\n", "# was: a: one, two\na: [\"one, two\", x]\n"),
        ("c: 1\n", "c: 1\na: [x]\n"),
    ] {
        assert_eq!(edited(before, |editor| editor.append(&[Key("a")], &[plain("x")])), after);
    }
}

#[test]
fn what_is_retired_stays_as_a_comment() {
    let text = "a:\n  # GUESS: ours\n  b:\n    c: 1  # mine\n\n    d: 2\n  e: [1, 2]\n  f:\n    - 1\n    - 2\n";
    let after = edited(text, |editor| {
        editor.remove(&[Key("a"), Key("b")])?;
        editor.remove(&[Key("a"), Key("e"), Index(1)])?;
        editor.remove(&[Key("a"), Key("e"), Index(0)])?;
        editor.remove(&[Key("a"), Key("f"), Index(0)])
    });
    let expected = "a:\n  # was: b:\n  # was:   c: 1  # mine\n\n  # was:   d: 2\n  # was: e: [1, 2]\n  e: []\n  f:\n    # was: - 1\n    - 2\n";
    assert_eq!(after, expected);
}

#[test]
fn a_line_that_is_changed_twice_is_kept_as_the_user_wrote_it() {
    let after = edited("a: [1, 2]  # mine\r\n", |editor| {
        editor.append(&[Key("a")], &[plain(3)])?;
        editor.append(&[Key("a")], &[plain(4)])?;
        editor.remove(&[Key("a"), Index(0)])
    });
    assert_eq!(after, "# was: a: [1, 2]  # mine\r\na: [2, 3, 4]  # mine\r\n");
}

#[test]
fn text_with_bare_carriage_returns_is_not_edited() {
    assert!(Editor::new("a: 1\rb: 2\r", OldLines::Kept).is_err_and(|refusal| refusal.0.contains("carriage return")));
}

#[test]
fn what_an_alias_stands_for_is_read_and_not_edited() {
    let text = "a: &shared {b: 1, e: {f: 2}}\nc: *shared\nd: {<<: *shared}\n";
    let mut editor = Editor::new(text, OldLines::Dropped).unwrap();
    assert_eq!(editor.scalar(&[Key("d"), Key("e"), Key("f")]), Some("2"));
    assert_eq!(editor.keys(&[Key("d")]), ["b", "e"]);
    for (outcome, reason) in [
        (editor.set(&[Key("c"), Key("b")], &plain(2)), "through an alias"),
        (editor.set(&[Key("c")], &plain(2)), "through an alias"),
        (editor.set(&[Key("d"), Key("e"), Key("g")], &plain(2)), "through an alias"),
        (editor.append(&[Key("d"), Key("b")], &[plain(2)]), "through an alias"),
        (editor.remove(&[Key("d"), Key("b")]), "through an alias"),
        (editor.set(&[Key("a"), Key("b")], &plain(2)), "within an anchor"),
        (editor.remove(&[Key("a")]), "that an alias needs"),
    ] {
        assert!(outcome.is_err_and(|refusal| refusal.0.contains(reason)), "{reason}");
    }
    assert_eq!(editor.text(), text);
    editor.set(&[Key("d"), Key("b")], &plain(3)).unwrap();
    assert!(editor.text().ends_with("d: {<<: *shared, b: 3}\n"));
}

#[test]
fn a_dropped_line_leaves_its_comment() {
    let text = "a:\n  # GUESS: ours\n  b:\n    c: 1  # mine\n    d: 2\n  e: 3  # stays\n";
    let mut editor = Editor::new(text, OldLines::Dropped).unwrap();
    editor.remove(&[Key("a"), Key("b")]).unwrap();
    editor.set(&[Key("a"), Key("e")], &plain(4)).unwrap();
    assert_eq!(editor.text(), "a:\n  # mine\n  e: 4  # stays\n");
}

#[test]
fn a_mark_belongs_to_the_entry_beside_or_below_it() {
    let text = "a:\n  # GUESS: one\n  - {b: 1}\nc: 2  # GUESS: two\n# GUESS: three\n";
    let mut editor = Editor::new(text, OldLines::Dropped).unwrap();
    let marks: Vec<_> = editor.marks().into_iter().map(|mark| (mark.line, mark.words, mark.path)).collect();
    assert_eq!(marks, [(2, "one", vec![Key("a"), Index(0)]), (4, "two", vec![Key("c")]), (5, "three", vec![])]);
    editor.remove_marks(|mark| mark.line < 5).unwrap();
    assert_eq!(editor.text(), "a:\n  - {b: 1}\nc: 2\n# GUESS: three\n");
}
