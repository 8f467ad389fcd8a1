//! A leaner engine for the layered stores, where every operator shifts one lone value: a gap, say,
//! or a player.
//!
//! That value is called the *gap*. A state is a one-word [key](layout), which says where the gap
//! is. So only the few [operators](operator) for that place are tried, and without a branch.

mod layout;
mod operator;

use std::sync::Arc;

use mice_search::model::{Facts, Moves, Puzzle};
use mice_search::space::Symmetry;

use self::layout::GapLayout;
use self::operator::{KeyOperator, gap_place};
use super::Instance;
use super::images::by_tables;
use crate::model::Value;

/// With more operators for one place, or more goals, the matcher's tables are as fast.
const MAX_TRIED: usize = 16;

#[derive(Clone)]
pub(super) struct GapEngine {
    instance: Instance,
    layout: Arc<GapLayout>,
    start: u64,
    goals: Vec<u64>,
    /// A row for each place of the gap, in move order. Short rows are padded with operators that
    /// never apply.
    operators: Vec<KeyOperator>,
    operators_per_place: usize,
}

impl GapEngine {
    /// For a flat task. `None` if that does not suit this engine.
    pub fn new(instance: &Instance) -> Option<Self> {
        let task = instance.prepared.task();
        if instance.prepared.may_coincide || task.goal.alternatives().len() > MAX_TRIED {
            return None;
        }
        // Every operator names the gap, so the first one does.
        let conditions = task.operators.first()?.conditions();
        conditions.iter().find_map(|condition| Self::with_gap(instance, condition.values.single()?))
    }

    /// `None` unless every operator shifts this value, and the start has it once.
    fn with_gap(instance: &Instance, gap: Value) -> Option<Self> {
        let task = instance.prepared.task();
        let layout = GapLayout::new(task, gap)?;
        let start = layout.pack(&instance.start)?;

        let mut by_place = vec![Vec::new(); layout.var_count];
        for (index, operator) in task.operators.iter().enumerate() {
            let mut on_keys = KeyOperator::new(operator, &layout, &task.domains)?;
            on_keys.advance = instance.prepared.advance_of(index);
            by_place[gap_place(operator, gap)?].push(on_keys);
        }
        let operators_per_place = by_place.iter().map(Vec::len).max()?;
        if operators_per_place > MAX_TRIED {
            return None;
        }
        for operators in &mut by_place {
            operators.resize(operators_per_place, KeyOperator::never_applying());
        }

        // A goal without exactly one gap is never reached.
        let goals = task.goal_states()?.iter().filter_map(|goal| layout.pack(goal)).collect();
        Some(Self {
            instance: instance.clone(),
            layout: Arc::new(layout),
            start,
            goals,
            operators: by_place.concat(),
            operators_per_place,
        })
    }

    fn symmetry(&self, keeps_goal: bool) -> Option<Box<dyn Symmetry<u64>>> {
        let maps = self.instance.symmetries(keeps_goal);
        by_tables(&maps, &self.layout.chunks(), |map, chunk, byte| {
            self.layout.image_of_chunk(map, chunk, byte)
        })
    }
}

impl Puzzle for GapEngine {
    type State = u64;
    /// How far it advances.
    type Move = u32;

    fn start(&self) -> u64 {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, key: &u64) -> bool {
        self.goals.contains(key)
    }

    #[inline(always)]
    fn moves(&self, &key: &u64, moves: &mut impl Moves<Self>) {
        let place = (key >> self.layout.gap_offset) as usize;
        let row_len = self.operators_per_place;
        for operator in &self.operators[place * row_len..][..row_len] {
            let next = operator.apply(key);
            moves.add_if(operator.applies_to(key), operator.advance, next);
        }
    }

    fn facts(&self) -> Facts<Self> {
        let facts = Facts::new().goals(self.goals.clone()).symmetric_by(Self::symmetry);
        facts.packed_with_step(|_, &key| key, |_, key| key, |&advance| Some(advance))
    }
}
