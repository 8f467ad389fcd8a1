//! A *corral* is a region that pieces keep the walker out of. Most deadlocks are corrals that can
//! never be opened, which the [`Opener`] finds out.
//!
//! The *fence* is the pieces that border the corral. Here the two pieces `$` fence in the two cells
//! at the top left, and the walker `@` is outside:
//!
//! ```text
//! #####
//! #  ##
//! #$$ #
//! # @ #
//! #####
//! ```
//!
//! In a *PI-corral* ("player-inward") the fence can only be shoved inward, and the walker can make
//! all those shoves now. If it must be opened at some time, no other piece need be moved first.

use foldhash::HashMap;

use super::destinations::Destinations;
use super::flood::{DRY, Flood, REACHED};
use super::floor::{Cell, Floor};
use super::freeze::Pieces;
use super::opener::Opener;
use super::problem::Problem;

const MAX_CACHED_VERDICTS: usize = 1 << 16;

/// What the corrals of a position that is not lost say about it.
pub struct Survey {
    /// How many regions there are, with the walker's.
    pub regions: u16,
    /// The smallest fence of a PI-corral that must be opened, if there is one.
    pub urgent: Option<Pieces>,
}

pub struct Corrals {
    /// By the hash of a fence, its corral and the walker's side of it: whether it is a deadlock.
    verdicts: HashMap<u64, bool>,
    opener: Opener,
}

impl Corrals {
    pub fn new(problem: &Problem) -> Self {
        Self { verdicts: HashMap::default(), opener: Opener::new(problem) }
    }

    /// How many positions the small searches have expanded.
    pub fn positions(&self) -> u64 {
        self.opener.positions
    }

    /// What its cache holds.
    pub fn bytes(&self) -> usize {
        self.verdicts.capacity() * size_of::<(u64, bool)>()
    }

    /// Labels the corrals in a `flood` that has the walker's region. `None` in a deadlock.
    pub fn survey(
        &mut self,
        problem: &Problem,
        destinations: &Destinations,
        flood: &mut Flood,
        pieces: &[Cell],
    ) -> Option<Survey> {
        let floor = &*problem.floor;
        let mut survey = Survey { regions: REACHED, urgent: None };
        for cell in pieces.iter().flat_map(|&piece| floor.neighbours(piece)) {
            if flood.labels[cell] != DRY {
                continue;
            }
            // The regions are labelled by their numbers, and the walker's is the first.
            survey.regions += 1;
            let label = survey.regions;
            let corral = Pieces::from_slice(flood.spread(floor, cell, label));
            let borders = |&piece: &Cell| {
                floor.neighbours(piece).iter().any(|&next| flood.labels[next] == label)
            };
            let fence: Pieces = pieces.iter().copied().filter(borders).collect();
            if self.is_deadlock(problem, flood, &corral, &fence) {
                return None;
            }

            let is_smallest = survey.urgent.as_ref().is_none_or(|other| fence.len() < other.len());
            let must_be_opened = fence.iter().any(|&piece| !problem.is_target[piece])
                || corral.iter().any(|&cell| problem.is_target[cell]);
            if is_smallest
                && must_be_opened
                && opens_inward(floor, destinations, flood, label, &fence)
            {
                survey.urgent = Some(fence);
            }
        }
        Some(survey)
    }

    /// Whether the corral is proved never to open.
    fn is_deadlock(
        &mut self,
        problem: &Problem,
        flood: &Flood,
        corral: &[Cell],
        fence: &[Cell],
    ) -> bool {
        let floor = &*problem.floor;
        // The pieces that touch the fence are often what holds it in place.
        let mut pieces = Pieces::from_slice(fence);
        for next in fence.iter().flat_map(|&piece| floor.neighbours(piece)) {
            if next != floor.wall() && flood.is_blocked(next) && !pieces.contains(&next) {
                pieces.push(next);
            }
        }
        let sides = pieces.iter().flat_map(|&piece| floor.neighbours(piece));
        // If the walker can get to none of these pieces, there is nothing to try, and no verdict.
        let Some(walker) = sides.filter(|&cell| flood.is_reached(cell)).min() else { return false };

        if self.verdicts.len() >= MAX_CACHED_VERDICTS {
            self.verdicts.clear();
        }
        // The search tries the pieces in order, and its verdict must not depend on who asks first.
        pieces.sort_unstable();
        let key = floor.hash(&pieces, walker) ^ floor.hash(corral, walker).rotate_left(13);
        *self
            .verdicts
            .entry(key)
            .or_insert_with(|| !self.opener.may_open(problem, corral, pieces, walker))
    }
}

/// Whether every shove that could be the first of this fence goes into its corral, and is possible.
fn opens_inward(
    floor: &Floor,
    destinations: &Destinations,
    flood: &Flood,
    label: u16,
    fence: &[Cell],
) -> bool {
    fence.iter().flat_map(|&piece| floor.shoves(piece)).all(|shove| {
        // It needs the walker inside or another piece of the fence gone, or it loses the piece.
        let is_ruled_out = flood.labels[shove.stand] == label
            || fence.contains(&shove.stand)
            || fence.contains(&shove.to)
            || destinations.of(floor, shove.to, shove.end) == 0;
        is_ruled_out || (flood.labels[shove.to] == label && flood.is_reached(shove.stand))
    })
}
