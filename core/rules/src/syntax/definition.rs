//! A whole rule puzzle, as it was written.

use std::sync::Arc;

use mice_search::model::{Error, Result};
use mice_search::text::{LineCol, grouped};
use mice_task::Values;

use super::board::Board;
use super::goal::Goal;
use super::picture::{ANY, EMPTY};
use super::rule::Rule;
use super::rule_set::{MAX_CELLS, RuleSet};
use super::workload::Workload;

/// A start, whose board knows the rules, and the goals.
#[derive(Clone)]
pub struct Definition {
    pub start: Board,
    /// Any of them will do. Each has its place in the file, if it comes from one.
    pub goals: Arc<[(Goal, Option<LineCol>)]>,
}

impl Definition {
    pub fn rules(&self) -> &RuleSet {
        &self.start.rules
    }

    /// Every symbol that the start or the edge holds, or a rule writes, in order.
    pub fn alphabet(&self) -> Vec<char> {
        let rules = self.rules();
        let parts = rules.rewrites().flat_map(|rewrite| &rewrite.parts);
        let written = sorted_set(parts.flat_map(|part| &part.to.cells).copied().collect());
        let mut symbols = self.start.pieces.cells.clone();
        symbols.extend(rules.edge.piece());
        for letter in written {
            if let Some(members) = rules.cycles.get(&letter) {
                symbols.extend(members);
            } else if letter != ANY && !rules.classes.contains_key(&letter) {
                symbols.push(letter);
            }
        }
        if rules.moves.iter().any(Rule::moves_a_piece) {
            symbols.push(EMPTY);
        }
        sorted_set(symbols)
    }

    /// Whether a goal has this very letter.
    pub fn goals_mention(&self, letter: char) -> bool {
        self.goals.iter().any(|(goal, _)| goal.letters().any(|own| own == letter))
    }

    /// Fails unless the puzzle can be compiled.
    pub fn check(&self) -> Result<()> {
        let pieces = &self.start.pieces;
        if let Some(problem) = self.goals.iter().find_map(|(goal, _)| goal.misfit(pieces)) {
            return Err(Error::input(problem));
        }
        if let Some(problem) = self.rules().walls.as_ref().and_then(|walls| walls.misfit(pieces)) {
            return Err(Error::input(problem));
        }
        if pieces.cells.len() > MAX_CELLS {
            let limit = format!("{} cells", grouped(MAX_CELLS));
            return Err(Error::limit("the board is too large", limit));
        }
        let symbols = self.alphabet().len();
        if symbols > Values::CAPACITY {
            let problem = format!("the board and the rules use {symbols} symbols");
            return Err(Error::limit(problem, Values::CAPACITY));
        }
        Workload::of(self)?;
        Ok(())
    }

    /// Everything that decides an answer, apart from the pieces at the start.
    pub fn summary(&self) -> String {
        let goals: Vec<_> = self.goals.iter().map(|(goal, _)| goal).collect();
        format!(
            "{} {goals:?} {}",
            self.rules().summary(),
            String::from_iter(self.start.marks.iter())
        )
    }
}

fn sorted_set(mut symbols: Vec<char>) -> Vec<char> {
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}
