//! The plain searches that the solver must agree with.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

/// A state that a breadth-first search has reached.
pub struct Visit<S> {
    pub state: S,
    /// The index of the visit from which it was first reached.
    parent: usize,
    pub depth: usize,
}

/// Breadth-first search: each reachable state, in the order of the queue.
pub fn visit<S: Clone + Eq + Hash>(start: S, moves: impl Fn(&S) -> Vec<S>) -> Vec<Visit<S>> {
    let mut seen = HashSet::from([start.clone()]);
    let mut order = vec![Visit { state: start, parent: 0, depth: 0 }];
    let mut queue = VecDeque::from([0]);
    while let Some(parent) = queue.pop_front() {
        let depth = order[parent].depth + 1;
        for state in moves(&order[parent].state) {
            if seen.insert(state.clone()) {
                queue.push_back(order.len());
                order.push(Visit { state, parent, depth });
            }
        }
    }
    order
}

fn path_to<S: Clone>(order: &[Visit<S>], mut index: usize) -> Vec<S> {
    let mut path = vec![order[index].state.clone()];
    while index > 0 {
        index = order[index].parent;
        path.insert(0, order[index].state.clone());
    }
    path
}

/// The *canonical* solution: the path to the first goal in queue order.
pub fn canonical<S: Clone>(order: &[Visit<S>], is_goal: impl Fn(&S) -> bool) -> Option<Vec<S>> {
    order.iter().position(|visit| is_goal(&visit.state)).map(|goal| path_to(order, goal))
}

/// How many states lie at each depth.
pub fn layers<S>(order: &[Visit<S>]) -> Vec<u64> {
    order
        .chunk_by(|left, right| left.depth == right.depth)
        .map(|layer| layer.len() as u64)
        .collect()
}

/// Extends `path` to a goal by the first move first, marking a state on entering it.
pub fn depth_first<S: Clone + Eq + Hash>(
    path: &mut Vec<S>,
    seen: &mut HashSet<S>,
    moves: &impl Fn(&S) -> Vec<S>,
    is_goal: &impl Fn(&S) -> bool,
) -> bool {
    let state = path[path.len() - 1].clone();
    seen.insert(state.clone());
    if is_goal(&state) {
        return true;
    }
    for next in moves(&state) {
        if !seen.contains(&next) {
            path.push(next);
            if depth_first(path, seen, moves, is_goal) {
                return true;
            }
            path.pop();
        }
    }
    false
}

/// The least cost to each state within `most` moves.
pub fn cheapest<S: Clone + Eq + Hash>(
    start: S,
    most: usize,
    moves: impl Fn(&S) -> Vec<(S, f64)>,
) -> HashMap<S, f64> {
    let mut costs = HashMap::from([(start, 0.0)]);
    for _ in 0..most {
        for (state, so_far) in costs.clone() {
            for (next, cost) in moves(&state) {
                let best = costs.entry(next).or_insert(f64::INFINITY);
                *best = best.min(so_far + cost);
            }
        }
    }
    costs
}
