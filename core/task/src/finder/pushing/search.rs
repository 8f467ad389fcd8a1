//! Feature-space search (FESS) over *hauls*, each of which takes one piece any distance.
//!
//! Positions with the same [features](super::features) form a *class*, and the classes take turns.
//! In its turn, a class tries the best of its untried moves, and the position that results joins
//! the class of its own features.
//!
//! The best move is one of least *weight*. That is the number of moves from the start, with this
//! one, that no [advisor](super::advisors) recommended. So advice is followed far before other
//! moves are tried. Ties go to the move that leads to the best features.

use std::sync::Arc;

use foldhash::HashSet;

use super::advisors::ADVISORS;
use super::agenda::Agenda;
use super::batch::Batch;
use super::features::Features;
use super::floor::Cell;
use super::freeze::Pieces;
use super::moves::{Candidate, Move, MoveGenerator, Outlook, Score};
use super::problem::Problem;
use crate::finder::attempt::Progress;

/// An advisor gives up after this many of its moves have turned out to lose.
const ADVISOR_TRIES: usize = 4;

/// A position that has been expanded. Its pieces are kept apart, in one list for all nodes.
struct Node {
    walker: Cell,
    /// The node before it, and the move from there. `None` at the start.
    origin: Option<(u32, Move)>,
}

/// What came of trying a position.
#[derive(PartialEq)]
enum Outcome {
    Goal,
    Expanded,
    /// It is known or lost.
    Dropped,
}

pub struct FeatureSearch {
    problem: Arc<Problem>,
    generator: MoveGenerator,
    /// Where the walker may begin, and has not been tried.
    first_stands: Vec<Cell>,
    nodes: Vec<Node>,
    /// The pieces of one node after another.
    pieces: Vec<Cell>,
    /// Hashes alone are compared. A collision could only hide a solution.
    seen: HashSet<u64>,
    agenda: Agenda<Batch>,
    /// The class whose turn it is. A turn lasts until a position has been expanded.
    turn: Option<Features>,
}

impl FeatureSearch {
    pub fn new(problem: Arc<Problem>, generator: MoveGenerator) -> Self {
        Self {
            first_stands: problem.first_stands(),
            problem,
            generator,
            nodes: Vec::new(),
            pieces: Vec::new(),
            seen: HashSet::default(),
            agenda: Agenda::new(),
            turn: None,
        }
    }

    pub fn work(&self) -> u64 {
        self.generator.work()
    }

    pub fn bytes(&self) -> usize {
        self.agenda.len() * Batch::BYTES
            + self.nodes.capacity() * size_of::<Node>()
            + self.pieces.capacity() * size_of::<Cell>()
            + self.seen.capacity() * size_of::<u64>()
            + self.generator.bytes()
    }

    /// Tries one position.
    pub fn advance(&mut self) -> Progress {
        let outcome = if let Some(walker) = self.first_stands.pop() {
            let starts = Pieces::from_slice(&self.problem.starts);
            self.try_position(&starts, Node { walker, origin: None }, 0)
        } else if let Some(class) = self.turn.take().or_else(|| self.agenda.next_turn()) {
            self.try_next_move(class)
        } else {
            return Progress::GaveUp;
        };
        if outcome == Outcome::Goal { Progress::Found(self.operators()) } else { Progress::Going }
    }

    fn pieces_of(&self, node: u32) -> Pieces {
        let count = self.problem.starts.len();
        Pieces::from_slice(&self.pieces[node as usize * count..][..count])
    }

    fn try_next_move(&mut self, class: Features) -> Outcome {
        let Some(mut batch) = self.agenda.pop(class) else { return Outcome::Dropped };
        let made = batch.pop().expect("no empty batch is queued");
        let Batch { weight, node, .. } = batch;
        if !batch.is_empty() {
            self.agenda.push(class, batch);
        } else if let Some(first) = batch.continues_at {
            // The node's further moves were not kept, so they are generated again.
            let outlook = self.revisit(node);
            let score = self.generator.score(&outlook);
            let candidates = self.generator.candidates(&outlook, score);
            self.enqueue(class, Batch::new(node, weight, &candidates, first));
        }

        let pieces = made.applied_to(&self.pieces_of(node));
        let child = Node { walker: made.walker, origin: Some((node, made)) };
        let outcome = self.try_position(&pieces, child, weight);
        if outcome == Outcome::Dropped {
            self.turn = Some(class);
        }
        outcome
    }

    fn try_position(&mut self, pieces: &[Cell], node: Node, weight: u32) -> Outcome {
        if !self.seen.insert(self.generator.visit(pieces, node.walker)) {
            return Outcome::Dropped;
        }
        if self.generator.is_goal() {
            self.nodes.push(node);
            return Outcome::Goal;
        }
        let Some(outlook) = self.generator.outlook() else { return Outcome::Dropped };

        let index = self.nodes.len() as u32;
        self.nodes.push(node);
        self.pieces.extend(pieces);
        let score = self.generator.score(&outlook);
        let candidates = self.generator.candidates(&outlook, score);
        let advised = self.advised(pieces, score, &candidates);
        // An advised move is in both batches. The second time, its position is dropped as seen.
        self.enqueue(score.features, Batch::new(index, weight, &advised, 0));
        self.enqueue(score.features, Batch::new(index, weight + 1, &candidates, 0));
        Outcome::Expanded
    }

    fn enqueue(&mut self, class: Features, batch: Option<Batch>) {
        if let Some(batch) = batch {
            self.agenda.push(class, batch);
        }
    }

    /// The candidates that some advisor recommends, the best first. Each advisor takes the best
    /// move that makes its kind of progress and does not lose. If that is already advised, or leads
    /// to a known position, it adds none.
    fn advised(&mut self, pieces: &[Cell], now: Score, candidates: &[Candidate]) -> Vec<Candidate> {
        let mut advised = Vec::new();
        let mut losing = Vec::new();
        for is_progress in ADVISORS {
            let most_losing = losing.len() + ADVISOR_TRIES;
            for (index, candidate) in candidates.iter().enumerate() {
                if !is_progress(now, candidate.score) || losing.contains(&index) {
                    continue;
                }
                if advised.contains(&index) || losing.len() == most_losing {
                    break;
                }
                let made = candidate.made;
                let hash = self.generator.visit(&made.applied_to(pieces), made.walker);
                if self.seen.contains(&hash) {
                    break;
                }
                let is_alive = self.generator.is_goal() || self.generator.outlook().is_some();
                if is_alive {
                    advised.push(index);
                    break;
                }
                losing.push(index);
            }
        }
        advised.sort_unstable();
        advised.into_iter().map(|index| candidates[index]).collect()
    }

    /// Sets the generator to the position of a node that has been expanded.
    fn revisit(&mut self, node: u32) -> Outlook {
        self.generator.visit(&self.pieces_of(node), self.nodes[node as usize].walker);
        self.generator.outlook().expect("an expanded position is not lost")
    }

    /// The operators of the shoves that lead to the last node.
    fn operators(&mut self) -> Vec<u32> {
        let mut operators = Vec::new();
        let mut node = self.nodes.len() - 1;
        while let Some((parent, made)) = self.nodes[node].origin {
            let outlook = self.revisit(parent);
            operators.extend(self.generator.operators_backward(&outlook, made));
            node = parent as usize;
        }
        operators.reverse();
        operators
    }
}
