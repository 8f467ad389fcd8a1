//! Backward tables for a batch. Puzzles that share a goal are all answered from one breadth-first
//! search out of that goal.
//!
//! A table is grown only until it holds the starts that are asked for, and only as far as its
//! allowance. A puzzle that it does not reach is searched alone, which raises that allowance.

use std::sync::Arc;

use foldhash::HashMap;
use mice_search::model::{Meter, Options, Puzzle, Reason, State, Stop, Strategy};
use mice_search::solver::{BackwardTable, Finding, Verdict};
use mice_search::space::{CursorKind, EstimateFacts, Promise};

use super::report::Report;
use crate::puzzles::AnyPuzzle;

/// A table may hold this many states, and as many more as the searches that it could have saved.
/// So sharing never costs much more than not sharing.
const FIRST_ALLOWANCE: u64 = 1 << 17;
/// For fewer puzzles with one goal, no table is built.
const FEWEST_SHARERS: usize = 4;
/// Past so many goals, all groups are forgotten.
const MAX_GROUPS: usize = 1 << 12;

/// Equal for puzzles that one table can serve.
pub(super) type GoalKey = Arc<str>;

/// The puzzles that share a goal.
#[derive(Default)]
struct Group {
    /// How many have been seen, in all calls.
    members: usize,
    /// The states of the searches for members that the table could not answer.
    searched_alone: u64,
    table: Option<BackwardTable>,
    /// Its table did not fit, and is not tried again.
    is_outgrown: bool,
}

pub(super) struct SharedTables {
    options: Options,
    groups: HashMap<GoalKey, Group>,
}

impl SharedTables {
    /// Together the tables take at most half of the memory budget.
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), groups: HashMap::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.groups
            .values()
            .filter_map(|group| group.table.as_ref())
            .map(BackwardTable::bytes)
            .sum()
    }

    /// The table for this puzzle's goal, if one has been built.
    pub fn table_for(&self, puzzle: &AnyPuzzle) -> Option<&BackwardTable> {
        if self.groups.is_empty() {
            return None;
        }
        self.groups.get(&puzzle.family()?.goal_key()?)?.table.as_ref()
    }

    /// `None` for a puzzle that a table cannot answer, or not as well as its own search.
    pub fn key_of(&self, puzzle: &AnyPuzzle) -> Option<GoalKey> {
        let options = &self.options;
        if options.strategy != Strategy::Auto || options.closest || options.heuristic.is_some() {
            return None;
        }
        let key = puzzle.family()?.goal_key()?;
        let space = puzzle.prepared(&mut Meter::new(&self.options)).ok()?;
        let facts = space.capabilities();
        // A table counts moves, from the goal backward.
        if !facts.runs_backward || facts.weighted || space.shortcut().is_some() {
            return None;
        }
        // A strong heuristic reaches much further than a table of states does.
        let factory = space.task_analysis().and_then(|analysis| analysis.heuristic_factory());
        let facts = factory.map(|factory| factory.facts());
        if facts.is_some_and(has_strong_shared_heuristic) {
            return None;
        }
        Some(key)
    }

    /// Notes a search that a larger table would have saved.
    pub fn note_search(&mut self, key: &GoalKey, states: u64) {
        if let Some(group) = self.groups.get_mut(key) {
            group.searched_alone += states;
        }
    }

    /// Frees every table for good, for a search that needs all the memory.
    pub fn give_up(&mut self) {
        for group in self.groups.values_mut() {
            group.is_outgrown |= group.table.is_some();
            group.table = None;
        }
    }

    /// A report on each puzzle that a table can answer. `keys` are from [`Self::key_of`].
    pub fn answer(
        &mut self,
        puzzles: &[AnyPuzzle],
        keys: &[Option<GoalKey>],
    ) -> Vec<Option<Report>> {
        let mut sharers = HashMap::<&GoalKey, Vec<usize>>::default();
        for (index, key) in keys.iter().enumerate() {
            if let Some(key) = key {
                sharers.entry(key).or_default().push(index);
            }
        }
        if self.groups.len() > MAX_GROUPS {
            self.groups.clear();
        }
        let mut reports: Vec<_> = puzzles.iter().map(|_| None).collect();
        for (key, indices) in sharers {
            let mut group = self.groups.remove(key).unwrap_or_default();
            group.members += indices.len();
            if group.members >= FEWEST_SHARERS && !group.is_outgrown {
                self.answer_group(&mut group, puzzles, &indices, &mut reports);
            }
            self.groups.insert(Arc::clone(key), group);
        }
        reports
    }

    /// Grows the group's table, and fills in the reports of its puzzles, which have these
    /// `indices`.
    fn answer_group(
        &self,
        group: &mut Group,
        puzzles: &[AnyPuzzle],
        indices: &[usize],
        reports: &mut [Option<Report>],
    ) {
        let starts: Vec<_> = indices.iter().map(|&index| puzzles[index].start()).collect();
        group.table = self.grown_table(group, &puzzles[indices[0]], &starts);
        group.is_outgrown = group.table.is_none();
        let Some(table) = &mut group.table else { return };
        for (&index, start) in indices.iter().zip(&starts) {
            reports[index] = self.look_up(table, &puzzles[index], start);
        }
    }

    /// The group's table, grown towards these starts. `None` if it does not fit beside the others.
    fn grown_table(
        &self,
        group: &mut Group,
        member: &AnyPuzzle,
        starts: &[State],
    ) -> Option<BackwardTable> {
        let room = (self.options.memory_budget() / 2).saturating_sub(self.bytes());
        let mut table = match group.table.take() {
            Some(table) => table,
            None => BackwardTable::new(member.space(), &self.options.clone().max_memory(room))?,
        };
        table.grow(starts, FIRST_ALLOWANCE + group.searched_alone).ok()?;
        (table.bytes() <= room).then_some(table)
    }

    /// The report that the table gives. `None` if it has not grown as far as this start.
    fn look_up(
        &self,
        table: &mut BackwardTable,
        puzzle: &AnyPuzzle,
        start: &State,
    ) -> Option<Report> {
        let max_depth = self.options.max_depth;
        let verdict = match table.solve(start).ok()? {
            Some(choices) if max_depth.is_some_and(|most| choices.len() as u64 > most) => {
                Verdict::Stopped(Stop::new(Reason::MaxDepth, max_depth))
            }
            Some(choices) => {
                Verdict::Solved { route: puzzle.space().route(choices).ok()?, optimal: true }
            }
            None if table.is_complete() => Verdict::Unsolvable,
            None => return None,
        };
        let mut finding = Finding::from(verdict);
        if let Verdict::Unsolvable = finding.verdict
            && let Some(analysis) = puzzle.space().task_analysis()
        {
            finding.refutation = analysis.refutation();
        }
        let mut stats = table.stats();
        stats.strategy = Strategy::Bfs;
        Some(Report::new(puzzle.clone(), finding, stats))
    }
}

/// Whether a strong heuristic, once built, serves every puzzle with this goal. A specialised cursor
/// does not, as its transposition table serves only its own start.
fn has_strong_shared_heuristic(facts: EstimateFacts) -> bool {
    facts.promise == Promise::Strong
        && !facts.is_small
        && facts.cursor != Some(CursorKind::Specialised)
}
