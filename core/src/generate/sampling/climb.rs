//! Iterated local search for starts of the cost that is wanted.
//!
//! The climb moves to any [neighbour](super::neighbours) that is no easier. After each new level
//! the start is *shaken*: more pieces are moved, so that the next level is not like the last.

use mice_search::model::{Halt, Meter, Puzzle};

use super::neighbours::Neighbours;
use super::rater::{Rated, Rater, Sample};
use crate::generate::pool::Pool;

const PIECES_SHAKEN: usize = 4;
/// Work is counted in states, and setting a neighbour up counts as this many.
const NEIGHBOUR_WORK: u64 = 500;
/// If this much work after a shake finds no level, the climb goes back to before the shake.
const WORK_BEFORE_GOING_BACK: u64 = 1 << 14;

/// While levels are slow to come, a step tries several neighbours, which keeps all cores busy:
/// one more for this much fruitless work.
const WORK_PER_NEIGHBOUR: u64 = 1 << 11;
/// A neighbour that is easy itself seldom leads to a hard start. It may be passed over if it costs
/// less than a random share of what the next start must, up to this one.
const EASY_SHARE: f64 = 0.7;

/// One step in this many may go downhill, so that the climb can leave a local maximum.
const STEPS_PER_DESCENT: u8 = 3;
/// It loses at most this much cost, and this share of the cost besides.
const DESCENT_COST: f64 = 2.0;
const DESCENT_SHARE: f64 = 0.25;

pub(super) struct Climb<'a, 'p> {
    pub rater: Rater<'a, 'p>,
    current: Rated,
    neighbours: Neighbours<'a>,
    neighbours_tried: u64,
    /// Where the climb was when it last found a level, and the work until then.
    last_find: Option<Rated>,
    work_at_last_find: u64,
}

impl<'a, 'p> Climb<'a, 'p> {
    /// Begins at the puzzle's own start.
    pub fn new(mut rater: Rater<'a, 'p>, meter: &mut Meter) -> Result<Self, Halt> {
        let start = rater.collector.puzzle.start();
        let mut neighbours = Neighbours::new(rater.arrangements);
        neighbours.make_tabu(&start);
        let samples = vec![Sample { state: start, easy_below: 0.0 }];
        let current = rater.rate_all(samples, 0, meter)?.remove(0);
        Ok(Self {
            rater,
            current,
            neighbours,
            neighbours_tried: 0,
            last_find: None,
            work_at_last_find: 0,
        })
    }

    pub fn work(&self, meter: &Meter) -> u64 {
        self.neighbours_tried * NEIGHBOUR_WORK + meter.stats.states
    }

    /// The work since the last new level.
    pub fn fruitless_work(&self, meter: &Meter) -> u64 {
        self.work(meter) - self.work_at_last_find
    }

    /// Tries some neighbours, and then shakes or goes back if either is due.
    pub fn step(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        meter.poll()?;
        let candidates = self.rater.collector.pool.len();
        self.try_neighbours(meter)?;
        if self.rater.collector.pool.len() > candidates {
            self.work_at_last_find = self.work(meter);
            self.last_find = Some(self.current.clone());
            self.shake();
        } else if self.fruitless_work(meter) > WORK_BEFORE_GOING_BACK
            && let Some(last_find) = self.last_find.take()
            && last_find.cost > self.current.cost
        {
            self.current = last_find;
        }
        Ok(())
    }

    /// Rates random neighbours, and moves to the hardest if that is hard enough.
    fn try_neighbours(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let fruitless_work = self.fruitless_work(meter);
        let wanted = 1 + fruitless_work / WORK_PER_NEIGHBOUR;
        let count = wanted.min(self.rater.samples_at_once(fruitless_work) as u64);
        self.neighbours_tried += count;

        let least_cost = self.least_acceptable_cost();
        let random = &mut self.rater.collector.random;
        let mut samples = Vec::new();
        for _ in 0..count {
            if let Some(state) = self.neighbours.of(&self.current.start, random) {
                let share = EASY_SHARE * random.f64();
                samples.push(Sample { state, easy_below: share * least_cost.max(0.0) });
            }
        }

        let rated = self.rater.rate_all(samples, fruitless_work, meter)?;
        let hardest = rated.into_iter().max_by(|one, other| one.cost.total_cmp(&other.cost));
        if let Some(hardest) = hardest
            && hardest.cost >= least_cost
        {
            self.current = hardest;
        }
        Ok(())
    }

    /// What the next start must cost. It need never cost more than the hardest level still wanted.
    fn least_acceptable_cost(&mut self) -> f64 {
        let collector = &mut *self.rater.collector;
        let hardest_wanted = collector.pool.hardest(Pool::wants).unwrap_or(0.0);
        let cost = self.current.cost.min(hardest_wanted);
        if collector.random.u8(..STEPS_PER_DESCENT) > 0 {
            return cost;
        }
        let greatest_descent = DESCENT_COST + DESCENT_SHARE * self.current.cost.max(0.0);
        cost - collector.random.f64() * greatest_descent
    }

    fn shake(&mut self) {
        let random = &mut self.rater.collector.random;
        let shaken = self.rater.arrangements.rearranged(&self.current.start, PIECES_SHAKEN, random);
        if let Some(shaken) = shaken {
            // It counts as unsolved, so the climb goes on from whichever neighbour comes first.
            self.current = Rated::unsolved(shaken);
        }
    }
}
