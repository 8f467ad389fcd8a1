//! Mazes drawn in any two characters. As in an image, the one that draws the outline is wall.
//!
//! [`outline_letter`] proposes the wall. A [`Sample`] of the rows then finds the floor, and checks
//! that the two make a maze. Both look at the *foot*, or last lines, since titles stand at the top.

use super::division::{Division, SEPARATORS};
use super::header;
use super::marks::Mark;
use super::page::{Line, is_blank};

/// The characters are judged from this many rows at the foot of the picture.
const ROWS_SAMPLED: usize = 256;

/// Whether a character is floor in some known form, so that it is never taken for wall.
fn is_usual_floor(letter: char) -> bool {
    is_blank(letter) || matches!(letter, '.' | '-' | '_')
}

/// Whether at least two fifths of the cells inside an outline are floor. A maze has about half. An
/// open field that is read the wrong way round has only its few obstacles.
pub(super) fn leaves_room_for_corridors(floor_cells: usize, inner_cells: usize) -> bool {
    5 * floor_cells >= 2 * inner_cells
}

/// The character that draws three quarters of the sides and the foot of a picture, if one does. The
/// top may be a title.
pub(super) fn outline_letter(lines: &[Line<'_>]) -> Option<char> {
    let (last, rest) = lines.split_last()?;
    let mut edge: Vec<char> = last.text.chars().collect();
    for line in &rest[rest.len() / 2..] {
        edge.extend(line.text.trim_start().chars().next());
        edge.extend(line.text.chars().last());
    }
    edge.retain(|&letter| !letter.is_whitespace() && !SEPARATORS.contains(&letter));
    edge.sort_unstable();
    let commonest = edge.chunk_by(|left, right| left == right).max_by_key(|same| same.len())?;
    (4 * commonest.len() >= 3 * edge.len()).then_some(commonest[0])
}

/// The cells of a picture whose wall is known, a character each, without separators or spacing.
pub(super) struct Sample {
    wall: char,
    rows: Vec<Vec<char>>,
}

impl Sample {
    pub fn new(lines: &[Line<'_>], wall: char) -> Self {
        let is_row = |line: &&Line<'_>| {
            line.text.contains(wall) && !line.is_prose() && !is_size_or_ends(line)
        };
        let lines = &lines[lines.len().saturating_sub(ROWS_SAMPLED)..];
        let rows: Vec<&Line<'_>> = lines.iter().filter(is_row).collect();
        Self { wall, rows: cells_of(&rows) }
    }

    /// The one character besides the wall and the marks, if there is just one.
    pub fn floor(&self) -> Option<char> {
        let cells = self.rows.iter().flatten().copied();
        let mut others = cells.filter(|&letter| letter != self.wall && Mark::of(letter).is_none());
        let floor = others.next()?;
        let mut count = 1;
        for other in others {
            if other != floor {
                return None;
            }
            count += 1;
        }
        // An unknown character that stands alone is more likely a slip, or someone's own mark.
        (count > 1 || is_usual_floor(floor)).then_some(floor)
    }

    /// Whether the wall runs round corridors. An open field has one character all round it too, but
    /// little else inside.
    pub fn is_walled_maze(&self) -> bool {
        let [_, inner_rows @ .., foot] = &self.rows[..] else { return false };
        let walls_in = |cells: &[char]| cells.iter().filter(|&&letter| letter == self.wall).count();
        let inner_cells = inner_rows.len() * foot.len().saturating_sub(2);
        let inner_floor: usize = inner_rows.iter().map(|row| row.len() - walls_in(row)).sum();
        !is_usual_floor(self.wall)
            && self.floor().is_some()
            && 2 * walls_in(foot) > foot.len()
            && leaves_room_for_corridors(inner_floor, inner_cells)
    }
}

/// Whether a line above the picture gives numbers, which may hold a digit that draws the walls.
fn is_size_or_ends(line: &Line<'_>) -> bool {
    // A longer number, or a 0 or a 1, could be a row.
    let is_size = |numbers: Vec<usize>| {
        numbers.len() <= 2 && numbers.iter().all(|side| (2..100).contains(side))
    };
    header::numbers(line).is_some_and(is_size) || header::names_an_end(line)
}

/// A character for each cell of each row.
fn cells_of(rows: &[&Line<'_>]) -> Vec<Vec<char>> {
    let last = rows.last().map_or("", |line| line.text);
    if let Some(separator) = SEPARATORS.into_iter().find(|&separator| last.contains(separator)) {
        let division = Division::Separator(separator);
        // An empty cell is padded to a blank.
        let letters = |token: &str| format!("{token:1}").chars().collect::<Vec<_>>();
        let cells = |line: &&Line<'_>| division.tokens(line.text).flat_map(letters).collect();
        return rows.iter().map(cells).collect();
    }
    let indent = rows.iter().map(|line| line.indent()).min().unwrap_or(0);
    let step = if rows.iter().all(|line| line.is_spaced(indent)) { 2 } else { 1 };
    rows.iter().map(|line| line.text.chars().skip(indent).step_by(step).collect()).collect()
}
