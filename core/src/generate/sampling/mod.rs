//! Levels from sampled starts, where moves cannot be taken back from a list of goals.
//!
//! All that a start can reach is mapped, so one search judges many positions. The next start is the
//! hardest of those with a few pieces moved: hill climbing, toward the cost that is wanted.

use foldhash::HashSet;
use mice_search::model::{Halt, Meter, Puzzle, Reason, State};
use mice_search::space::Id;

use crate::generate::collector::LevelCollector;
use crate::generate::cost_map::CostMap;
use crate::generate::draw::Draw;
use crate::generate::pool::Pool;
use crate::generate::solving::solve_into;
use crate::puzzles::Arrangements;

/// The most states that are mapped from one sample.
const MAP_ALLOWANCE: usize = 1 << 18;
/// A sample that is not mapped is solved, within so many states.
const SOLVE_ALLOWANCE: u64 = 1 << 22;
const MAX_PIECES_MOVED: usize = 3;
/// Work is counted in states, and setting a sample up counts as this many.
const SAMPLE_WORK: u64 = 500;
/// After this much work without a new level it gives up, unless it was given a timeout.
const WORK_BEFORE_GIVING_UP: u64 = 1 << 25;

/// After a level has been found, so many pieces are moved at once, so that the next one differs.
const PIECES_SHAKEN: usize = 4;
/// If this much work then finds no other, the climb goes back to where that level was.
const WORK_BEFORE_GOING_BACK: u64 = 1 << 17;
/// An arrangement that has given a level is passed over so many times before one gives another.
const MAX_REPEATS_PASSED_OVER: u32 = 16;
/// Once there are enough levels, more are sought to choose from, for a quarter of the work so far
/// and this much more.
const WORK_FOR_CHOICE: u64 = 1 << 16;

/// An attempt to list every arrangement, which can prove that there are no more levels.
struct Listing {
    /// It is made after this much work without a new level.
    after_work: u64,
    max_steps: usize,
}

const LISTINGS: [Listing; 2] = [
    Listing { after_work: 1 << 14, max_steps: 1 << 19 },
    Listing { after_work: 1 << 19, max_steps: 1 << 24 },
];

/// A start, and its least cost.
#[derive(Clone)]
struct Rated {
    start: State,
    cost: f64,
}

impl Rated {
    /// It ranks below every start that has a solution.
    fn unsolved(start: State) -> Self {
        Self { start, cost: f64::NEG_INFINITY }
    }
}

struct Sampler<'a, 'p> {
    collector: &'a mut LevelCollector<'p>,
    arrangements: &'a dyn Arrangements,
    /// The maps that fitted, less those that did not. Below zero, no more are tried.
    credit: i64,
    samples: u64,
    /// Where the climb was when it last found a level, and the work until then.
    last_find: Option<Rated>,
    work_at_last_find: u64,
    /// The sizes of the maps that have given a level. Two of one size are most likely one
    /// arrangement, whatever its pieces are called.
    used_sizes: HashSet<usize>,
    repeats: u32,
}

pub(super) fn fill(
    collector: &mut LevelCollector<'_>,
    arrangements: &dyn Arrangements,
    meter: &mut Meter,
) -> Result<(), Halt> {
    collector.puzzle.prepared(meter)?;
    let start = collector.puzzle.start();
    let credit = if meter.options.forces("solves") { -1 } else { 1 };
    let mut sampler = Sampler {
        collector,
        arrangements,
        credit,
        samples: 0,
        last_find: None,
        work_at_last_find: 0,
        used_sizes: HashSet::default(),
        repeats: 0,
    };

    let mut base = sampler.try_out(start, meter)?;
    let mut listings = LISTINGS.into_iter().peekable();
    while !sampler.collector.is_full() {
        base = sampler.step(base, meter)?;
        let fruitless_work = sampler.fruitless_work(meter);
        if let Some(listing) = listings.next_if(|listing| fruitless_work > listing.after_work) {
            if let Some(all) = arrangements.all(listing.max_steps, meter)? {
                return sampler.try_all(all, meter);
            }
        } else if fruitless_work > WORK_BEFORE_GIVING_UP && meter.options.timeout.is_none() {
            return Err(Reason::Stuck.into());
        }
    }

    // Levels that had to be solved one by one are too dear to have a choice of.
    let most_work = sampler.work(meter) * 5 / 4 + WORK_FOR_CHOICE;
    while sampler.credit >= 0
        && sampler.work(meter) < most_work
        && sampler.collector.pool.hardest(Pool::wants).is_some()
    {
        base = sampler.step(base, meter)?;
    }
    Ok(())
}

impl Sampler<'_, '_> {
    fn work(&self, meter: &Meter) -> u64 {
        self.samples * SAMPLE_WORK + meter.stats.states
    }

    fn fruitless_work(&self, meter: &Meter) -> u64 {
        self.work(meter) - self.work_at_last_find
    }

    /// Takes one step of the climb, and gives the start to go on from.
    fn step(&mut self, base: Rated, meter: &mut Meter) -> Result<Rated, Halt> {
        let candidates = self.collector.pool.len();
        let base = self.climb(base, meter)?;
        if self.collector.pool.len() > candidates {
            self.work_at_last_find = self.work(meter);
            let random = &mut self.collector.random;
            let shaken = self.arrangements.rearranged(&base.start, PIECES_SHAKEN, random);
            self.last_find = Some(base.clone());
            // It counts as unsolved, so the climb goes on from whichever neighbour comes first.
            return Ok(shaken.map_or(base, Rated::unsolved));
        }
        if self.fruitless_work(meter) > WORK_BEFORE_GOING_BACK
            && let Some(last_find) = self.last_find.take()
            && last_find.cost > base.cost
        {
            return Ok(last_find);
        }
        Ok(base)
    }

    /// Tries a neighbour of the base, and gives the one of the two to go on from.
    fn climb(&mut self, base: Rated, meter: &mut Meter) -> Result<Rated, Halt> {
        meter.poll()?;
        self.samples += 1;
        let target = self.collector.pool.hardest(Pool::wants).unwrap_or(0.0);
        let random = &mut self.collector.random;
        // Now and then an easier start will do, so that the climb can leave a local maximum.
        let may_descend = random.u8(..8) == 0;
        let slack = if may_descend { random.f64() * (2.0 + base.cost.max(0.0) / 4.0) } else { 0.0 };
        let pieces = random.usize(1..=MAX_PIECES_MOVED);
        let Some(sample) = self.arrangements.rearranged(&base.start, pieces, random) else {
            return Ok(base);
        };
        let rated = self.try_out(sample, meter)?;
        let is_hard_enough = rated.cost + slack >= base.cost.min(target);
        Ok(if is_hard_enough { rated } else { base })
    }

    /// A map that holds just this start, if that reads back and maps are still worth trying.
    fn begin_map(&self, start: &State, meter: &mut Meter) -> Result<Option<CostMap>, Halt> {
        if self.credit < 0 {
            return Ok(None);
        }
        let Some(puzzle) = self.collector.puzzle_from(start) else { return Ok(None) };
        let space = puzzle.prepared(meter)?;
        CostMap::of_start(space, meter).map(Some)
    }

    /// Takes levels from what a sample can reach, and gives the hardest start among that.
    fn try_out(&mut self, sample: State, meter: &mut Meter) -> Result<Rated, Halt> {
        let Some(start) = self.arrangements.as_start(&sample) else {
            return Ok(Rated::unsolved(sample));
        };
        if let Some(mut map) = self.begin_map(&start, meter)? {
            if map.search_forward(MAP_ALLOWANCE, meter)? {
                self.credit += 1;
                self.draw_from(&mut map, meter)?;
                return Ok(self.hardest(&map).unwrap_or(Rated::unsolved(sample)));
            }
            self.credit -= 1;
        }
        Ok(match solve_into(self.collector, &start, SOLVE_ALLOWANCE, meter)? {
            Some(cost) => Rated { start, cost },
            None => Rated::unsolved(sample),
        })
    }

    fn draw_from(&mut self, map: &mut CostMap, meter: &mut Meter) -> Result<(), Halt> {
        let size = map.ids().len();
        let may_find_others =
            self.repeats < MAX_REPEATS_PASSED_OVER && !self.arrangements.are_reached_by_moves();
        if may_find_others && self.used_sizes.contains(&size) {
            self.repeats += 1;
            return Ok(());
        }
        let candidates = self.collector.pool.len();
        Draw::new(self.collector, map, meter)?.sample(meter)?;
        if self.collector.pool.len() > candidates {
            self.used_sizes.insert(size);
            self.repeats = 0;
        }
        Ok(())
    }

    /// The hardest position of a map or, if that is no start, the map's own start.
    fn hardest(&self, map: &CostMap) -> Option<Rated> {
        let cost_of = |state: Id| map.way(state).cost;
        let live = map.ids().filter(|&state| cost_of(state).is_finite());
        let hardest = live.max_by(|&one, &other| cost_of(one).total_cmp(&cost_of(other)))?;
        [hardest, 0].into_iter().find_map(|state| {
            let start = self.arrangements.as_start(&map.states.state(state))?;
            Some(Rated { start, cost: cost_of(state) })
        })
    }

    /// Decides every start, the last first.
    fn try_all(&mut self, mut starts: Vec<State>, meter: &mut Meter) -> Result<(), Halt> {
        self.collector.pool.hoard();
        while !self.collector.is_full() && !starts.is_empty() {
            if let Some(decided) = self.map_together(&starts, meter)? {
                starts.truncate(starts.len() - decided);
            } else if let Some(last) = starts.pop()
                && let Some(start) = self.arrangements.as_start(&last)
            {
                solve_into(self.collector, &start, u64::MAX, meter)?;
            }
        }
        Ok(())
    }

    /// Takes the levels of as many of the last starts as one map can hold, and says how many starts
    /// that were. `None` if the map is too large.
    fn map_together(&mut self, starts: &[State], meter: &mut Meter) -> Result<Option<usize>, Halt> {
        let Some((last, others)) = starts.split_last() else { return Ok(None) };
        let Some(mut map) = self.begin_map(last, meter)? else { return Ok(None) };
        let mut mapped = 1;
        for start in others.iter().rev() {
            if map.states.number(start, meter)?.is_none() {
                break;
            }
            mapped += 1;
            meter.tick(1)?;
        }
        if !map.search_forward(SOLVE_ALLOWANCE as usize, meter)? {
            self.credit = -1;
            return Ok(None);
        }
        Draw::new(self.collector, &mut map, meter)?.all_wanted(meter)?;
        Ok(Some(mapped))
    }
}
