//! Reads text that is nothing but *steps*: moves, boards, or a move with its board.
//!
//! The puzzle's family reads single moves and boards. This file tries the ways to cut a line into
//! those, such as `3-4, 5-3`, `>_< -> _><` or `1-2: _><`.

use std::cell::OnceCell;

use mice_search::model::{Puzzle, State};

use super::words::without_link;
use crate::puzzles::{AnyPuzzle, Family, WrittenMove};

/// What may stand between a move and its board.
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', ':', '|'];
/// No move has more words or more separators than this.
const MAX_WORDS_IN_A_MOVE: usize = 12;

/// A longer line is read in parts. No board is as long.
pub(crate) const LONG_LINE_BYTES: usize = 1 << 18;

/// A board, or why it is none of this puzzle's. That makes a wrong step, not an unreadable one.
pub(crate) type Board = Result<State, String>;

/// One step of an answer: a move, the board after it, or both.
#[derive(Clone)]
pub(crate) struct Step {
    pub made: Option<WrittenMove>,
    pub board: Option<Board>,
}

impl Step {
    pub fn of_move(made: WrittenMove) -> Self {
        Self { made: Some(made), board: None }
    }

    pub fn of_board(board: Board) -> Self {
        Self { made: None, board: Some(board) }
    }

    fn has_wrong_board(&self) -> bool {
        matches!(self.board, Some(Err(_)))
    }
}

/// Whether no step has a board of another puzzle. Valid steps may still be illegal.
pub(crate) fn are_valid(steps: &[Step]) -> bool {
    !steps.iter().any(Step::has_wrong_board)
}

/// Reads text that holds nothing but steps of a built-in puzzle.
pub(crate) struct StepReader<'a> {
    pub puzzle: &'a AnyPuzzle,
    pub family: &'a dyn Family,
    /// It is worked out late, as few answers need it.
    shape: OnceCell<BoardShape>,
}

#[derive(Clone, Copy)]
struct BoardShape {
    rows: usize,
    /// In the first row, blanks aside.
    symbols: usize,
}

impl<'a> StepReader<'a> {
    /// `None` for a user's own puzzle, which has no notation.
    pub fn new(puzzle: &'a AnyPuzzle) -> Option<Self> {
        Some(Self { puzzle, family: puzzle.family()?, shape: OnceCell::new() })
    }

    /// The steps that make up all of `text`. A board of this puzzle is never taken for moves.
    pub fn read(&self, text: &str) -> Option<Vec<Step>> {
        if let Some(board) = self.valid_board(text) {
            return Some(vec![Step::of_board(Ok(board))]);
        }
        self.moves(text)
            .or_else(|| self.boards(text))
            .or_else(|| self.move_with_board(text))
            .or_else(|| Some(vec![Step::of_board(self.board(text)?)]))
    }

    /// Moves alone, such as `3-4, 5-3`.
    pub fn moves(&self, text: &str) -> Option<Vec<Step>> {
        Some(self.family.read_moves(text)?.into_iter().map(Step::of_move).collect())
    }

    /// One board of this very puzzle.
    pub fn valid_board(&self, text: &str) -> Option<State> {
        if !self.family.may_be_board(text) {
            return None;
        }
        self.puzzle.space().read(text).ok()
    }

    /// One board, perhaps in quotes, and perhaps of another puzzle. `None` if it looks like none.
    fn board(&self, text: &str) -> Option<Board> {
        let text = text.trim().trim_end_matches([',', ';']);
        let error = match self.puzzle.space().read(text) {
            Ok(board) => return Some(Ok(board)),
            Err(error) => error.error,
        };
        let unquoted = text.trim_matches(['"', '\'', '[', ']']);
        if unquoted.len() < text.len()
            && let Some(board) = self.valid_board(unquoted)
        {
            return Some(Ok(board));
        }
        if self.family.resembles_board(text) { Some(Err(error.to_string())) } else { None }
    }

    /// Several boards on one line, such as `>_< -> _><`. What ends the first of them parts them
    /// all.
    fn boards(&self, text: &str) -> Option<Vec<Step>> {
        let between_arrows = text.split("->").flat_map(|part| part.split('→'));
        let in_brackets =
            text.split_inclusive([')', ']']).map(|part| part.trim_start_matches(SEPARATORS));
        self.each_a_board(between_arrows)
            .or_else(|| self.each_a_board(text.split([',', ';'])))
            .or_else(|| self.each_a_board(text.split_whitespace()))
            .or_else(|| self.each_a_board(in_brackets))
    }

    /// `None` unless there are two parts or more, each is a board, and the first is valid.
    fn each_a_board<'t>(&self, parts: impl Iterator<Item = &'t str>) -> Option<Vec<Step>> {
        let mut parts = parts.filter(|part| !part.trim().is_empty()).peekable();
        let first = parts.next()?;
        parts.peek()?;
        let mut steps = vec![Step::of_board(Ok(self.board(first)?.ok()?))];
        for part in parts {
            steps.push(Step::of_board(self.board(part)?));
        }
        Some(steps)
    }

    /// A board with its move after or before it, such as `1-2: _><`. Each cut near either end is
    /// tried, and one that gives a valid board is preferred.
    fn move_with_board(&self, text: &str) -> Option<Vec<Step>> {
        let cuts = text.match_indices(SEPARATORS).map(|(offset, _)| text.split_at(offset));
        let board_first = cuts.clone().rev().take(MAX_WORDS_IN_A_MOVE);
        let move_first = cuts.take(MAX_WORDS_IN_A_MOVE).map(|(made, board)| (board, made));
        let mut with_wrong_board = None;
        for (board, made) in board_first.chain(move_first) {
            let Some(step) = self.pair(made, board.trim_matches(SEPARATORS)) else { continue };
            if !step.has_wrong_board() {
                return Some(vec![step]);
            }
            with_wrong_board.get_or_insert(vec![step]);
        }
        with_wrong_board
    }

    /// The step that these two texts make, if they are one move and one board.
    fn pair(&self, made: &str, board: &str) -> Option<Step> {
        let [made] = self.family.read_moves(made)?.try_into().ok()?;
        // A dash in front may be the board's gap, or only link it to the move.
        let board = match self.valid_board(board) {
            Some(board) => Ok(board),
            None => self.board(without_link(board))?,
        };
        Some(Step { made: Some(made), board: Some(board) })
    }

    /// The steps at the front of a long line, and the rest of it. A cut within a step leaves a part
    /// that does not read.
    pub fn first_part<'t>(&self, line: &'t str) -> Option<(Vec<Step>, &'t str)> {
        if line.len() <= LONG_LINE_BYTES {
            return Some((self.read(line)?, ""));
        }
        let front = &line[..line.floor_char_boundary(LONG_LINE_BYTES)];
        let commas = front.rmatch_indices([',', ';']).take(MAX_WORDS_IN_A_MOVE);
        let blanks = front.rmatch_indices([' ', '\t']).take(MAX_WORDS_IN_A_MOVE);
        for cut in commas.chain(blanks).map(|(offset, _)| offset).chain([front.len()]) {
            if let Some(steps) = self.read(&line[..cut])
                && are_valid(&steps)
            {
                return Some((steps, &line[cut..]));
            }
        }
        None
    }

    fn shape(&self) -> BoardShape {
        *self.shape.get_or_init(|| {
            let rows = self.puzzle.rows(&self.puzzle.start());
            BoardShape { rows: rows.len(), symbols: symbol_count(&rows[0]) }
        })
    }

    pub fn is_as_wide_as_a_row(&self, line: &str) -> bool {
        symbol_count(line) == self.shape().symbols
    }

    /// The board of this puzzle whose rows are the first lines of `text`, and the last of those.
    pub fn leading_board_in_rows<'t>(&self, text: &'t str) -> Option<(State, &'t str)> {
        let height = self.shape().rows;
        if height == 1 || is_frame(text.lines().next()?) {
            return None;
        }
        let lines = text.lines().map(str::trim_end).take_while(|line| !line.is_empty());
        let rows: Vec<_> = lines.filter(|line| !is_frame(line)).take(height).collect();
        let last = *rows.get(height - 1)?;
        let board = self.valid_board(&rows.join("\n"))?;
        // If one line is a board by itself, the reader has only skipped the others as titles.
        if rows.iter().any(|row| self.valid_board(row).is_some()) {
            return None;
        }
        Some((board, last))
    }
}

/// A line that only draws the box round a board's cells.
fn is_frame(line: &str) -> bool {
    let is_stroke = |letter| "+-=| ".contains(letter) || ('─'..='╿').contains(&letter);
    line.chars().all(is_stroke) && line.contains(['+', '─', '═'])
}

fn symbol_count(row: &str) -> usize {
    row.chars().filter(|letter| !letter.is_whitespace()).count()
}
