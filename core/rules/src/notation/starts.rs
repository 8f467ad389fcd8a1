//! Starts and goals as people write them for a rule file, whose own start shows what is meant.

use mice_search::model::ParseError;

use crate::syntax::{ANY, Board, Definition, EMPTY, Goal, Picture, read_goal_picture};

/// Brackets and the like round the cells of a list, where the rules give them no meaning.
const DECORATION: &str = "[](){},;'\"";
/// What many people write for the gap.
const ZERO: char = '0';

/// Reads a start for the rules and goals of `known`. It may be a list, or have `0` for the gap.
pub fn read_start(text: &str, known: &Definition) -> Result<Board, ParseError> {
    let own = &known.start.pieces;
    let mut start = Board::read(text, &known.start.rules)?;

    // If a pictured goal or walls fix the shape, a start of another shape must be meant as a list.
    // Otherwise it is a board of its own size.
    let is_pictured = known.goals.iter().any(|(goal, _)| goal.picture.is_some());
    if (is_pictured || known.rules().walls.is_some())
        && !start.pieces.is_shaped_as(own)
        && let Some(reshaped) = reshaped(&start, known)
    {
        start = reshaped;
    }

    // Zeros are gaps if the start has no others, and the file has no use for the symbol `0`.
    let zeros = start.pieces.count(ZERO);
    let gaps = own.count(EMPTY);
    let lacks_gaps = gaps > 0 && start.pieces.count(EMPTY) == 0;
    let has_fitting_zeros = zeros > 0 && (zeros == gaps || !is_pictured);
    if lacks_gaps && has_fitting_zeros && !is_known(ZERO, known) {
        start.pieces.replace(ZERO, EMPTY);
    }
    Ok(start)
}

/// The board without decoration, in the shape of the known start, if it has just enough cells.
fn reshaped(board: &Board, known: &Definition) -> Option<Board> {
    let own = &known.start.pieces;
    let mut cells = Vec::new();
    let mut marks = Vec::new();
    for (cell, symbol) in board.symbols().cells.into_iter().enumerate() {
        if !DECORATION.contains(symbol) || is_known(symbol, known) {
            cells.push(board.pieces.cells[cell]);
            marks.push(board.marks[cell]);
        }
    }
    let has_fitting_rows = [1, own.height()].contains(&board.pieces.height());
    if cells.len() != own.cells.len() || !has_fitting_rows {
        return None;
    }
    let pieces = Picture { width: own.width, cells };
    Some(Board { pieces, marks: marks.into(), rules: board.rules.clone() })
}

/// Whether the rule file uses this letter anywhere.
fn is_known(letter: char, known: &Definition) -> bool {
    let rules = known.rules();
    known.start.pieces.cells.contains(&letter)
        || known.goals_mention(letter)
        || rules.mentions(letter)
        || rules.classes.values().any(|members| members.contains(&letter))
        || rules.floor.iter().any(|pair| pair.symbol == letter || pair.piece == letter)
}

/// Reads a goal for `start`. Like a start it may be written flat, or with `0` for the gap.
pub fn read_goal(text: &str, start: &Board, known: &Definition) -> Result<Goal, ParseError> {
    // A printed state may spell out its marks. As wildcards, its `?` would make it too large.
    if text.contains(ANY)
        && let Ok(board) = Board::read(text, &start.rules)
        && board.pieces.is_shaped_as(&start.pieces)
    {
        return Ok(Goal::picture(board.pieces));
    }

    let mut picture = read_goal_picture(text, &start.rules)?;
    if picture.height() == 1 && picture.cells.len() == start.pieces.cells.len() {
        picture.width = start.pieces.width;
    }
    let zero_is_symbol = start.pieces.cells.contains(&ZERO)
        || known.alphabet().contains(&ZERO)
        || known.rules().classes.contains_key(&ZERO);
    let zeros_fill_gaps =
        picture.count(EMPTY) == 0 && picture.count(ZERO) == start.pieces.count(EMPTY);
    if zeros_fill_gaps && !zero_is_symbol {
        picture.replace(ZERO, EMPTY);
    }
    Ok(Goal::picture(picture))
}
