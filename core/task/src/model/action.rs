//! Actions: how operators combine into moves.

use std::ops::Range;
use std::sync::Arc;

use super::values::{Value, Values, Var};

/// A family of moves that have one cost.
///
/// Its stages run in turn, each on every state that the one before gives. Each state that comes out
/// of the last is an *outcome*. Of outcomes that are one state, the cheapest is the move, and the
/// first of those. An outcome that changes nothing, or is forbidden, is no move.
pub struct Action {
    pub cost: u32,
    pub stages: Vec<Stage>,
}

/// One part of an action.
pub enum Stage {
    /// Applies any one of these operators. There is an outcome for each that applies, in order.
    Choose(Range<usize>),
    /// Moves any one mover, step by step.
    Travel(Travel),
    /// Applies the first of these operators that changes the state, until none does.
    Fixpoint(Vec<Range<usize>>),
}

/// Names where a mover is, so that each step goes on where the last one ended. Movers are tried in
/// the order of their spots.
pub type Spot = u32;

/// The steps that a mover can take, and how many of them make one move.
pub struct Travel {
    /// Only a path has more than one.
    pub ways: Vec<Way>,
    pub repeat: Repeat,
    /// Whether a mover may go round for ever. A slide that has no end is then no move. Otherwise it
    /// is a fault.
    pub may_circle: bool,
}

/// How many steps make one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Once,
    /// Any number, in one way.
    Any,
    /// As many as there are, in one way.
    End,
    /// Any number, in any of the ways.
    Path,
}

/// One way to step. From each spot it has at most one step.
pub enum Way {
    /// Each step is an operator. The first of a move may have other conditions than later ones.
    Operators {
        first: Hops,
        later: Hops,
    },
    Shift(Shift),
}

/// Operators that each take a mover from one spot to another.
#[derive(Clone)]
pub struct Hops {
    pub operators: Range<usize>,
    /// One for each operator, sorted by the spot that it leaves.
    pub hops: Arc<[Hop]>,
}

/// Where a mover is before a step, and after it.
#[derive(Clone, Copy)]
pub struct Hop {
    pub from: Spot,
    pub to: Spot,
}

/// The step of a rigid piece, which is all the variables that hold one value. Each hands that value
/// on to its successor, which must be blank or part of the piece. A piece's spot is its first
/// variable.
///
/// Operators may add to a piece or take from it, so a shift cannot be ground for one shape. Where
/// nothing but shifts moves, the search recasts each piece as one variable that holds its place.
pub struct Shift {
    /// The values that move this way.
    pub pieces: Values,
    /// What a piece leaves behind.
    pub blank: Value,
    /// No two variables have one successor, and successors are in the order of their variables.
    pub successors: Arc<[Option<Var>]>,
    /// If given, a piece moves only if all its variables have the same number here.
    pub tracks: Option<Arc<[usize]>>,
}

impl Stage {
    /// All the operators that it may apply.
    pub(crate) fn operator_lists(&self) -> Vec<Range<usize>> {
        match self {
            Self::Choose(operators) => vec![operators.clone()],
            Self::Fixpoint(lists) => lists.clone(),
            Self::Travel(travel) => {
                let mut lists = Vec::new();
                for way in &travel.ways {
                    if let Way::Operators { first, later } = way {
                        lists.extend([first.operators.clone(), later.operators.clone()]);
                    }
                }
                lists
            }
        }
    }
}

impl Way {
    fn first_operators(&self) -> Option<Range<usize>> {
        match self {
            Self::Operators { first, .. } => Some(first.operators.clone()),
            Self::Shift(_) => None,
        }
    }
}

impl Shift {
    /// Whether a piece that lies in these two variables keeps to one track.
    pub(crate) fn is_on_track(&self, one: Var, other: Var) -> bool {
        self.tracks.as_ref().is_none_or(|tracks| tracks[one] == tracks[other])
    }
}

impl Action {
    /// The operators with which it can begin. `None` if it may begin otherwise.
    pub(crate) fn opening_operators(&self) -> Option<Vec<Range<usize>>> {
        match self.stages.first()? {
            Stage::Choose(operators) => Some(vec![operators.clone()]),
            Stage::Travel(travel) => travel.ways.iter().map(Way::first_operators).collect(),
            Stage::Fixpoint(_) => None,
        }
    }

    /// Whether it moves a rigid piece.
    pub(crate) fn has_shift(&self) -> bool {
        self.stages.iter().any(|stage| match stage {
            Stage::Travel(travel) => travel.ways.iter().any(|way| matches!(way, Way::Shift(_))),
            Stage::Choose(_) | Stage::Fixpoint(_) => false,
        })
    }

    /// The travel and its shifts, if the action does nothing but shift a rigid piece.
    pub(crate) fn as_shifts(&self) -> Option<(Repeat, Vec<&Shift>)> {
        let [Stage::Travel(travel)] = &self.stages[..] else { return None };
        let mut shifts = Vec::new();
        for way in &travel.ways {
            let Way::Shift(shift) = way else { return None };
            shifts.push(shift);
        }
        Some((travel.repeat, shifts))
    }
}
