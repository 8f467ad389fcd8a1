//! A rule file compiled for one start, with what follows from its rules.

use std::sync::{Arc, OnceLock};

use super::matcher::Matcher;
use super::packing::Layout;
use crate::model::Result;
use crate::puzzles::rules::ground::{CellRule, Domains, Placement, Term, is_reversible, may_repeat};
use crate::puzzles::rules::inference::{Advance, find_advance};
use crate::puzzles::rules::syntax::{Definition, Goal, Variant};

/// A goal in terms of fields. Its sets are sets of codes.
pub(crate) enum Target {
    /// What each field may hold.
    Fields(Vec<u128>),
    /// How many fields must hold a code of each set.
    Counts(Vec<(u128, i64)>),
}

pub(crate) enum Undo {
    Reversible,
    Predecessors(Matcher),
    Unknown,
}

pub(crate) struct Compiled {
    pub definition: Definition,
    pub variants: Vec<Variant>,
    pub layout: Layout,
    /// The placements that can change something, in move order, and the variant and corner of each.
    pub placements: Vec<Placement>,
    pub sites: Vec<(u32, u32)>,
    pub moves: Matcher,
    pub may_repeat: bool,
    pub undo: Undo,
    pub advance: Option<Advance>,
    pub most_changed: usize,
    /// The goals that are not ruled out by what the cells can hold.
    pub targets: Vec<Target>,
    pub pictured_goals: Matcher,
    key: OnceLock<Arc<str>>,
}

fn target(goal: &Goal, layout: &Layout) -> Option<Target> {
    let domains = &layout.domains;
    match goal {
        Goal::Picture(picture) => {
            let allowed: Vec<_> = picture
                .cells
                .iter()
                .zip(&domains.cells)
                .map(|(&letter, held)| domains.symbols(letter) & held)
                .collect();
            (!allowed.contains(&0)).then(|| {
                Target::Fields(layout.cells.iter().map(|&cell| layout.codes(allowed[usize::from(cell)])).collect())
            })
        }
        Goal::Count(counts) => {
            let among_fields = |&(letter, count): &(char, u32)| {
                let symbols = domains.symbols(letter);
                let fixed = domains.cells.iter().filter(|&held| held.is_power_of_two() && held & symbols != 0).count();
                (layout.codes(symbols), i64::from(count) - fixed as i64)
            };
            Some(Target::Counts(counts.iter().map(among_fields).collect()))
        }
    }
}

/// A picture goal as a placement that changes nothing.
fn goal_test(goal: &Goal, layout: &Layout) -> Option<Placement> {
    let Goal::Picture(picture) = goal else { return None };
    target(goal, layout)?;
    let mut test = Placement::default();
    for &cell in &layout.cells {
        let allowed = layout.domains.symbols(picture.cells[usize::from(cell)]);
        if layout.domains.cells[usize::from(cell)] & !allowed != 0 {
            let term = Term::Bound(test.variables.len() as u16);
            test.variables.push(allowed);
            test.cells.push(CellRule { cell, before: term, after: term });
        }
    }
    Some(test)
}

impl Compiled {
    pub fn new(definition: Definition) -> Result<Self> {
        let variants = definition.variants();
        let layout = Layout::new(Domains::new(&definition, &variants)?);
        let domains = &layout.domains;
        let (mut placements, mut sites) = (Vec::new(), Vec::new());
        for (variant, index) in variants.iter().zip(0..) {
            for corner in domains.corners(variant) {
                if let Some(placement) =
                    Placement::new(variant, corner, domains).filter(|placement| placement.writes().next().is_some())
                {
                    placements.push(placement);
                    sites.push((index, corner as u32));
                }
            }
        }
        let undo = match placements.iter().map(|placement| placement.undone(domains)).collect::<Option<Vec<_>>>() {
            Some(undone) if is_reversible(&placements, &undone) => Undo::Reversible,
            Some(undone) => Undo::Predecessors(Matcher::new(&undone, &layout)?),
            None => Undo::Unknown,
        };
        let goals = || definition.goals.iter().map(|(goal, _)| goal);
        Ok(Self {
            moves: Matcher::new(&placements, &layout)?,
            may_repeat: may_repeat(&placements),
            advance: if matches!(undo, Undo::Reversible) { None } else { find_advance(&placements, domains.width) },
            most_changed: placements.iter().map(|placement| placement.writes().count()).max().unwrap_or(1),
            targets: goals().filter_map(|goal| target(goal, &layout)).collect(),
            pictured_goals: Matcher::new(
                &Vec::from_iter(goals().filter_map(|goal| goal_test(goal, &layout))),
                &layout,
            )?,
            key: OnceLock::new(),
            undo,
            placements,
            sites,
            layout,
            variants,
            definition,
        })
    }

    /// Equal where boards are packed alike and have the same moves and goals.
    pub fn key(&self) -> Arc<str> {
        let domains = &self.layout.domains;
        Arc::clone(self.key.get_or_init(|| {
            format!("{} {:x?}", self.definition.rules_and_goals(), (&domains.alphabet, &domains.cells, domains.width))
                .into()
        }))
    }

    /// The code of every field for each goal, if each is one whole board.
    pub fn goal_boards(&self) -> Option<Vec<Vec<u8>>> {
        let board = |target: &Target| match target {
            Target::Fields(fields) => {
                fields.iter().map(|codes| codes.is_power_of_two().then(|| codes.trailing_zeros() as u8)).collect()
            }
            Target::Counts(_) => None,
        };
        self.targets.iter().map(board).collect()
    }

    /// Whether the one goal fixes the count of a symbol that every move changes alike.
    pub fn solutions_are_equally_long(&self) -> bool {
        let (Some(Advance { clocks, .. }), [(Goal::Count(counts), _)]) = (&self.advance, &self.definition.goals[..])
        else {
            return false;
        };
        counts
            .iter()
            .map(|&(letter, _)| self.layout.domains.symbols(letter))
            .any(|symbols| symbols.is_power_of_two() && symbols & clocks != 0)
    }
}
