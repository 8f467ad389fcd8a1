//! Which searches each lane of the [portfolio](crate::finder::portfolio) tries, one after another.
//!
//! An *attempt* finds a packing order, and then searches by it until its work is used up. Later
//! attempts have another [`Style`], and may do more work.

use std::sync::Arc;

use super::features::Measures;
use super::moves::MoveGenerator;
use super::packing::Unpacking;
use super::problem::Problem;
use super::search::FeatureSearch;
use super::style::Style;
use crate::finder::attempt::{Attempt, LANES, Progress, Schedule, Slot};

/// The work of one step of the search for a packing order, and that of making the measures.
const UNPACKING_WORK: u64 = 100;
const MEASURES_WORK_PER_CELL: u64 = 100;

/// The work that the first attempt of a lane may do, where it makes short or long ones.
const SHORT_ATTEMPT: u64 = 400_000;
const LONG_ATTEMPT: u64 = 4_000_000;
const MAX_ATTEMPTS: u32 = 24;
/// The styles of long attempts are numbered past all those of short ones.
const FIRST_LONG_STYLE: u64 = 256;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

/// A problem in both directions.
pub struct PushingSchedule {
    forward: Arc<Problem>,
    backward: Arc<Problem>,
}

impl PushingSchedule {
    pub fn new(problem: Problem) -> Self {
        Self { backward: Arc::new(problem.reversed()), forward: Arc::new(problem) }
    }
}

/// The attempts that one lane makes.
#[derive(Clone, Copy)]
enum Series {
    Long(Direction),
    /// They go forward, with every other style from this one on.
    Short {
        first_style: u64,
    },
}

const SERIES: [Series; LANES] = [
    Series::Long(Direction::Forward),
    Series::Short { first_style: 0 },
    Series::Short { first_style: 1 },
    Series::Long(Direction::Backward),
];

impl Series {
    fn direction(self) -> Direction {
        match self {
            Self::Long(direction) => direction,
            Self::Short { .. } => Direction::Forward,
        }
    }

    fn style(self, number: u32) -> Style {
        match self {
            Self::Long(_) if number == 0 => Style::PLAIN,
            Self::Long(_) => Style::numbered(FIRST_LONG_STYLE + u64::from(number)),
            Self::Short { first_style } => Style::numbered(first_style + 2 * u64::from(number)),
        }
    }

    /// It doubles with each long attempt, and with every second short one.
    fn max_work(self, number: u32) -> u64 {
        match self {
            Self::Long(_) => LONG_ATTEMPT << number,
            Self::Short { .. } => SHORT_ATTEMPT << (number / 2),
        }
    }
}

impl Schedule for PushingSchedule {
    fn attempt(&self, Slot { lane, number, .. }: Slot) -> Option<Box<dyn Attempt>> {
        if number >= MAX_ATTEMPTS {
            return None;
        }
        let series = SERIES[lane];
        let direction = series.direction();
        let style = series.style(number);
        let problem = match direction {
            Direction::Forward => Arc::clone(&self.forward),
            Direction::Backward => Arc::clone(&self.backward),
        };
        let phase = Phase::Planning(Box::new(Unpacking::new(&problem, style)));
        Some(Box::new(PushingAttempt {
            problem,
            direction,
            style,
            phase,
            planning_work: 0,
            max_work: series.max_work(number),
        }))
    }
}

enum Phase {
    Planning(Box<Unpacking>),
    Searching(Box<FeatureSearch>),
}

struct PushingAttempt {
    problem: Arc<Problem>,
    direction: Direction,
    style: Style,
    phase: Phase,
    planning_work: u64,
    /// For the search itself.
    max_work: u64,
}

impl Attempt for PushingAttempt {
    /// A solution has the shoves alone, without the walks between them.
    fn step(&mut self) -> Progress {
        match &mut self.phase {
            Phase::Planning(unpacking) => {
                self.planning_work += UNPACKING_WORK;
                if let Some(order) = unpacking.advance() {
                    let problem = &self.problem;
                    self.planning_work +=
                        MEASURES_WORK_PER_CELL * problem.floor.cell_count() as u64;
                    let measures = Measures::new(problem, &order);
                    let generator = MoveGenerator::new(Arc::clone(problem), measures, self.style);
                    let search = FeatureSearch::new(Arc::clone(problem), generator);
                    self.phase = Phase::Searching(Box::new(search));
                }
                Progress::Going
            }
            Phase::Searching(search) if search.work() > self.max_work => Progress::GaveUp,
            Phase::Searching(search) => {
                let mut progress = search.advance();
                if let Progress::Found(operators) = &mut progress
                    && self.direction == Direction::Backward
                {
                    operators.reverse();
                }
                progress
            }
        }
    }

    fn work(&self) -> u64 {
        match &self.phase {
            Phase::Planning(_) => self.planning_work,
            Phase::Searching(search) => self.planning_work + search.work(),
        }
    }

    fn bytes(&self) -> usize {
        match &self.phase {
            Phase::Planning(unpacking) => unpacking.bytes(),
            Phase::Searching(search) => search.bytes(),
        }
    }
}
