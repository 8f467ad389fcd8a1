//! Takes away the box that people draw round a board, or round each of its cells.

use std::borrow::Cow;

use mice_search::text::offset_in;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
const CORNERS: &str = "+┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╰╯";
const STROKES: [char; 5] = ['-', '=', '─', '━', '═'];

/// Whether a line is one across the board, such as `+---+---+`.
fn is_border(line: &str) -> bool {
    let belongs = |letter: char| {
        letter.is_whitespace()
            || letter == ':'
            || STROKES.contains(&letter)
            || BARS.contains(&letter)
            || CORNERS.contains(letter)
    };
    line.matches(STROKES).count() >= 3 && line.chars().all(belongs)
}

/// What lies between the sides of the box. `width` is that of its top, if it has one, for a row
/// whose right side is open as an exit.
fn inside(row: &str, width: Option<usize>) -> &str {
    let Some(rest) = row.trim_start().strip_prefix(BARS) else { return row };
    if let Some(inside) = rest.trim_end().strip_suffix(BARS) {
        return inside;
    }
    let right_side = width.and_then(|width| rest.char_indices().nth(width.saturating_sub(2)));
    right_side.map_or(rest, |(offset, _)| &rest[..offset])
}

/// A text that is being copied in parts. The rest is blank, so offsets stay true.
struct Stencil<'a> {
    text: &'a str,
    copy: String,
}

impl Stencil<'_> {
    /// Writes `shown` where `part` of the text begins. It must be no longer.
    fn write(&mut self, part: &str, shown: &str) {
        for byte in self.text[self.copy.len()..offset_in(self.text, part)].bytes() {
            self.copy.push(if byte == b'\n' { '\n' } else { ' ' });
        }
        self.copy += shown;
    }
}

/// The text with blanks in place of any box, and `_` for each cell that the box leaves empty.
/// Every other character keeps its offset. So the row `| 1 |   | 3 |` becomes `  1  _    3 `.
pub(super) fn unframed(text: &str) -> Cow<'_, str> {
    // Most boards are one line, and no box is.
    if !text.contains('\n') {
        return text.into();
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let (borders, rows): (Vec<&str>, Vec<&str>) = lines.partition(|line| is_border(line));
    let boxed_rows = rows.iter().filter(|row| row.trim_start().starts_with(BARS)).count();
    if borders.is_empty() && boxed_rows < 2 {
        return text.into();
    }

    let width = borders.first().map(|border| border.trim().chars().count());
    // The top is as wide as a square with one character a cell, and two corners.
    let is_tight_square = width == Some(boxed_rows + 2);
    let mut stencil = Stencil { text, copy: String::new() };
    for row in rows {
        let inside = inside(row, width);
        let is_boxed = inside.len() < row.len();
        if inside.contains(BARS) {
            for cell in inside.split(BARS) {
                let is_blank = !cell.is_empty() && cell.trim().is_empty();
                stencil.write(cell, if is_blank { "_" } else { cell });
            }
        } else if is_boxed && is_tight_square {
            // A square with a character a cell has no room for spacing, so its blanks are cells.
            stencil.write(inside, &inside.replace(' ', "_"));
        } else {
            stencil.write(inside, inside);
        }
    }
    stencil.copy.into()
}
