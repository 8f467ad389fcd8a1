//! Best-first local search for starts of the cost that is wanted.
//!
//! Each step rates some [neighbours](super::neighbours) of the most promising
//! [parents](super::parents), and those become parents in their turn. After a new level the next
//! parent is *shaken*: more pieces are moved, so that the next level is not like the last.

use mice_search::model::{Halt, Meter, Puzzle};

use super::neighbours::Neighbours;
use super::parents::Parents;
use super::rater::{Rater, Sample};
use crate::generate::pool::Pool;

const PIECES_SHAKEN: usize = 4;
/// Work is counted in states, and setting a neighbour up counts as this many.
const NEIGHBOUR_WORK: u64 = 500;

/// While levels are slow to come, a step tries several neighbours, which keeps all cores busy:
/// one more for this much fruitless work.
const WORK_PER_NEIGHBOUR: u64 = 1 << 11;
/// A neighbour that is easy itself seldom leads to a hard start. It may be passed over if it costs
/// less than a random share of its parent's cost, up to this one.
const EASY_SHARE: f64 = 0.9;
/// After this much fruitless work comes a *redraw*: a sample that has given a level gives another,
/// which counts as a find. The wait halves each time, until a new sample gives a level.
const WORK_BEFORE_REDRAW: u64 = 1 << 23;

pub(super) struct Climb<'a, 'p> {
    pub rater: Rater<'a, 'p>,
    parents: Parents,
    neighbours: Neighbours<'a>,
    neighbours_tried: u64,
    must_shake: bool,
    work_at_last_find: u64,
    /// Those since a new sample last gave a level.
    redraws: u32,
}

impl<'a, 'p> Climb<'a, 'p> {
    /// Begins at the puzzle's own start.
    pub fn new(mut rater: Rater<'a, 'p>, meter: &mut Meter) -> Result<Self, Halt> {
        let start = rater.collector.puzzle.start();
        let mut neighbours = Neighbours::new(rater.arrangements);
        neighbours.make_tabu(&start);
        let samples = vec![Sample { state: start, easy_below: 0.0 }];
        let first = rater.rate_all(samples, 0, meter)?.remove(0);
        Ok(Self {
            rater,
            parents: Parents::new(first),
            neighbours,
            neighbours_tried: 0,
            must_shake: false,
            work_at_last_find: 0,
            redraws: 0,
        })
    }

    pub fn work(&self, meter: &Meter) -> u64 {
        self.neighbours_tried * NEIGHBOUR_WORK + meter.stats.states
    }

    /// The work since the last new level.
    pub fn fruitless_work(&self, meter: &Meter) -> u64 {
        self.work(meter) - self.work_at_last_find
    }

    /// Tries some neighbours, and falls back on an earlier sample if that is due.
    pub fn step(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        meter.poll()?;
        let candidates = self.rater.collector.pool.len();
        self.try_neighbours(meter)?;
        let has_found = self.rater.collector.pool.len() > candidates;
        self.must_shake = has_found;
        if has_found {
            self.work_at_last_find = self.work(meter);
            self.redraws = 0;
        } else if self.is_redraw_due(meter) && self.rater.redraw(meter)? {
            self.work_at_last_find = self.work(meter);
            self.redraws += 1;
        }
        Ok(())
    }

    fn is_redraw_due(&self, meter: &Meter) -> bool {
        let wait = WORK_BEFORE_REDRAW.unbounded_shr(self.redraws);
        self.fruitless_work(meter) > wait || meter.options.forces("redraws")
    }

    fn try_neighbours(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let fruitless_work = self.fruitless_work(meter);
        let wanted = 1 + fruitless_work / WORK_PER_NEIGHBOUR;
        let count = wanted.min(self.rater.samples_at_once(fruitless_work) as u64);
        self.neighbours_tried += count;

        let wanted_cost = self.rater.collector.pool.hardest(Pool::wants).unwrap_or(0.0);
        let samples = (0..count).filter_map(|_| self.next_sample(wanted_cost)).collect();
        for rated in self.rater.rate_all(samples, fruitless_work, meter)? {
            self.parents.add(rated, wanted_cost);
        }
        Ok(())
    }

    /// A neighbour of the next parent. `None` if the pieces found no room.
    fn next_sample(&mut self, wanted_cost: f64) -> Option<Sample> {
        let parent = self.parents.next(wanted_cost);
        let random = &mut self.rater.collector.random;
        if self.must_shake {
            let shaken =
                self.rater.arrangements.rearranged(&parent.start, PIECES_SHAKEN, random)?;
            return Some(Sample { state: self.neighbours.of(&shaken, random)?, easy_below: 0.0 });
        }
        let state = self.neighbours.of(&parent.start, random)?;
        let share = EASY_SHARE * random.f64();
        Some(Sample { state, easy_below: share * parent.cost.min(wanted_cost) })
    }
}
