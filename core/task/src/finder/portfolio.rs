//! Runs the lanes of a schedule side by side, in short rounds.
//!
//! A *lane* makes one attempt at a solution after another, as the [`Schedule`] says. Each lane does
//! the same work in a round, and knows nothing of the others. So what is found, and in which round,
//! does not depend on the threads.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{Reservation, WorkerPool};

use super::attempt::{Attempt, LANES, Progress, Schedule, Slot};

/// The work of one lane in a round. It grows until a round takes about a millisecond.
const MIN_ROUND_WORK: u64 = 1 << 6;
const MAX_ROUND_WORK: u64 = 1 << 13;
/// However much memory there is, a fresh attempt is then worth more than a larger one.
const MAX_LANE_BYTES: u64 = 64 << 20;

struct Lane {
    /// For the next attempt.
    slot: Slot,
    attempt: Option<Box<dyn Attempt>>,
    is_finished: bool,
    /// The work that all its attempts have done.
    work: u64,
    solutions: Vec<Vec<u32>>,
}

impl Lane {
    fn run_until(&mut self, work: u64, schedule: &dyn Schedule) {
        while self.work < work && !self.is_finished {
            let Some(attempt) = &mut self.attempt else {
                self.attempt = schedule.attempt(self.slot);
                self.is_finished = self.attempt.is_none();
                self.slot.number += 1;
                continue;
            };
            let work_before = attempt.work();
            let progress = attempt.step();
            self.work += attempt.work() - work_before;
            match progress {
                Progress::Going if attempt.bytes() <= self.slot.max_bytes => {}
                Progress::Going | Progress::GaveUp => self.attempt = None,
                Progress::Found(operators) => {
                    self.solutions.push(operators);
                    self.attempt = None;
                }
            }
        }
    }

    fn bytes(&self) -> u64 {
        self.attempt.as_ref().map_or(0, |attempt| attempt.bytes() as u64)
    }
}

pub struct Portfolio {
    schedule: Box<dyn Schedule>,
    lanes: Vec<Lane>,
    /// The work that each lane is to have done by the end of the last round.
    target: u64,
    /// The work that the caller has allowed in all, and how much of that has been done.
    granted: u64,
    done: u64,
    pool: WorkerPool,
    charge: Reservation,
}

impl Portfolio {
    pub fn new(schedule: Box<dyn Schedule>, meter: &Meter) -> Self {
        // A lane may double its lists before it is found to be too large.
        let max_bytes = (meter.memory.free() / (2 * LANES as u64)).min(MAX_LANE_BYTES) as usize;
        let new_lane = |lane| Lane {
            slot: Slot { lane, number: 0, max_bytes },
            attempt: None,
            is_finished: false,
            work: 0,
            solutions: Vec::new(),
        };
        Self {
            schedule,
            lanes: (0..LANES).map(new_lane).collect(),
            target: 0,
            granted: 0,
            done: 0,
            pool: WorkerPool::default(),
            charge: Reservation::new(&meter.memory),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.lanes.iter().all(|lane| lane.is_finished)
    }

    /// Allows so much more work, and runs rounds until one has found solutions. A round begins only
    /// if all its work has been allowed, so that it never holds up a short search for the optimum.
    pub fn run(&mut self, work: u64, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Halt> {
        self.granted += work;
        let mut solutions = Vec::new();
        while solutions.is_empty()
            && !self.is_finished()
            && self.done + LANES as u64 * self.round_work() <= self.granted
        {
            self.run_round(meter)?;
            solutions.extend(self.lanes.iter_mut().flat_map(|lane| lane.solutions.drain(..)));
        }
        Ok(solutions)
    }

    fn round_work(&self) -> u64 {
        (self.target / 4).clamp(MIN_ROUND_WORK, MAX_ROUND_WORK)
    }

    fn run_round(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let is_worth_threads = self.round_work() == MAX_ROUND_WORK;
        self.target += self.round_work();
        let work = self.target;
        let schedule = &*self.schedule;
        let threads = meter.options.thread_count().min(LANES);
        let run_lane = |(): &mut (), lane: &mut Lane| {
            lane.run_until(work, schedule);
            Ok(())
        };
        let busy = if is_worth_threads { threads } else { 1 };
        let workers = &mut [(); LANES][..threads];
        self.pool.run(|| meter.poll(), workers, busy, self.lanes.iter_mut(), run_lane)?;

        self.done = self.lanes.iter().map(|lane| lane.work).sum();
        self.charge.set(self.lanes.iter().map(Lane::bytes).sum())?;
        Ok(())
    }
}
