//! Finds the board that a written move leads to.
//!
//! People leave out what seems obvious, so a [`Written`] move works as a filter. Every move of the
//! board is generated, and kept if it agrees with the name, the piece, the directions and the
//! distance, as far as those were written. Those that are kept must lead to just one new board.
//! If none does, the nearest miss gives the reason.

use mice_search::space::bits::Wide;
use mice_search::text::quoted;
use mice_task::{Fault, Trace};

use super::labels::explain;
use super::written::{Written, WrittenRun};
use crate::compiled::Compiled;
use crate::lowering::{Grounding, RuleMove, forbidden_picture};
use crate::syntax::{Board, Picture, Repeat, Rewrite, Rule, RuleSet, Square};

/// A longer run is cut to this, which is more than any move has.
const MAX_WRITTEN_STEPS: usize = 100_000;
/// Of three different outcomes two change the board, which shows that a move is ambiguous.
const MAX_OUTCOMES: usize = 3;

/// The moves of one board that agree with a written one, wholly or in part.
#[derive(Default)]
struct Matches {
    /// The different states that the moves which fit all of it lead to.
    outcomes: Vec<Wide>,
    /// A state that such a move would lead to, but which is forbidden.
    forbidden: Option<Wide>,
    /// Whether a move has its name and its mover, whichever way that goes.
    has_mover: bool,
}

impl Matches {
    fn add_outcome(&mut self, next: Wide) {
        if self.outcomes.len() < MAX_OUTCOMES && !self.outcomes.contains(&next) {
            self.outcomes.push(next);
        }
    }
}

impl Written {
    /// The board after this move, or why there is none.
    pub fn outcome(&self, compiled: &Compiled, before: &Board) -> Result<Board, String> {
        let grounding = &compiled.grounding;
        let executor = &compiled.prepared.executor;
        let pieces = &before.pieces;
        let values = grounding.state_of(pieces).ok_or("this board is not one of the puzzle's")?;
        let state: Wide = executor.pack(&values);
        let matches = self
            .find_matches(compiled, pieces, &state)
            .map_err(|fault| explain(fault, grounding).to_string())?;

        let mut changed = matches.outcomes.iter().filter(|&next| *next != state);
        match (changed.next(), changed.next()) {
            (Some(next), None) => Ok(grounding.board_of(&executor.unpack(next))),
            (Some(_), Some(_)) if !self.squares.is_empty() && has_several_places(grounding) => {
                Err("it could be several moves; give a square for each place, and the way".into())
            }
            (Some(_), Some(_)) => {
                Err("it could be several moves; say which move, which piece and which way".into())
            }
            (None, _) => Err(self.why_no_move(&matches, pieces, compiled)),
        }
    }

    /// Tries every move of a board, which is given both as `pieces` and packed as `state`.
    fn find_matches(
        &self,
        compiled: &Compiled,
        pieces: &Picture,
        state: &Wide,
    ) -> Result<Matches, Fault> {
        let mut matches = Matches::default();
        let executor = &compiled.prepared.executor;
        executor.each_attempt(state, |trace, next| {
            let made = compiled.grounding.rule_move(trace);
            let rule = &compiled.grounding.rules().moves[made.rule];
            if !self.fits_mover(rule, &made, pieces, &compiled.grounding) {
                return Ok(());
            }
            matches.has_mover = true;

            let outcome = match self.steps(rule) {
                // Only one path to each end is generated, so a written path is walked instead.
                Some(steps) if rule.repeat == Repeat::Path => {
                    follow_path(compiled, rule, trace, &steps, state)?
                }
                steps if self.fits_steps(rule, &made, steps.as_deref()) => Some(next.clone()),
                _ => None,
            };
            match outcome {
                Some(next) if executor.is_forbidden(&next) => matches.forbidden = Some(next),
                Some(next) => matches.add_outcome(next),
                None => {}
            }
            Ok(())
        })?;
        Ok(matches)
    }

    /// Whether the name, label and squares, as far as they are given, fit a move.
    fn fits_mover(
        &self,
        rule: &Rule,
        made: &RuleMove,
        pieces: &Picture,
        grounding: &Grounding,
    ) -> bool {
        let symbol_at = |square: Square| match grounding.surface.cell(square) {
            Some(cell) => Some(pieces.cells[cell]),
            None => grounding.rules().edge.piece(),
        };
        let symbol = symbol_at(made.mover[0]);
        let has_squares = match self.squares[..] {
            // Any square of a rigid piece stands for it.
            [square] if rule.moves_a_piece() => symbol_at(square) == symbol,
            _ => made.squares().starts_with(&self.squares),
        };
        has_squares
            && self.name.as_ref().is_none_or(|name| *name == rule.name)
            && self.label.is_none_or(|label| Some(label) == symbol)
    }

    /// The direction of each step, if all are given. A rule with one direction needs none named.
    fn steps(&self, rule: &Rule) -> Option<Vec<u8>> {
        let only_turn = match rule.turns[..] {
            [turn] => Some(turn as u8),
            _ => None,
        };
        let mut steps = Vec::new();
        for run in &self.runs {
            let count = run.steps.unwrap_or(1).min(MAX_WRITTEN_STEPS);
            steps.extend(std::iter::repeat_n(run.direction.or(only_turn)?, count));
            // The move is too long already, and need not get longer.
            steps.truncate(MAX_WRITTEN_STEPS + 1);
        }
        if steps.is_empty() { None } else { Some(steps) }
    }

    /// Whether a move goes the way that was written, and as far.
    fn fits_steps(&self, rule: &Rule, made: &RuleMove, steps: Option<&[u8]>) -> bool {
        // A slide to the end needs no distance.
        if let [WrittenRun { direction, steps: None }] = self.runs[..]
            && rule.repeat == Repeat::End
        {
            return direction == Some(made.steps[0]);
        }
        match steps {
            Some(steps) => *steps == *made.steps,
            None => self.runs.iter().all(|run| run.steps == Some(made.steps.len())),
        }
    }

    /// For a written move none of whose matches changes the board.
    fn why_no_move(&self, matches: &Matches, pieces: &Picture, compiled: &Compiled) -> String {
        if let Some(next) = &matches.forbidden
            && let state = compiled.prepared.executor.unpack(next)
            && let Some(picture) = forbidden_picture(&state, &compiled.grounding)
        {
            let shown = quoted(&picture.to_string());
            return format!("it would lead to {shown}, which `never` forbids");
        }
        if !matches.outcomes.is_empty() {
            return "it changes nothing".into();
        }
        if let Some(label) = self.label
            && !pieces.cells.contains(&label)
        {
            return format!("there is no `{label}` on the board");
        }
        self.why_unmatched(matches, pieces, compiled.grounding.rules())
    }

    /// For a written move that fits none of the board's.
    fn why_unmatched(&self, matches: &Matches, pieces: &Picture, rules: &RuleSet) -> String {
        if rules.edge.piece().is_none()
            && let Some(why) = self.squares.iter().find_map(|&square| why_outside(square, pieces))
        {
            return why;
        }
        let mut named = rules.moves.iter().filter(|rule| self.name.as_ref() == Some(&rule.name));
        let is_plain_pattern = self.name.is_some()
            && named.all(|rule| rule.rewrite().is_some() && rule.repeat == Repeat::Once);
        let has_lone_number = self.squares.is_empty()
            && self.label.is_none()
            && matches!(self.runs[..], [WrittenRun { direction: None, steps: Some(_) }]);
        if is_plain_pattern && has_lone_number {
            "it takes no distance, and a square is written as `row,column`, counted from 0".into()
        } else if is_plain_pattern && !matches.has_mover && self.squares.len() == 1 {
            "its pattern does not fit at that square".into()
        } else if matches.has_mover {
            "that way is blocked, or the move does not go that way or that far".into()
        } else if self.squares.len() > 1 {
            "the rule does not apply at those squares now".into()
        } else if self.label.is_some() || !self.squares.is_empty() {
            "that piece cannot make this move now".into()
        } else {
            "nothing can make this move now".into()
        }
    }
}

/// Names the row or the column that the board lacks, if it lacks one.
fn why_outside(square: Square, board: &Picture) -> Option<String> {
    let axes = [("row", square.row, board.height()), ("column", square.column, board.width)];
    let (axis, number, _) =
        axes.into_iter().find(|&(_, number, len)| !(0..len as i32).contains(&number))?;
    Some(format!("there is no {axis} {number}; {axis}s count from 0"))
}

fn has_several_places(grounding: &Grounding) -> bool {
    grounding.rules().moves.iter().filter_map(Rule::rewrite).any(Rewrite::has_several_places)
}

/// Where the traced mover ends if it takes these steps, which need not be the shortest way there.
fn follow_path(
    compiled: &Compiled,
    rule: &Rule,
    trace: &Trace,
    steps: &[u8],
    state: &Wide,
) -> Result<Option<Wide>, Fault> {
    let way_of = |&step: &u8| rule.turns.iter().position(|&turn| turn == usize::from(step));
    match steps.iter().map(way_of).collect::<Option<Vec<_>>>() {
        Some(ways) => compiled.prepared.executor.follow(trace, &ways, state),
        None => Ok(None),
    }
}
