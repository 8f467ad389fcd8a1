//! The steps of an answer, in order. A [`StepTable`] has all the steps that a reply holds, and a
//! [`Script`] picks the ranges of those that are its answer.
//!
//! A long answer repeats a few moves, so each distinct step is stored once and known by its index.

use std::ops::Range;

use foldhash::HashMap;
use mice_search::runtime::{BudgetVec, MemoryBudget, OutOfMemory};

use super::step::Step;
use crate::puzzles::{Base, Conventions, Mover, Settings, WrittenMove};

/// An index into the distinct steps.
pub(crate) type StepId = u32;

/// One place where a step is written.
#[derive(Clone, Copy)]
struct Entry {
    step: StepId,
    line: u32,
}

/// Every step that a reply holds, in the answer or outside it.
pub(crate) struct StepTable {
    distinct: Vec<Step>,
    /// The steps that are a move alone. One with a board is seldom repeated, so is not looked up.
    ids: HashMap<WrittenMove, StepId>,
    /// In the order of the reply.
    entries: BudgetVec<Entry>,
}

impl StepTable {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self { distinct: Vec::new(), ids: HashMap::default(), entries: BudgetVec::new(memory) }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
    }

    /// Stores a step, unless it is a move that is stored already.
    pub fn intern(&mut self, step: Step) -> StepId {
        let next = self.distinct.len() as StepId;
        if let (Some(made), None) = (&step.made, &step.board) {
            if let Some(&known) = self.ids.get(made) {
                return known;
            }
            self.ids.insert(made.clone(), next);
        }
        self.distinct.push(step);
        next
    }

    pub fn intern_all(&mut self, steps: Vec<Step>) -> Vec<StepId> {
        steps.into_iter().map(|step| self.intern(step)).collect()
    }

    /// Adds the steps of one line.
    pub fn push(&mut self, steps: &[StepId], line: usize) -> Result<(), OutOfMemory> {
        // In lines of `before -> after`, each begins where the last one ended.
        let steps = match (self.entries.last(), steps) {
            (Some(last), [first, rest @ ..])
                if !rest.is_empty() && self.repeats_board(*first, *last) =>
            {
                rest
            }
            _ => steps,
        };
        for &step in steps {
            self.entries.push(Entry { step, line: line as u32 })?;
        }
        Ok(())
    }

    /// Whether `step` has the same board as `last`, which has no move.
    fn repeats_board(&self, step: StepId, last: Entry) -> bool {
        let board = &self.distinct[step as usize].board;
        let before = &self.distinct[last.step as usize];
        board.is_some() && before.made.is_none() && *board == before.board
    }

    pub fn get(&self, id: StepId) -> &Step {
        &self.distinct[id as usize]
    }

    pub fn move_count(&self, range: Range<usize>) -> usize {
        self.entries[range].iter().filter(|entry| self.get(entry.step).made.is_some()).count()
    }

    pub fn has_move(&self, range: Range<usize>) -> bool {
        self.entries[range].iter().any(|entry| self.get(entry.step).made.is_some())
    }
}

/// The steps that are the answer.
pub(crate) struct Script {
    steps: StepTable,
    /// The parts of `steps` that count.
    parts: Vec<Range<usize>>,
    /// Whether the words that introduce the answer speak of the gap.
    pub speaks_of_the_gap: bool,
}

impl Script {
    pub fn new(steps: StepTable, parts: Vec<Range<usize>>) -> Self {
        Self { steps, parts, speaks_of_the_gap: false }
    }

    pub fn of_all(steps: StepTable) -> Self {
        let all = 0..steps.len();
        Self::new(steps, vec![all])
    }

    pub fn distinct(&self) -> &[Step] {
        &self.steps.distinct
    }

    /// Each step in turn, as an index into the distinct ones, with its line.
    pub fn entries(&self) -> impl Iterator<Item = (usize, u32)> {
        let entries = self.parts.iter().flat_map(|part| &self.steps.entries[part.clone()]);
        entries.map(|entry| (entry.step as usize, entry.line))
    }

    pub fn any_move(&self, test: impl Fn(&WrittenMove) -> bool) -> bool {
        let passes = |step: &Step| step.made.as_ref().is_some_and(&test);
        // A long answer has few distinct steps, and seldom one that passes.
        self.distinct().iter().any(passes)
            && self.entries().any(|(step, _)| passes(&self.distinct()[step]))
    }

    /// The conventions that the settings give, or else that the answer itself shows.
    pub fn conventions(&self, settings: &Settings) -> Conventions {
        let is_of_the_gap =
            |made: &_| matches!(made, WrittenMove::Direction { of_the_gap: true, .. });
        let names_zero = self.any_move(WrittenMove::names_place_zero);
        let says_gap = self.speaks_of_the_gap || self.any_move(is_of_the_gap);
        let base = if names_zero { Base::Zero } else { Base::One };
        let mover = if says_gap { Mover::Gap } else { Mover::Tile };
        Conventions {
            base: Base::given_in(settings).unwrap_or(base),
            mover: Mover::given_in(settings).unwrap_or(mover),
        }
    }
}
