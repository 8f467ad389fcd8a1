//! A packing order: in which order to fill the targets, and where to park pieces on the way.
//!
//! It comes from a relaxed best-first search backward from the goal. The pieces begin on the
//! targets, and each leaves the floor once it has been hauled to a start that no other has used. A
//! haul to any other cell *parks* the piece. A path with fewer parkings is tried first, and
//! [`choices`] ranks the rest.
//!
//! Read backward, the positions of the best path are the order. Here `$` is a start, and `a` and
//! `b` are targets in a dead end:
//!
//! ```text
//! ####
//! #ab $      backward: {a, b}, b's piece leaves, {a}, a's piece leaves, {}
//! ### $      the order: {}, {a}, {a, b}
//! ```

mod choices;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use foldhash::HashSet;

use self::choices::{Change, Choice};
use super::destinations::{Destinations, Targets, can_be_matched};
use super::flood::Flood;
use super::floor::{Cell, CellMap};
use super::freeze::{Matcher, Pieces};
use super::hauls::Hauler;
use super::problem::Problem;
use super::style::Style;

/// After this many positions, the best so far will do.
const MAX_POSITIONS: usize = 4000;
/// What a jump of the walker to another region counts, in parkings.
const JUMP_COST: u16 = 2;

#[derive(Clone)]
struct Node {
    /// Those that have not left yet.
    pieces: Pieces,
    /// The starts at which the others have left.
    used_starts: Pieces,
    parent: Option<usize>,
    /// How many there were on the way here.
    parkings: u16,
}

/// A choice at a node that has yet to be tried. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    /// Those of the node that it leads to.
    parkings: u16,
    rank: i32,
    from: u32,
    change: Change,
    walker: Cell,
}

/// The search. A piece is *misplaced* if it is still on the floor, and not on an unused start.
///
/// The edges wait in one queue for each number of misplaced pieces. The queues take turns, so that
/// a dead end with few misplaced pieces cannot take all the time.
pub struct Unpacking {
    problem: Arc<Problem>,
    is_start: CellMap<bool>,
    /// The problem with time running backward, in which the hauls are made.
    reversed: Problem,
    style: Style,
    nodes: Vec<Node>,
    queues: Vec<BinaryHeap<Reverse<Edge>>>,
    /// The queue that had the last turn.
    turn: usize,
    /// The first node with the fewest misplaced pieces.
    best: usize,
    seen: HashSet<u64>,
    flood: Flood,
    hauler: Hauler,
    matcher: Matcher,
}

impl Unpacking {
    pub fn new(problem: &Arc<Problem>, style: Style) -> Self {
        let reversed = problem.reversed();
        let pieces = Pieces::from_slice(&problem.targets);
        let mut search = Self {
            problem: Arc::clone(problem),
            is_start: problem.floor.blocked_by(&problem.starts),
            style,
            queues: vec![BinaryHeap::new(); pieces.len() + 1],
            nodes: vec![Node { pieces, used_starts: Pieces::new(), parent: None, parkings: 0 }],
            turn: 0,
            best: 0,
            seen: HashSet::default(),
            flood: Flood::new(&reversed.floor),
            hauler: Hauler::new(&reversed.floor),
            matcher: Matcher::new(&reversed),
            reversed,
        };
        for walker in search.reversed.first_stands() {
            search.enqueue(0, Choice::placing_walker(walker), 0);
        }
        search
    }

    /// Tries one edge, and returns `None` while the search goes on. At the end, returns the sets of
    /// cells to fill, one after another. The last is the set of targets.
    pub fn advance(&mut self) -> Option<Vec<Pieces>> {
        if self.misplaced(&self.nodes[self.best]) == 0 || self.seen.len() > MAX_POSITIONS {
            return Some(self.order());
        }
        let Some(turn) = self.next_turn() else { return Some(self.order()) };
        let Reverse(edge) = self.queues[turn].pop()?;
        if self.try_edge(edge) {
            self.turn = turn;
        }
        None
    }

    /// The turn passes down to fewer misplaced pieces, and then round to the most.
    fn next_turn(&self) -> Option<usize> {
        let below = (0..self.turn).rev();
        let others = (self.turn..self.queues.len()).rev();
        below.chain(others).find(|&turn| !self.queues[turn].is_empty())
    }

    /// The pieces of each position from the best node back to the goal.
    fn order(&self) -> Vec<Pieces> {
        let path = std::iter::successors(Some(self.best), |&node| self.nodes[node].parent);
        let mut order: Vec<_> = path.map(|node| self.nodes[node].pieces.clone()).collect();
        order.dedup();
        order
    }

    pub fn bytes(&self) -> usize {
        let edges: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
        edges * size_of::<Edge>() + self.nodes.capacity() * size_of::<Node>()
    }

    fn misplaced(&self, node: &Node) -> usize {
        node.pieces.iter().filter(|&&cell| !self.is_unused_start(node, cell)).count()
    }

    fn is_unused_start(&self, node: &Node, cell: Cell) -> bool {
        self.is_start[cell] && !node.used_starts.contains(&cell)
    }

    fn node_after(&self, edge: Edge) -> Node {
        let mut node = self.nodes[edge.from as usize].clone();
        node.parent = Some(edge.from as usize);
        node.parkings = edge.parkings;
        match edge.change {
            Change::None => {}
            Change::Leaves { piece, exit } => {
                node.pieces.remove(piece.into());
                node.used_starts.push(exit);
            }
            Change::Parks { piece, at } => node.pieces[usize::from(piece)] = at,
        }
        node
    }

    /// Queues a choice at the node `from`. Its `cost` is in parkings.
    fn enqueue(&mut self, from: usize, choice: Choice, cost: u16) {
        let Choice { rank, change, walker } = choice;
        let parkings = self.nodes[from].parkings + cost;
        let edge = Edge { parkings, rank, from: from as u32, change, walker };
        let misplaced = self.misplaced(&self.node_after(edge));
        self.queues[misplaced].push(Reverse(edge));
    }

    /// Adds and expands the node that the edge leads to. False if that is known or lost.
    fn try_edge(&mut self, edge: Edge) -> bool {
        let node = self.node_after(edge);
        let floor = &*self.reversed.floor;
        let region = self.flood.reach(floor, &node.pieces, edge.walker);
        if !self.seen.insert(floor.hash(&node.pieces, region)) {
            return false;
        }
        let destinations = self.matcher.destinations(&self.reversed, &node.pieces, edge.walker);
        let Some(destinations) = destinations else { return false };
        if !self.has_starts_left(&node, &destinations) {
            return false;
        }

        let index = self.nodes.len();
        if self.misplaced(&node) < self.misplaced(&self.nodes[self.best]) {
            self.best = index;
        }
        self.nodes.push(node);
        self.expand(index, &destinations);
        true
    }

    /// Queues the choices at a node. `flood` must have the walker's region there.
    fn expand(&mut self, index: usize, destinations: &Destinations) {
        let node = self.nodes[index].clone();
        for (&cell, piece) in node.pieces.iter().zip(0..) {
            let floor = &*self.reversed.floor;
            let hauls =
                self.hauler.hauls(floor, destinations, &self.flood, &node.pieces, cell).to_vec();
            let is_exit = |cell| self.is_unused_start(&node, cell) && !self.problem.is_target[cell];
            let exits = choices::exits(piece, &hauls, is_exit, self.style);
            for exit in exits.into_iter().flatten() {
                self.enqueue(index, exit, 0);
            }
            for parking in choices::parkings(piece, &hauls, &self.is_start) {
                self.enqueue(index, parking, 1);
            }
        }
        if self.style.walker_may_jump {
            for walker in self.reversed.regions(&node.pieces) {
                self.enqueue(index, Choice::placing_walker(walker), JUMP_COST);
            }
        }
    }

    /// Whether each piece can still reach an unused start of its own. `destinations` has a bit for
    /// each start.
    fn has_starts_left(&self, node: &Node, destinations: &Destinations) -> bool {
        let mut unused = 0;
        for (index, start) in self.problem.starts.iter().enumerate() {
            unused |= Targets::from(!node.used_starts.contains(start)) << index;
        }
        let choices = node.pieces.iter().map(|&cell| destinations.of_any_side(cell) & unused);
        can_be_matched(&choices.collect::<Vec<_>>())
    }
}
