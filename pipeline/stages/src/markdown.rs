//! Markdown that holds users' text.

/// Users' text as text, on one line.
pub fn plain(text: &str) -> String {
    let line: Vec<char> = text.split_whitespace().collect::<Vec<_>>().join(" ").chars().collect();
    // An underscore within a word marks nothing up.
    let is_within_word = |at: usize| {
        [at.wrapping_sub(1), at + 1].iter().all(|&near| line.get(near).is_some_and(|c| c.is_alphanumeric()))
    };
    let is_markup = |at: usize, c: char| r"\`*[]<>|&~#$!".contains(c) || (c == '_' && !is_within_word(at));
    line.iter().enumerate().flat_map(|(at, &c)| is_markup(at, c).then_some('\\').into_iter().chain([c])).collect()
}

/// Nothing, if there are no rows.
pub fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: String = rows.map(|row| format!("| {} |\n", row.map(|cell| plain(&cell)).join(" | "))).collect();
    if rows.is_empty() { rows } else { format!("\n| {} |\n|{}\n{rows}", heading.join(" | "), " --- |".repeat(N)) }
}
