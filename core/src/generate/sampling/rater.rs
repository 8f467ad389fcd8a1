//! Searches sampled starts, says how hard each is, and collects the levels that it comes across.
//!
//! A sample is *mapped* if it can be: a [`CostMap`] holds all that it reaches, so one search judges
//! many positions. Where maps are too large, each sample is solved by itself.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashSet;
use mice_search::model::{Halt, Meter, State};
use mice_search::runtime::WorkerPool;
use mice_search::space::{Id, Space};

use super::map_limit::MapLimit;
use super::mapper::{self, MapJob};
use crate::generate::collector::LevelCollector;
use crate::generate::cost_map::{CostMap, Extent, Filled};
use crate::generate::draw::Draw;
use crate::generate::solving::solve_into;
use crate::puzzles::Arrangements;

/// The most states of a sample that is solved, and of a map that many starts share.
const MAX_STATES: usize = 1 << 22;
/// An arrangement that has given a level is passed over so many times before one gives another.
const MAX_REPEATS_PASSED_OVER: u32 = 16;
/// The number of a map's own start.
const MAP_START: Id = 0;

/// A position to rate.
pub(super) struct Sample {
    pub state: State,
    /// It may be passed over if its own cost is below this, whatever it leads to.
    pub easy_below: f64,
}

/// A start, and its least cost.
pub(super) struct Rated {
    pub start: State,
    /// `None` if it has no solution, or was passed over.
    pub cost: Option<f64>,
}

impl Rated {
    pub fn unsolved(start: State) -> Self {
        Self { start, cost: None }
    }
}

pub(super) struct Rater<'a, 'p> {
    pub collector: &'a mut LevelCollector<'p>,
    pub arrangements: &'a dyn Arrangements,
    limit: MapLimit,
    workers: WorkerPool,
    /// The sizes of the maps that have given a level. Two of one size are most likely one
    /// arrangement, whatever its pieces are called.
    used_sizes: HashSet<usize>,
    /// How many maps of those sizes have been passed over since the last level.
    repeats: u32,
    /// The samples whose maps have given a level and may have more, the longest unused first.
    fruitful: VecDeque<State>,
}

impl<'a, 'p> Rater<'a, 'p> {
    pub fn new(
        collector: &'a mut LevelCollector<'p>,
        arrangements: &'a dyn Arrangements,
        meter: &Meter,
    ) -> Self {
        let mut limit = MapLimit::new(meter.memory.limit());
        if meter.options.forces("solves") {
            limit.forbid_maps();
        }
        Self {
            collector,
            arrangements,
            limit,
            workers: WorkerPool::default(),
            used_sizes: HashSet::default(),
            repeats: 0,
            fruitful: VecDeque::new(),
        }
    }

    pub fn makes_maps(&self) -> bool {
        self.limit.allows_maps()
    }

    /// How many samples [`Self::rate_all`] may be given. Only maps are made side by side.
    pub fn samples_at_once(&self, fruitless_work: u64) -> usize {
        if self.makes_maps() { self.limit.maps_at_once(fruitless_work) } else { 1 }
    }

    /// Takes levels from what each sample can reach, and gives the hardest start among that.
    /// `fruitless_work` is the work since the last new level.
    pub fn rate_all(
        &mut self,
        samples: Vec<Sample>,
        fruitless_work: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Rated>, Halt> {
        let max_states = self.limit.states(fruitless_work);
        let mut rated = Vec::new();
        let mut mapped = Vec::new();
        let mut jobs = Vec::new();
        for Sample { state, easy_below } in samples {
            let Some(start) = self.arrangements.as_start(&state) else {
                rated.push(Rated::unsolved(state));
                continue;
            };
            if let Some(space) = self.space_to_map(&start, meter)? {
                jobs.push(MapJob { space, extent: self.extent(max_states, easy_below) });
                mapped.push(start);
            } else {
                rated.push(self.solve(start, meter)?);
            }
        }

        let outcomes = mapper::run_all(&jobs, &mut self.workers, meter)?;
        for (sample, outcome) in mapped.into_iter().zip(outcomes) {
            rated.push(self.rate_mapped(sample, outcome, max_states, meter)?);
        }
        Ok(rated)
    }

    /// Rates a sample whose map was allowed `max_states`.
    fn rate_mapped(
        &mut self,
        sample: State,
        outcome: Filled,
        max_states: usize,
        meter: &mut Meter,
    ) -> Result<Rated, Halt> {
        match outcome {
            Filled::Whole(mut map) => {
                self.limit.note_fit();
                self.draw_from(&mut map, meter)?;
                Ok(self.hardest_start(&map).unwrap_or(Rated::unsolved(sample)))
            }
            Filled::TooLarge => {
                let is_too_large_to_map = self.limit.note_overflow(max_states);
                if is_too_large_to_map {
                    self.solve(sample, meter)
                } else {
                    Ok(Rated::unsolved(sample))
                }
            }
            Filled::TooEasy => Ok(Rated::unsolved(sample)),
        }
    }

    /// The puzzle from this start, if that reads back and maps are still worth trying.
    fn space_to_map(
        &self,
        start: &State,
        meter: &mut Meter,
    ) -> Result<Option<Arc<dyn Space>>, Halt> {
        if !self.makes_maps() {
            return Ok(None);
        }
        let Some(puzzle) = self.collector.puzzle_from(start) else { return Ok(None) };
        Ok(Some(Arc::clone(puzzle.prepared(meter)?)))
    }

    fn extent(&self, max_states: usize, easy_below: f64) -> Extent {
        Extent { max_states, easy_below, tells_unique: self.collector.wanted.unique }
    }

    /// Rates a start without a map.
    fn solve(&mut self, start: State, meter: &mut Meter) -> Result<Rated, Halt> {
        let cost = solve_into(self.collector, &start, MAX_STATES as u64, meter)?;
        Ok(Rated { start, cost })
    }

    /// Takes a few levels from a map, unless its arrangement has given some and others may come.
    fn draw_from(&mut self, map: &mut CostMap, meter: &mut Meter) -> Result<(), Halt> {
        let size = map.ids().len();
        let may_find_others =
            self.repeats < MAX_REPEATS_PASSED_OVER && !self.arrangements.are_reached_by_moves();
        if may_find_others && self.used_sizes.contains(&size) {
            self.repeats += 1;
            return Ok(());
        }
        self.draw(map, meter)?;
        Ok(())
    }

    /// Takes a few levels from a map, and says whether it had any.
    fn draw(&mut self, map: &mut CostMap, meter: &mut Meter) -> Result<bool, Halt> {
        let candidates = self.collector.pool.len();
        Draw::new(self.collector, map, meter)?.sample(meter)?;
        if self.collector.pool.len() == candidates {
            return Ok(false);
        }
        self.used_sizes.insert(map.ids().len());
        self.repeats = 0;
        self.fruitful.push_back(map.states.state(MAP_START));
        Ok(true)
    }

    /// Takes more levels from a sample that has given some. False if none has any left.
    pub fn redraw(&mut self, meter: &mut Meter) -> Result<bool, Halt> {
        while let Some(sample) = self.fruitful.pop_front() {
            let Some(space) = self.space_to_map(&sample, meter)? else { continue };
            let job = MapJob { space, extent: self.extent(MAX_STATES, 0.0) };
            if let Filled::Whole(mut map) = job.run(meter)?
                && self.draw(&mut map, meter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The hardest position of a map or, if that is no start, the map's own start.
    fn hardest_start(&self, map: &CostMap) -> Option<Rated> {
        let cost_of = |state: Id| map.way(state).cost;
        let rated = |state: Id| {
            let start = self.arrangements.as_start(&map.states.state(state))?;
            Some(Rated { start, cost: Some(cost_of(state)) })
        };
        let solvable = map.ids().filter(|&state| cost_of(state).is_finite());
        let hardest = solvable.max_by(|&one, &other| cost_of(one).total_cmp(&cost_of(other)))?;
        rated(hardest).or_else(|| rated(MAP_START))
    }

    /// Takes levels from all these starts, the last first, until there are enough.
    pub fn exhaust(&mut self, mut starts: Vec<State>, meter: &mut Meter) -> Result<(), Halt> {
        self.collector.pool.hoard();
        while !self.collector.is_full() && !starts.is_empty() {
            if let Some(mapped) = self.map_together(&starts, meter)? {
                starts.truncate(starts.len() - mapped);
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
        let Some(space) = self.space_to_map(last, meter)? else { return Ok(None) };
        let mut map = CostMap::of_start(&space, meter)?;
        let mut mapped = 1;
        for start in others.iter().rev() {
            if map.states.number(start, meter)?.is_none() {
                break;
            }
            mapped += 1;
            meter.tick(1)?;
        }
        let Filled::Whole(mut map) = map.fill_forward(self.extent(MAX_STATES, 0.0), meter)? else {
            self.limit.forbid_maps();
            return Ok(None);
        };
        Draw::new(self.collector, &mut map, meter)?.all_wanted(meter)?;
        Ok(Some(mapped))
    }
}
