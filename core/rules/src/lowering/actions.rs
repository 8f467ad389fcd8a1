//! Lowers the moves of a rule file to the actions of a task. An action is a list of stages:
//!
//! | The move has | Its stage |
//! | --- | --- |
//! | `from` and `to` | `Choose`: any one operator of its pattern applies |
//! | those and `repeat` | `Travel`: one piece takes step after step, each an operator |
//! | `piece` | `Travel`, where each step is a `Shift` of a whole rigid piece |
//! | `after`, or the file has | then a `Fixpoint` of the forced rules |
//!
//! A *variant* is a move in one direction, and a `Way` is the kind of step that it takes.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use mice_task::{Action, Hops, Shift, Stage, Travel, Var, Way};

use super::grounding::Grounding;
use super::variants::Variant;
use crate::syntax::{EMPTY, Edge, Motion, Repeat, Rule};

/// Each action of the task, in move order.
pub(super) fn lower(grounding: &Grounding) -> Vec<Action> {
    let lowering =
        Lowering { grounding, successors: Default::default(), tracks: Default::default() };
    let variants = &grounding.patterns.variants;
    grounding.actions.iter().map(|range| lowering.action(&variants[range.clone()])).collect()
}

/// Holds the tables that all rigid pieces share.
struct Lowering<'a> {
    grounding: &'a Grounding,
    /// For each direction, the variable next to each variable.
    successors: [OnceCell<Arc<[Option<Var>]>>; 4],
    /// The row of each variable, and its column.
    tracks: [OnceCell<Arc<[usize]>>; 2],
}

impl Lowering<'_> {
    /// The action of one variant, or of all the variants of a path.
    fn action(&self, variants: &[Variant]) -> Action {
        let rule = &self.grounding.rules().moves[variants[0].rule];
        let mut stages = Vec::new();
        stages.extend(self.moving_stage(rule, variants));
        stages.extend(self.forced_stage(&variants[0]));
        Action { cost: rule.cost, stages }
    }

    /// `None` for a move that only has forced rules.
    fn moving_stage(&self, rule: &Rule, variants: &[Variant]) -> Option<Stage> {
        if rule.motion == Motion::Still {
            return None;
        }
        if let Some(steps) = variants[0].steps
            && rule.repeat == Repeat::Once
        {
            return Some(Stage::Choose(self.operators_of(steps.first)));
        }
        let ways = variants.iter().filter_map(|variant| self.way(rule, variant)).collect();
        let may_circle = self.grounding.rules().edge == Edge::Wrapped;
        Some(Stage::Travel(Travel { ways, repeat: rule.repeat, may_circle }))
    }

    /// The move's own forced rules, and then the file's. `None` if there are neither.
    fn forced_stage(&self, variant: &Variant) -> Option<Stage> {
        let forced = [&variant.after, &self.grounding.patterns.after];
        if forced.iter().all(|patterns| patterns.is_empty()) {
            return None;
        }
        let lists = forced.map(|patterns| self.grounding.sites.operators_of(patterns.clone()));
        Some(Stage::Fixpoint(lists.into()))
    }

    fn operators_of(&self, pattern: usize) -> Range<usize> {
        self.grounding.sites.operators_of(pattern..pattern + 1)
    }

    fn way(&self, rule: &Rule, variant: &Variant) -> Option<Way> {
        if let Motion::Piece { letter, along } = rule.motion {
            let alphabet = &self.grounding.alphabet;
            return Some(Way::Shift(Shift {
                pieces: alphabet.values(letter),
                blank: alphabet.value(EMPTY)?,
                successors: self.successors(variant.turn),
                tracks: along.then(|| self.tracks(variant.turn)),
            }));
        }
        let steps = variant.steps?;
        let first = self.hops(steps.first);
        let later = if steps.later == steps.first { first.clone() } else { self.hops(steps.later) };
        Some(Way::Operators { first, later })
    }

    /// The operators of a pattern, each with where it takes the moving piece from and to.
    fn hops(&self, pattern: usize) -> Hops {
        let operators = self.operators_of(pattern);
        let hops = operators.clone().map(|operator| self.grounding.hop_of(operator)).collect();
        Hops { hops, operators }
    }

    fn successors(&self, direction: usize) -> Arc<[Option<Var>]> {
        let table = self.successors[direction].get_or_init(|| {
            self.grounding.cells.iter().map(|&cell| self.successor(cell, direction)).collect()
        });
        Arc::clone(table)
    }

    /// A rigid piece crosses no thin wall, and no edge of any kind.
    fn successor(&self, cell: usize, direction: usize) -> Option<Var> {
        let grounding = self.grounding;
        let board = grounding.board();
        let next = board.neighbour(cell, direction)?;
        if let Some(walls) = &grounding.rules().walls
            && grounding.surface.is_parted(walls, board.square(cell), board.square(next))
        {
            return None;
        }
        grounding.vars[next]
    }

    /// The row of each variable for a move across, and its column for a move down or up. A piece
    /// that moves only `along` its line must lie in one of those.
    fn tracks(&self, direction: usize) -> Arc<[usize]> {
        // Right and left are the even directions.
        let axis = direction % 2;
        let track = |&cell: &usize| {
            let (row, column) = self.grounding.board().position(cell);
            [row, column][axis]
        };
        let table =
            self.tracks[axis].get_or_init(|| self.grounding.cells.iter().map(track).collect());
        Arc::clone(table)
    }
}
