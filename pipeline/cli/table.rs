use unicode_width::UnicodeWidthStr;

/// Rows as aligned text. The first column is set left and the others right.
pub fn table<const N: usize>(heading: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    aligned(heading, rows, 1)
}

/// With every column set left.
pub fn table_of_text<const N: usize>(heading: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    aligned(heading, rows, N)
}

fn aligned<const N: usize>(heading: [&str; N], rows: impl IntoIterator<Item = [String; N]>, set_left: usize) -> String {
    let rows: Vec<[String; N]> = [heading.map(str::to_owned)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cell = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - text.width());
            if column < set_left { format!("{text}{padding}  ") } else { format!("{padding}{text}  ") }
        };
        format!("{}\n", row.iter().enumerate().map(cell).collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
