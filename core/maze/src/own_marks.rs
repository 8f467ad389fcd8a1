//! Notices a maze whose author has marked its ends with symbols that this reader does not know.
//!
//! With `--wall`, all else is floor. But where the floor is one symbol, and one or two others stand
//! alone on it, those are most likely marks. It would be wrong to take the openings for the ends.

use mice_search::model::Error;
use mice_search::text::{LineCol, quoted};

use super::division::Division;
use super::legend::{Legend, Meaning};
use super::page::Line;

/// The floor, a start and a goal.
const MAX_SYMBOLS: usize = 3;

/// One way in which a maze writes its floor.
struct FloorSymbol<'a> {
    text: &'a str,
    first_place: LineCol,
    /// It stands only once, and is no dot.
    could_be_mark: bool,
}

/// The error that points at such a mark, if there is one.
pub(super) fn find_own_mark(
    rows: &[Line<'_>],
    division: Division,
    has_index: bool,
    legend: Legend<'_>,
) -> Option<Error> {
    let mut symbols: Vec<FloorSymbol<'_>> = Vec::new();
    for line in rows {
        for text in division.cells(line.text).skip(usize::from(has_index)) {
            if text.trim().is_empty() || legend.of_token(text) != Meaning::Floor {
                continue;
            }
            if let Some(known) = symbols.iter_mut().find(|known| known.text == text) {
                known.could_be_mark = false;
            } else if symbols.len() == MAX_SYMBOLS {
                return None;
            } else {
                let first_place = line.place(line.column_of(text));
                symbols.push(FloorSymbol { text, first_place, could_be_mark: text != "." });
            }
        }
    }
    let floor_count = symbols.iter().filter(|symbol| !symbol.could_be_mark).count();
    if floor_count > 1 {
        return None;
    }
    let mark = symbols.iter().find(|symbol| symbol.could_be_mark)?;
    Some(mark.first_place.error(format_args!(
        "{} looks like a mark for an end, but ours are S and E; \
         write those, or give --start and --goal as ROW,COL",
        quoted(mark.text)
    )))
}
