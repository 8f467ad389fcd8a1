//! Depth-first search, on a stack of its own. It tries the first move first, and marks a state when
//! it enters it, not when it pushes it. So it finds the solution that a recursive search would.

use super::context::{SearchContext, Visit};
use super::paths::{Path, START};
use crate::model::Halt;
use crate::runtime::BudgetVec;
use crate::space::{Id, NONE};

const UNSEEN: u32 = u32::MAX;

/// A state on the stack, and the number of moves by which it was reached.
#[derive(Clone, Copy)]
struct Waiting {
    state: Id,
    depth: u32,
}

/// The states that have been entered.
struct Visits {
    /// For each state, the depth at which it was last entered.
    depths: BudgetVec<u32>,
    count: usize,
    has_depth_limit: bool,
}

impl Visits {
    fn is_worth_entering(&self, way: Waiting) -> bool {
        let known = self.depths[way.state as usize];
        // Under a depth limit a state is entered again by a shorter way, which may reach further.
        if self.has_depth_limit { way.depth < known } else { known == UNSEEN }
    }

    fn enter(&mut self, way: Waiting) {
        let known = &mut self.depths[way.state as usize];
        self.count += usize::from(*known == UNSEEN);
        *known = way.depth;
    }
}

/// Finds some solution, or `None` if there is none.
pub(super) fn search(context: &mut SearchContext<'_>) -> Result<Option<Path>, Halt> {
    let mut visits = Visits {
        depths: context.per_state(UNSEEN)?,
        count: 0,
        has_depth_limit: context.meter.options.max_depth.is_some(),
    };
    let mut stack = BudgetVec::new(&context.meter.memory);
    let mut path = BudgetVec::new(&context.meter.memory);
    stack.push(Waiting { state: START, depth: 0 })?;

    while let Some(here) = stack.pop() {
        if !visits.is_worth_entering(here) {
            continue;
        }
        visits.enter(here);
        path.truncate(here.depth as usize);
        let parent = path.last().copied().unwrap_or(NONE);
        path.push(here.state)?;

        let is_goal = context.states.is_goal(here.state);
        if !is_goal {
            push_children(here, &mut stack, &mut visits, context)?;
        }
        let waiting = stack.iter().rev().filter(|&&way| visits.is_worth_entering(way));
        let visit = Visit::counting_moves(here.state, parent, here.depth);
        context.show(visit, stack.len(), || waiting.map(|way| way.state))?;
        if is_goal {
            let is_shortest = context.facts.solutions_equally_long || here.depth == 0;
            let optimal = is_shortest && !context.facts.weighted;
            return Ok(Some(Path { states: path.take(), optimal }));
        }
        context.checkpoint()?;
    }

    // A state that was generated and never entered lies beyond the depth limit.
    if visits.count == context.states.len() { Ok(None) } else { Err(context.meter.cut_short()) }
}

#[inline]
fn push_children(
    parent: Waiting,
    stack: &mut BudgetVec<Waiting>,
    visits: &mut Visits,
    context: &mut SearchContext<'_>,
) -> Result<(), Halt> {
    context.expand(&[parent.state])?;
    visits.depths.grow_to(context.states.len(), UNSEEN)?;
    if u64::from(parent.depth) >= context.meter.max_depth {
        return Ok(());
    }
    // The first move's child is pushed last, and so taken first.
    for &state in context.children.ids.iter().rev() {
        let child = Waiting { state, depth: parent.depth + 1 };
        if visits.is_worth_entering(child) {
            stack.push(child)?;
        }
    }
    Ok(())
}
