//! A packing order: in which order to fill the targets, and where to park pieces on the way.
//!
//! It comes from a relaxed search backward from the goal, in which a piece vanishes once it has
//! been hauled to a start that no other has used.
//!
//! A haul to any other cell *parks* the piece. A way with fewer parkings is tried first. Read
//! backward, the positions of the best way are the order. Here `$` is a start, and `a` and `b` are
//! targets in a dead end:
//!
//! ```text
//! ####
//! #ab $      backward: {a, b}, b's piece leaves, {a}, a's piece leaves, {}
//! ### $      the order: {}, {a}, {a, b}
//! ```
//!
//! The problem is reversed here, so `problem.targets` are the real starts, and `problem.starts` the
//! real targets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::destinations::{Destinations, Targets, can_be_matched};
use super::flood::Flood;
use super::floor::Cell;
use super::freeze::{Matcher, Pieces};
use super::hauls::{Haul, Hauler};
use super::problem::Problem;
use super::style::{End, Style};

/// After this many positions, the best so far will do.
const MAX_POSITIONS: usize = 4000;
/// Of the places to park one piece, only the best are tried.
const PARKING_PLACES: usize = 6;
/// What a jump of the walker counts, in parkings.
const JUMP: u16 = 2;

/// What is added to the rank of a step, so that each kind is tried before the next.
const SECOND_EXIT: i32 = 500;
const PARKING: i32 = 1000;

#[derive(Clone)]
struct Node {
    pieces: Pieces,
    /// The starts at which pieces have vanished.
    used: Pieces,
    parent: Option<usize>,
    parkings: u16,
}

/// What happens to one piece. With `None` only the walker is placed: at first, or by a jump.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    None,
    Vanishes { piece: u8, at: Cell },
    Parks { piece: u8, at: Cell },
}

/// A step from a node that has yet to be tried. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// With those on the way to the node.
    parkings: u16,
    rank: i32,
    node: u32,
    change: Change,
    walker: Cell,
}

/// The search. The steps wait in one queue for each number of misplaced pieces, and the queues take
/// turns, so that a dead end with few misplaced pieces cannot take all the time.
pub struct Unpacking {
    /// The problem reversed, so its targets are the real starts.
    problem: Problem,
    style: Style,
    nodes: Vec<Node>,
    /// By the number of misplaced pieces that they leave.
    queues: Vec<BinaryHeap<Reverse<Step>>>,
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
    pub fn new(problem: &Problem, style: Style) -> Self {
        let problem = problem.reversed();
        let pieces = Pieces::from_slice(&problem.starts);
        let mut search = Self {
            style,
            queues: vec![BinaryHeap::new(); pieces.len() + 1],
            nodes: vec![Node { pieces, used: Pieces::new(), parent: None, parkings: 0 }],
            turn: 0,
            best: 0,
            seen: HashSet::default(),
            flood: Flood::new(&problem.floor),
            hauler: Hauler::new(&problem.floor),
            matcher: Matcher::new(&problem),
            problem,
        };
        for walker in search.problem.first_stands() {
            search.enqueue(Step { parkings: 0, rank: 0, node: 0, change: Change::None, walker });
        }
        search
    }

    /// Tries one step, and returns `None` while the search goes on. At the end, returns the sets of
    /// cells to fill, one after another. The last is the set of targets.
    pub fn advance(&mut self) -> Option<Vec<Pieces>> {
        // The turn passes down to fewer misplaced pieces, and then round to the most.
        let mut in_turn = (0..self.turn).rev().chain((self.turn..self.queues.len()).rev());
        let turn = in_turn.find(|&turn| !self.queues[turn].is_empty());
        let is_done =
            self.misplaced(&self.nodes[self.best]) == 0 || self.seen.len() > MAX_POSITIONS;
        if let Some(turn) = turn
            && !is_done
        {
            let Reverse(step) = self.queues[turn].pop()?;
            if self.take(step) {
                self.turn = turn;
            }
            return None;
        }

        let path = std::iter::successors(Some(self.best), |&node| self.nodes[node].parent);
        let mut order: Vec<_> = path.map(|node| self.nodes[node].pieces.clone()).collect();
        order.dedup();
        Some(order)
    }

    pub fn bytes(&self) -> usize {
        let steps: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
        steps * size_of::<Step>() + self.nodes.capacity() * size_of::<Node>()
    }

    /// How many pieces are not on a start of their own.
    fn misplaced(&self, node: &Node) -> usize {
        node.pieces.iter().filter(|&&cell| !self.is_unused_start(node, cell)).count()
    }

    fn is_unused_start(&self, node: &Node, cell: Cell) -> bool {
        self.problem.is_target[cell] && !node.used.contains(&cell)
    }

    fn node_after(&self, step: Step) -> Node {
        let mut node = self.nodes[step.node as usize].clone();
        node.parent = Some(step.node as usize);
        node.parkings = step.parkings;
        match step.change {
            Change::None => {}
            Change::Vanishes { piece, at } => {
                node.pieces.remove(piece.into());
                node.used.push(at);
            }
            Change::Parks { piece, at } => node.pieces[usize::from(piece)] = at,
        }
        node
    }

    fn enqueue(&mut self, step: Step) {
        let misplaced = self.misplaced(&self.node_after(step));
        self.queues[misplaced].push(Reverse(step));
    }

    /// False if the step leads to a position that is known or lost.
    fn take(&mut self, step: Step) -> bool {
        let node = self.node_after(step);
        let floor = &*self.problem.floor;
        let region = self.flood.reach(floor, &node.pieces, step.walker);
        if !self.seen.insert(floor.hash(&node.pieces, region)) {
            return false;
        }
        let destinations = self.matcher.destinations(&self.problem, &node.pieces, step.walker);
        let Some(destinations) = destinations else { return false };
        if !self.has_starts_left(&node, &destinations) {
            return false;
        }

        if self.misplaced(&node) < self.misplaced(&self.nodes[self.best]) {
            self.best = self.nodes.len();
        }
        // Every step from the new node is made from this one, which changes nothing.
        let stay = Step { node: self.nodes.len() as u32, change: Change::None, rank: 0, ..step };
        let pieces = node.pieces.clone();
        self.nodes.push(node);
        for (&from, piece) in pieces.iter().zip(0..) {
            let floor = &*self.problem.floor;
            let hauls =
                self.hauler.hauls(floor, &destinations, &self.flood, &pieces, from).to_vec();
            self.enqueue_exits(stay, piece, &hauls);
            self.enqueue_parkings(stay, piece, &hauls);
        }
        if self.style.walker_may_jump {
            for walker in self.problem.regions(&pieces) {
                self.enqueue(Step { parkings: stay.parkings + JUMP, walker, ..stay });
            }
        }
        true
    }

    /// Whether the pieces can be matched with the starts that have not been used.
    fn has_starts_left(&self, node: &Node, destinations: &Destinations) -> bool {
        let mut unused = 0;
        for (start, cell) in self.problem.targets.iter().enumerate() {
            unused |= Targets::from(!node.used.contains(cell)) << start;
        }
        let choices = node.pieces.iter().map(|&cell| destinations.of_any_side(cell) & unused);
        can_be_matched(&choices.collect::<Vec<_>>())
    }

    /// An *exit* is an unused start that is no target. The nearest and the farthest are tried.
    fn enqueue_exits(&mut self, stay: Step, piece: u8, hauls: &[Haul]) {
        let node = &self.nodes[stay.node as usize];
        let mut exits = hauls.iter().filter(|haul| {
            self.is_unused_start(node, haul.piece) && !self.problem.starts.contains(&haul.piece)
        });
        let Some(nearest) = exits.next() else { return };
        let farthest = exits.next_back().unwrap_or(nearest);

        let noise = (self.style.noise(hauls[0].piece, 0) % 4) as i32;
        let rank = match self.style.unpacks_first {
            End::Nearest => noise + i32::from(nearest.length),
            End::Farthest => noise - i32::from(nearest.length),
        };
        let [first, second] = match self.style.exit {
            End::Nearest => [nearest, farthest],
            End::Farthest => [farthest, nearest],
        };
        for (exit, rank) in [(first, rank), (second, rank + SECOND_EXIT)] {
            let change = Change::Vanishes { piece, at: exit.piece };
            self.enqueue(Step { rank, change, walker: exit.walker, ..stay });
        }
    }

    /// A good place to park is on a start or far away, and leaves the walker much room.
    fn enqueue_parkings(&mut self, stay: Step, piece: u8, hauls: &[Haul]) {
        let Some((unmoved, hauls)) = hauls.split_first() else { return };
        let step_of = |haul: &Haul| {
            let more_room = i32::from(haul.cut.room) - i32::from(unmoved.cut.room);
            let more_regions = i32::from(haul.cut.regions) - i32::from(unmoved.cut.regions);
            let is_on_a_start = i32::from(self.problem.is_target[haul.piece]);
            let merit = 100 * is_on_a_start + more_room.min(32) + i32::from(haul.length);
            Step {
                parkings: stay.parkings + 1,
                rank: PARKING + 64 * more_regions - merit,
                change: Change::Parks { piece, at: haul.piece },
                walker: haul.walker,
                ..stay
            }
        };
        let mut steps: Vec<_> = hauls.iter().map(step_of).collect();
        steps.sort_by_key(|step| step.rank);
        for step in steps.into_iter().take(PARKING_PLACES) {
            self.enqueue(step);
        }
    }
}
