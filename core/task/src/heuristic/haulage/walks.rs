//! Finds the walker of a task, and its walks.
//!
//! The *floor* is the commonest value of the start. A *walk* is an operator that only swaps a value
//! with the floor, as `@_` to `_@` does. The *walker* is the value that has the most walks, among
//! those of which the start has only a few.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::explanation::{Culprit, Obstacle};
use crate::inference::relaxation::operator_costs;
use crate::model::{Action, Operator, Source, Stage, Task, Value, Values, Var};

/// More alike tokens than this are pieces, not walkers.
const MAX_WALKERS: usize = 4;
/// With more of either, building the tables would overrun a timeout.
const MAX_CELLS: usize = 1 << 14;
const MAX_OPERATORS: usize = 200_000;

/// An operator that only takes a value to a cell of empty floor.
struct Walk<'a> {
    action: &'a Action,
    operator: usize,
    from: Var,
    to: Var,
}

impl Walk<'_> {
    /// Whether it can be undone, needs only an empty cell, and sets off no forced rule.
    fn is_plain(&self, task: &Task, neighbours: &[SmallVec<[Var; 4]>]) -> bool {
        let operator = &task.operators[self.operator];
        self.action.stages.len() == 1
            && operator.conditions().len() == 2
            && operator.guard().is_none()
            && neighbours[self.to].contains(&self.from)
    }
}

/// The cheapest walks of one walker.
pub(crate) struct Walks {
    pub walker: Value,
    pub floor: Value,
    pub cost: u32,
    /// The relaxed cost of every operator, be it a walk or not.
    pub operator_costs: Vec<u32>,
    /// For each operator that is a walk, the cells where it begins and ends.
    cells: Vec<Option<[Var; 2]>>,
    /// For each cell, those to which a walk leads.
    pub neighbours: Vec<SmallVec<[Var; 4]>>,
    /// Each walk can be undone, needs only an empty cell, and sets off no forced rule.
    pub are_plain: bool,
    /// What can move while the walker stands anywhere, if anything can.
    other_mover: Option<Obstacle>,
}

impl Walks {
    pub fn find(task: &Task, start: &[Value]) -> Result<Self, Obstacle> {
        task.require_no_shifts()?;
        if task.domains.len() > MAX_CELLS || task.operators.len() > MAX_OPERATORS {
            return Err(Culprit::Puzzle.because("is too large"));
        }
        let no_walker = Culprit::Puzzle.because("has no walker");
        let floor = task.values().iter().max_by_key(|&value| count(value, start));
        let floor = floor.ok_or(no_walker)?;
        let (walker, mut walks) = busiest_walker(task, start, floor).ok_or(no_walker)?;

        // Shortest walks are found breadth first, so a dearer one has to count as any other move.
        let cost = walks.iter().map(|walk| walk.action.cost).min().ok_or(no_walker)?;
        walks.retain(|walk| walk.action.cost == cost);
        if walks.len() == task.operators.len() {
            return Err(Culprit::Puzzle.because("has no move but walks"));
        }

        let mut cells = vec![None; task.operators.len()];
        let mut neighbours = vec![SmallVec::new(); task.domains.len()];
        for walk in &walks {
            cells[walk.operator] = Some([walk.from, walk.to]);
            neighbours[walk.from].push(walk.to);
        }
        let are_plain = walks.iter().all(|walk| walk.is_plain(task, &neighbours))
            && task.forbidden.is_unsatisfiable()
            && task.interchangeable.is_empty();
        let other_mover = other_mover(task, start, walker);
        let operator_costs = operator_costs(task)?;
        Ok(Self { walker, floor, cost, operator_costs, cells, neighbours, are_plain, other_mover })
    }

    /// Where an operator takes the walker from and to, if it is a walk.
    #[inline]
    pub fn cells_of(&self, operator: usize) -> Option<[Var; 2]> {
        *self.cells.get(operator)?
    }

    /// The lowest cell to which plain walks lead from `first`.
    #[inline]
    pub fn lowest_in_region(&self, first: Var, is_empty: impl Fn(Var) -> bool) -> Var {
        let mut is_seen = SmallVec::<[bool; 128]>::from_elem(false, self.neighbours.len());
        is_seen[first] = true;
        let mut stack = SmallVec::<[Var; 32]>::from_slice(&[first]);
        let mut lowest = first;
        while let Some(cell) = stack.pop() {
            lowest = lowest.min(cell);
            for &next in &self.neighbours[cell] {
                if !is_seen[next] && is_empty(next) {
                    stack.push(next);
                }
                is_seen[next] = true;
            }
        }
        lowest
    }

    /// Whether macro moves leave fewer states. A move that is made without the walker can be made
    /// wherever it stands, and only free walks make all those states one.
    pub fn suit_macro_moves(&self) -> Result<(), Obstacle> {
        match self.other_mover {
            Some(obstacle) if self.cost > 0 => Err(obstacle),
            _ => Ok(()),
        }
    }
}

fn count(value: Value, state: &[Value]) -> usize {
    state.iter().filter(|&&held| held == value).count()
}

/// The value with the most walks, and those walks.
fn busiest_walker<'a>(
    task: &'a Task,
    start: &[Value],
    floor: Value,
) -> Option<(Value, Vec<Walk<'a>>)> {
    let mut candidates = walks_by_walker(task, floor);
    candidates.retain(|&walker, _| (1..=MAX_WALKERS).contains(&count(walker, start)));
    candidates.into_iter().max_by_key(|(_, walks)| walks.len())
}

fn walks_by_walker(task: &Task, floor: Value) -> BTreeMap<Value, Vec<Walk<'_>>> {
    let mut walks = BTreeMap::<Value, Vec<_>>::new();
    for action in &task.actions {
        let Some(Stage::Choose(operators)) = action.stages.first() else { continue };
        for operator in operators.clone() {
            if let Some((walker, [from, to])) = step_onto(&task.operators[operator], floor) {
                walks.entry(walker).or_default().push(Walk { action, operator, from, to });
            }
        }
    }
    walks
}

/// The value that an operator takes onto the floor, and its two cells, if it does nothing else.
fn step_onto(operator: &Operator, floor: Value) -> Option<(Value, [Var; 2])> {
    let [one, other] = operator.effects() else { return None };
    let floor = Source::Const(floor);
    let (left, entered) = if one.source == floor { (one, other) } else { (other, one) };
    let Source::Const(walker) = entered.source else { return None };
    let is_exchange = left.source == floor
        && operator.before(entered.var) == floor
        && operator.before(left.var) == entered.source;
    is_exchange.then_some((walker, [left.var, entered.var]))
}

/// Blames what can move wherever the walker stands: a second walker, or an action that needs none.
fn other_mover(task: &Task, start: &[Value], walker: Value) -> Option<Obstacle> {
    if count(walker, start) > 1 {
        return Some(Culprit::Puzzle.because("has several walkers, and walking is not free"));
    }
    let action = task.actions.iter().position(|action| !needs_walker(task, action, walker))?;
    Some(Culprit::Action(action).because("is made without the walker, and walking is not free"))
}

fn needs_walker(task: &Task, action: &Action, walker: Value) -> bool {
    let Some(ranges) = action.opening_operators() else { return false };
    let mut operators = ranges.into_iter().flat_map(|range| &task.operators[range]);
    operators.all(|operator| {
        operator.conditions().iter().any(|condition| condition.values == Values::only(walker))
    })
}
