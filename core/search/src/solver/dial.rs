//! Dijkstra's algorithm for a puzzle whose states are the indices of an array, such as a maze.
//!
//! It needs no hash table, and its queue is Dial's (1969): a state waits in the *bucket* numbered
//! `cost / low_cost`, rounded down. A bucket is so about as wide as a cheap move, and its states
//! are expanded together. One that is then reached more cheaply is opened again, so the width never
//! changes an answer.

use super::answer::{Answer, Found};
use super::queue::{PriorityQueue, Tie};
use crate::model::{ArrayGraph, Edge, Halt, Meter, Strategy};
use crate::runtime::{BudgetVec, OutOfMemory};
use crate::space::{NONE, Space};
use crate::store::Bitmap;

/// The most states that are expanded in one call.
const BATCH_LEN: usize = 128;
/// The arrays, and room for the queue.
const BYTES_PER_STATE: u64 = 24;

/// Whether the puzzle is an array that fits, and nothing is asked that only a table can give.
pub(super) fn suits(space: &dyn Space, meter: &Meter) -> bool {
    let Some(graph) = space.array_graph() else { return false };
    let options = &meter.options;
    let needs_table =
        options.closest || options.max_depth.is_some() || options.max_states.is_some();
    !needs_table && graph.len as u64 * BYTES_PER_STATE <= meter.memory.free()
}

/// Finds a cheapest solution, and notes in `explored` what it reached if the options ask for that.
pub(super) fn solve(space: &dyn Space, meter: &mut Meter, explored: &mut Option<Bitmap>) -> Answer {
    let graph = space.array_graph().expect("the puzzle suits this search");
    let mut search = Dial::new(graph, meter)?;
    let goal = search.run(&graph.goals, meter);
    if meter.options.keep_explored {
        *explored = search.visited(meter);
    }
    let Some(goal) = goal? else { return Ok(None) };
    Ok(Some(Found { route: space.route(search.choices(goal))?, optimal: true }))
}

/// A search of an [`ArrayGraph`] from its start.
pub struct Dial<'a> {
    graph: &'a ArrayGraph,
    /// Infinite for a state that has not been reached.
    costs: BudgetVec<f64>,
    parents: BudgetVec<u32>,
    closed: BudgetVec<bool>,
    queue: PriorityQueue,
}

impl<'a> Dial<'a> {
    pub fn new(graph: &'a ArrayGraph, meter: &mut Meter) -> Result<Self, OutOfMemory> {
        meter.stats.strategy = Strategy::Astar;
        meter.stats.store = "array";
        let mut search = Self {
            graph,
            costs: BudgetVec::filled(&meter.memory, graph.len, f64::INFINITY)?,
            parents: BudgetVec::zeros(&meter.memory, graph.len)?,
            closed: BudgetVec::zeros(&meter.memory, graph.len)?,
            queue: PriorityQueue::new(&meter.memory),
        };
        search.open(Edge { from: NONE, to: graph.start, cost: 0.0 }, 0.0)?;
        Ok(search)
    }

    #[inline(always)]
    fn cost(&self, state: u32) -> f64 {
        self.costs[state as usize]
    }

    fn bucket(&self, cost: f64) -> u64 {
        // On plain x86-64, only the conversion to a signed integer is one instruction.
        (cost / self.graph.low_cost) as i64 as u64
    }

    #[inline(always)]
    fn open(&mut self, edge: Edge, cost: f64) -> Result<(), OutOfMemory> {
        let state = edge.to as usize;
        self.costs[state] = cost;
        self.parents[state] = edge.from;
        self.closed[state] = false;
        self.queue.push_whole(edge.to, self.bucket(cost))
    }

    /// Closes some open states of the lowest bucket, and gives its number. `None` if no state
    /// waits.
    fn take_batch(&mut self, batch: &mut Vec<u32>) -> Result<Option<f64>, OutOfMemory> {
        batch.clear();
        let mut lowest = None;
        while batch.len() < BATCH_LEN
            && let Some((state, bucket)) = self.queue.pop()
        {
            if lowest.is_some_and(|lowest| bucket != lowest) {
                // It belongs to the next bucket, so it goes back.
                self.queue.push(state, bucket, 0.0, Tie::First)?;
                break;
            }
            lowest = Some(bucket);
            // A state is queued once for each improvement, so this entry may be stale.
            if !self.closed[state as usize] {
                self.closed[state as usize] = true;
                batch.push(state);
            }
        }
        Ok(lowest)
    }

    /// Keeps the edges that lower a cost. A branch would often be mispredicted, so each edge is
    /// copied down, and counted only if it is kept.
    fn keep_improving(&self, edges: &mut Vec<Edge>) {
        let mut kept = 0;
        for index in 0..edges.len() {
            let edge = edges[index];
            edges[kept] = edge;
            kept += usize::from(self.cost(edge.from) + edge.cost < self.cost(edge.to));
        }
        edges.truncate(kept);
    }

    /// Opens each state to which the `batch` has a cheaper way, and returns how many of them had
    /// not been reached before. `edges` is scratch space.
    #[inline]
    fn relax(&mut self, batch: &[u32], edges: &mut Vec<Edge>) -> Result<u64, OutOfMemory> {
        edges.clear();
        (self.graph.edges)(batch, edges);
        self.keep_improving(edges);
        let mut newly_reached = 0;
        for &edge in edges.iter() {
            // An earlier edge of the batch may have lowered the cost already.
            let cost = self.cost(edge.from) + edge.cost;
            let known = self.cost(edge.to);
            if cost < known {
                newly_reached += u64::from(known == f64::INFINITY);
                self.open(edge, cost)?;
            }
        }
        Ok(newly_reached)
    }

    /// Searches until the cheapest of `goals` is known. With none, that is until every cost is.
    pub fn run(&mut self, goals: &[u32], meter: &mut Meter) -> Result<Option<u32>, Halt> {
        let mut batch = Vec::new();
        let mut edges = Vec::new();
        let mut best_goal: Option<u32> = None;
        let mut reached = 1;
        while let Some(bucket) = self.take_batch(&mut batch)? {
            // A goal's cost is final only once its whole bucket has been expanded.
            if best_goal.is_some_and(|goal| bucket > self.bucket(self.cost(goal)) as f64) {
                break;
            }
            for &state in &batch {
                let is_goal = goals.binary_search(&state).is_ok();
                if is_goal && best_goal.is_none_or(|best| self.cost(state) < self.cost(best)) {
                    best_goal = Some(state);
                }
            }

            reached += self.relax(&batch, &mut edges)?;

            meter.stats.expanded += batch.len() as u64;
            meter.record_frontier(self.queue.len());
            meter.record_states(reached)?;
            meter.tick(batch.len() + 1)?;
        }
        Ok(best_goal)
    }

    /// The index in the move order of each move on the way to `state`.
    fn choices(&self, mut state: u32) -> Vec<u32> {
        let mut choices = Vec::new();
        let mut edges = Vec::new();
        while state != self.graph.start {
            let parent = self.parents[state as usize];
            edges.clear();
            (self.graph.edges)(&[parent], &mut edges);
            choices.push(edges.iter().take_while(|edge| edge.to != state).count() as u32);
            state = parent;
        }
        choices.reverse();
        choices
    }

    /// The states that were reached, or `None` if there is no memory to list them.
    fn visited(&self, meter: &Meter) -> Option<Bitmap> {
        let mut visited = Bitmap::new(&meter.memory, self.graph.len as u64).ok()?;
        for (state, cost) in self.costs.iter().enumerate() {
            visited.insert_if(cost.is_finite(), state as u64);
        }
        Some(visited)
    }

    /// The least cost of each state, or infinity where it was not reached.
    pub fn into_costs(mut self) -> Vec<f64> {
        self.costs.take()
    }
}
