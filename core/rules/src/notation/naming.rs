//! Puts moves into words, in one of three notations:
//!
//! - A classic such as Sokoban has its own, its *dialect*.
//! - Format 1 gives the top left *corner* of the pattern: `jump right 0,2`.
//! - Later formats are *spoken*: `slide A down 2`.

use std::sync::Arc;

use mice_search::model::{Label, Move, Piece, Place};

use super::subject::{Subject, subject};
use crate::lowering::RuleMove;
use crate::syntax::{Action, Board, DIRECTIONS, LabelStyle, Repeat, RuleSet, Square, Surface};

/// The piece that a move is said to move.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub symbol: char,
    /// Before the move, and after it.
    pub squares: [Square; 2],
}

/// How the moves of one puzzle are written.
pub struct Naming {
    rules: Arc<RuleSet>,
    surface: Surface,
    /// One for each rule, where moves are spoken. They depend on the start alone, so a rule's moves
    /// are written alike throughout.
    pub(super) subjects: Vec<Subject>,
}

impl Naming {
    pub fn new(start: &Board) -> Self {
        let rules = Arc::clone(&start.rules);
        let mut subjects = Vec::new();
        if rules.label_style == LabelStyle::Spoken && rules.dialect.is_none() {
            subjects.extend(rules.moves.iter().map(|rule| subject(rule, start)));
        }
        Self { rules, surface: Surface::of(start), subjects }
    }

    /// `corner` is the square under the pattern's top left corner.
    pub(super) fn describe(&self, made: &RuleMove, mover: Option<Mover>, corner: Square) -> Move {
        let rule = &self.rules.moves[made.rule];
        let positions = mover.and_then(|mover| self.positions(mover.squares));
        let label = match (&self.rules.dialect, self.rules.label_style) {
            (Some(dialect), _) => {
                let mover = mover.map(|mover| mover.symbol).zip(positions);
                dialect.label_move(&Action { rule: made.rule, mover, steps: &made.steps })
            }
            (None, LabelStyle::Spoken) => self.say(made, mover).into(),
            (None, LabelStyle::Corner) => {
                let direction = DIRECTIONS[usize::from(made.steps[0])];
                format!("{} {direction} {corner}", rule.name).into()
            }
        };

        let mut described = Move { label, piece: None, places: None, cost: rule.cost.into() };
        if let Some(Mover { symbol, .. }) = mover {
            // A move that is written as a number names its piece by it.
            described.piece = Some(match described.label {
                Label::Number(number) => Piece::Number(number),
                _ => Piece::Symbol(symbol),
            });
            described.places = positions.map(|[from, to]| (place(from), place(to)));
        }
        described
    }

    /// The row and column of two squares, unless one lies beyond the board.
    fn positions(&self, squares: [Square; 2]) -> Option<[(usize, usize); 2]> {
        let are_inside = squares.iter().all(|&square| self.surface.cell(square).is_some());
        are_inside.then(|| squares.map(|square| (square.row as usize, square.column as usize)))
    }

    /// As a person would say it: `slide A down 2`, `jump 3,1 right down`, `pour 0,3 2,1`.
    fn say(&self, made: &RuleMove, mover: Option<Mover>) -> String {
        let rule = &self.rules.moves[made.rule];
        let mut words = vec![rule.name.clone()];
        match self.subjects[made.rule] {
            Subject::Unsaid => {}
            Subject::Label => words.extend(mover.map(|mover| mover.symbol.to_string())),
            Subject::Squares => words.extend(made.squares().iter().map(Square::to_string)),
        }

        let has_directions = rule.turns.len() > 1;
        for run in made.steps.chunk_by(|before, after| before == after) {
            if has_directions {
                words.push(DIRECTIONS[usize::from(run[0])].to_owned());
            }
            let says_length = match rule.repeat {
                Repeat::Any => true,
                Repeat::Path => run.len() > 1 || !has_directions,
                Repeat::Once | Repeat::End => false,
            };
            if says_length {
                words.push(run.len().to_string());
            }
        }
        words.join(" ")
    }
}

fn place((row, column): (usize, usize)) -> Place {
    Place::Cell(row as u32, column as u32)
}
