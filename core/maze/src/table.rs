//! Mazes with one character or one separated token for each cell: what blocks and digits share.
//!
//! This file tells the rows from the titles and labels round them, and [`Draft`] reads their cells.

use mice_search::model::Result;

use super::columns::Columns;
use super::division::{Division, SEPARATORS};
use super::draft::Draft;
use super::legend::Legend;
use super::own_marks::find_own_mark;
use super::page::{Line, Page, check_spacing};
use super::plan::Plan;
use super::provenance::Provenance;
use super::{data_frame, header, titles};

const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

fn is_bare_bracket(line: &Line<'_>) -> bool {
    let is_punctuation = |letter: char| {
        letter.is_whitespace() || BRACKETS.contains(&letter) || SEPARATORS.contains(&letter)
    };
    line.text.chars().all(is_punctuation) && line.text.contains(BRACKETS)
}

/// The page's lines, without those that only open and close a list.
pub(super) fn unbracketed(page: Page<'_>) -> &[Line<'_>] {
    let are_brackets_walls = page.wall.is_some_and(|wall| wall.contains(BRACKETS));
    let [first, _, .., last] = page.lines else { return page.lines };
    if are_brackets_walls || !is_bare_bracket(last) {
        return page.lines;
    }
    let start = usize::from(is_bare_bracket(first));
    &page.lines[start..page.lines.len() - 1]
}

/// A spreadsheet saves its empty rows as separators. One line is always left.
fn without_empty_last_rows<'a, 'b>(mut lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    while let [_, .., last] = lines
        && last.text.chars().all(|letter| SEPARATORS.contains(&letter))
    {
        lines = &lines[..lines.len() - 1];
    }
    lines
}

/// The index of the line that names the columns, if one does. It follows the titles, or has passed
/// for the last of them.
fn column_names_at(lines: &[Line<'_>], title_count: usize, division: Division) -> Option<usize> {
    [title_count, title_count.saturating_sub(1)]
        .into_iter()
        .find(|&index| data_frame::has_column_names(&lines[index..], division))
}

/// The lines of a page, divided into the rows of the maze and those above them.
pub(super) struct Table<'a> {
    /// Titles, sizes and lines that give the ends.
    above: &'a [Line<'a>],
    pub rows: &'a [Line<'a>],
    division: Division,
    /// Whether each row begins with its own number.
    has_index: bool,
}

impl<'a> Table<'a> {
    pub fn of(mut lines: &'a [Line<'a>], legend: Legend<'_>) -> Result<Self> {
        if legend == Legend::Digits {
            lines = without_empty_last_rows(lines);
        }
        let last = lines[lines.len() - 1];
        if legend == Legend::Digits && !last.has_digit() && last.has_letter() {
            let message = "this line below the maze is no row of it; move it above the maze";
            return Err(last.place(0).error(message));
        }

        let division = Division::of(last.text, legend);
        let is_separated = division != Division::Letters;
        let title_count = titles::count(lines, legend, division);
        let names_at =
            if is_separated { column_names_at(lines, title_count, division) } else { None };
        let (above, names, rows) = match names_at {
            Some(index) => (&lines[..index], Some(&lines[index]), &lines[index + 1..]),
            None => (&lines[..title_count], None, &lines[title_count..]),
        };
        check_spacing(rows)?;

        let has_index = is_separated && data_frame::has_index(rows, names, division);
        Ok(Self { above, rows, division, has_index })
    }

    pub fn read(&self, legend: Legend<'_>, provenance: Provenance) -> Result<Plan> {
        let draft = match self.division {
            Division::Letters => self.read_letters(legend)?,
            Division::Blanks | Division::Separator(_) => self.read_tokens(legend)?,
        };
        let mut plan = draft.into_plan(provenance);
        header::apply(self.above, &mut plan);
        if matches!(legend, Legend::Custom(_)) {
            plan.clues.unknown_mark =
                find_own_mark(self.rows, self.division, self.has_index, legend);
        }
        Ok(plan)
    }

    fn read_letters(&self, legend: Legend<'_>) -> Result<Draft> {
        let columns = Columns::of(self.rows, legend);
        let width = self.rows.iter().map(|line| columns.cell_count(line)).max().unwrap_or(0);
        let mut draft = Draft::new(self.rows, width)?;
        draft.indent_cells = columns.indent_cells();
        // Large mazes are ASCII, so those meanings are looked up.
        let ascii = std::array::from_fn(|code| legend.of_letter(char::from(code as u8)));
        for (row, line) in self.rows.iter().enumerate() {
            draft.put_letters(row, line, &columns, legend, &ascii)?;
        }
        if legend == Legend::Digits {
            self.check_widths(width, |line| columns.cell_count(line))?;
        }
        Ok(draft)
    }

    fn read_tokens(&self, legend: Legend<'_>) -> Result<Draft> {
        let division = self.division;
        let index_cells = usize::from(self.has_index);
        // Some programs end every row with a separator, and stripping blanks can take a tab away.
        let ends_in_separator = match division {
            Division::Separator(separator) => {
                self.rows.iter().all(|line| line.text.ends_with(separator))
            }
            Division::Letters | Division::Blanks => false,
        };
        let cell_count = |line: &Line<'_>| {
            let has_empty_end = ends_in_separator && division.tokens(line.text).last() == Some("");
            division.cell_count(line.text).saturating_sub(index_cells + usize::from(has_empty_end))
        };

        let width = self.rows.iter().map(cell_count).max().unwrap_or(0);
        let mut draft = Draft::new(self.rows, width)?;
        for (row, line) in self.rows.iter().enumerate() {
            draft.put_tokens(row, line, division.tokens(line.text).skip(index_cells), legend)?;
        }
        if !matches!(legend, Legend::Blocks(_)) {
            self.check_widths(width, cell_count)?;
        }
        Ok(draft)
    }

    /// Fails at a row that is not `width` cells wide. Only rows of blocks may be ragged, since
    /// editors strip the floor from their ends.
    fn check_widths(&self, width: usize, cell_count: impl Fn(&Line<'_>) -> usize) -> Result<()> {
        for line in self.rows {
            let cells = cell_count(line);
            if cells != width {
                let message = format!("this row has {cells} cells, but others have {width}");
                return Err(line.place(0).error(message));
            }
        }
        Ok(())
    }
}
