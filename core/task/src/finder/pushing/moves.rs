//! The moves of a position, each with the features of the position that it leads to.
//!
//! A move is a [haul](super::hauls) of one piece. The generator holds one position at a time, and
//! is asked in this order:
//!
//! 1. `visit` sets the position.
//! 2. `outlook` looks for a deadlock, and finds the targets that each piece can still reach.
//! 3. `score` measures the position.
//! 4. `candidates` lists its moves, each with its score.

use std::sync::Arc;

use super::corrals::{Corrals, Survey};
use super::destinations::Destinations;
use super::features::{Features, Measures};
use super::flood::Flood;
use super::floor::Cell;
use super::freeze::{Matcher, Pieces};
use super::hauls::Hauler;
use super::problem::Problem;
use super::style::Style;

/// The work of each job. The unit is the time that a search with a table takes for one state.
const FLOOD_WORK: u64 = 6;
const OUTLOOK_WORK: u64 = 16;
const HAULS_WORK: u64 = 16;
const CANDIDATE_WORK: u64 = 1;

/// A haul, by the index of its piece and where that and the walker end.
#[derive(Clone, Copy)]
pub struct Move {
    pub piece: u8,
    pub to: Cell,
    pub walker: Cell,
}

impl Move {
    pub fn applied_to(self, pieces: &[Cell]) -> Pieces {
        let mut next = Pieces::from_slice(pieces);
        next[usize::from(self.piece)] = self.to;
        next
    }
}

/// All that is measured of a position.
#[derive(Clone, Copy)]
pub struct Score {
    pub features: Features,
    /// How many hotspots there are.
    pub heat: u16,
}

impl Score {
    /// One number that sorts by each feature in turn, then by the heat, and then by `tie_break`.
    /// The least is the best, so `packed` is inverted.
    fn rank(self, tie_break: u16) -> u64 {
        let Features { packed, stranded, regions, in_doorways } = self.features;
        let of_features = u32::from_be_bytes([!packed, stranded, regions, in_doorways]);
        u64::from(of_features) << 32 | u64::from(self.heat) << 16 | u64::from(tie_break)
    }
}

/// A move, with the score of the position that it leads to.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub made: Move,
    pub score: Score,
    pub rank: u64,
}

/// What has been found out about a position that is not known to be lost.
pub struct Outlook {
    destinations: Arc<Destinations>,
    survey: Survey,
}

pub struct MoveGenerator {
    problem: Arc<Problem>,
    measures: Measures,
    style: Style,
    pieces: Pieces,
    walker: Cell,
    flood: Flood,
    hauler: Hauler,
    matcher: Matcher,
    corrals: Corrals,
    work: u64,
}

impl MoveGenerator {
    pub fn new(problem: Arc<Problem>, measures: Measures, style: Style) -> Self {
        Self {
            measures,
            style,
            pieces: Pieces::new(),
            walker: problem.inside,
            flood: Flood::new(&problem.floor),
            hauler: Hauler::new(&problem.floor),
            matcher: Matcher::new(&problem),
            corrals: Corrals::new(&problem),
            work: 0,
            problem,
        }
    }

    pub fn work(&self) -> u64 {
        self.work + self.corrals.positions() * FLOOD_WORK
    }

    /// What its caches hold.
    pub fn bytes(&self) -> usize {
        self.matcher.bytes(&self.problem) + self.corrals.bytes()
    }

    /// Sets the position, and returns its hash.
    pub fn visit(&mut self, pieces: &[Cell], walker: Cell) -> u64 {
        self.work += FLOOD_WORK;
        self.pieces = Pieces::from_slice(pieces);
        self.walker = walker;
        let floor = &*self.problem.floor;
        floor.hash(pieces, self.flood.reach(floor, pieces, walker))
    }

    pub fn is_goal(&self) -> bool {
        self.pieces.iter().all(|&cell| self.problem.is_target[cell])
            && self.problem.last_stand.is_none_or(|cell| self.flood.is_reached(cell))
    }

    /// `None` in a deadlock. It can be asked once for each visit.
    pub fn outlook(&mut self) -> Option<Outlook> {
        self.work += OUTLOOK_WORK;
        let Self { problem, pieces, flood, .. } = self;
        let destinations = self.matcher.destinations(problem, pieces, self.walker)?;
        let survey = self.corrals.survey(problem, &destinations, flood, pieces)?;
        Some(Outlook { destinations, survey })
    }

    pub fn score(&self, outlook: &Outlook) -> Score {
        let Self { measures, pieces, flood, .. } = self;
        let step = measures.step(measures.lack(|cell| flood.is_blocked(cell)));
        let regions = saturated(outlook.survey.regions);
        Score {
            features: Features { regions, ..measures.features(step, pieces) },
            heat: pieces.iter().map(|&cell| measures.heat(cell, pieces)).sum::<u16>() / 2,
        }
    }

    /// The moves, the best first. `now` is the position's score.
    pub fn candidates(&mut self, outlook: &Outlook, now: Score) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for piece in 0..self.pieces.len() {
            let urgent = outlook.survey.urgent.as_ref();
            if urgent.is_none_or(|fence| fence.contains(&self.pieces[piece])) {
                self.add_candidates(piece, outlook, now, &mut candidates);
            }
        }
        candidates.sort_by_key(|candidate| candidate.rank);
        candidates
    }

    /// Adds the hauls of one piece. The other pieces are measured once, and each haul adds the
    /// share of this one. Only if it changes the step of the packing order are they measured again.
    fn add_candidates(
        &mut self,
        piece: usize,
        outlook: &Outlook,
        now: Score,
        candidates: &mut Vec<Candidate>,
    ) {
        let Self { problem, measures, pieces, flood, style, .. } = self;
        let from = pieces[piece];
        let hauls = self.hauler.hauls(&problem.floor, &outlook.destinations, flood, pieces, from);
        let Some((unmoved, hauls)) = hauls.split_first() else { return };
        self.work += HAULS_WORK + CANDIDATE_WORK * hauls.len() as u64;

        let mut others = pieces.clone();
        others.remove(piece);
        let heat_of_others = now.heat - measures.heat(from, &others);
        let other_regions = outlook.survey.regions.saturating_sub(unmoved.cut.regions.into());
        let lack = measures.lack(|cell| flood.is_blocked(cell));
        let mut step = measures.step(lack);
        let mut of_others = measures.features(step, &others);

        for haul in hauls {
            let next_step = measures.step_after(lack, from, haul.piece);
            if next_step != step {
                step = next_step;
                of_others = measures.features(step, &others);
            }
            let regions = saturated(other_regions + u16::from(haul.cut.regions));
            let score = Score {
                features: Features { regions, ..of_others.with(measures.share(step, haul.piece)) },
                heat: heat_of_others + measures.heat(haul.piece, &others),
            };
            let tie_break =
                if style.seed == 0 { haul.length } else { style.noise(from, haul.piece) };
            let made = Move { piece: piece as u8, to: haul.piece, walker: haul.walker };
            candidates.push(Candidate { made, score, rank: score.rank(tie_break) });
        }
    }

    /// The operators of one of the candidates, the last one first.
    pub fn operators_backward(&mut self, outlook: &Outlook, made: Move) -> Vec<u32> {
        let floor = &*self.problem.floor;
        let from = self.pieces[usize::from(made.piece)];
        self.hauler.hauls(floor, &outlook.destinations, &self.flood, &self.pieces, from);
        self.hauler.operators_backward(floor, made.to, made.walker)
    }
}

fn saturated(count: u16) -> u8 {
    count.try_into().unwrap_or(u8::MAX)
}
