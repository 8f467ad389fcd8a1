//! Draws candidates at random from a map, and offers them to the collector.
//!
//! The map's states are first sorted into the [pool](super::pool)'s buckets, by their cost.

use std::collections::BTreeMap;

use foldhash::HashSet;
use mice_search::model::{Halt, Meter, State};
use mice_search::runtime::BudgetVec;
use mice_search::space::{Id, NONE};

use super::collector::LevelCollector;
use super::cost_map::CostMap;

/// One map's levels resemble each other, so a sample gives only one. For a large set, that grows by
/// one after every so many samples.
const SAMPLES_PER_EXTRA_LEVEL: usize = 16;

pub(super) struct Draw<'a, 'p> {
    collector: &'a mut LevelCollector<'p>,
    map: &'a mut CostMap,
    /// By bucket, the states that have not been drawn.
    undrawn: BTreeMap<usize, BudgetVec<Id>>,
    /// The states that free moves reach from those that have.
    joined: HashSet<Id>,
}

impl<'a, 'p> Draw<'a, 'p> {
    pub fn new(
        collector: &'a mut LevelCollector<'p>,
        map: &'a mut CostMap,
        meter: &Meter,
    ) -> Result<Self, Halt> {
        let mut undrawn = BTreeMap::new();
        for state in map.ids() {
            let way = map.way(state);
            if let Some(bucket) = collector.pool.bucket_of(way.cost)
                && (way.is_unique || !collector.wanted.unique)
            {
                let states = undrawn.entry(bucket).or_insert_with(|| BudgetVec::new(&meter.memory));
                states.push(state)?;
            }
        }
        Ok(Self { collector, map, undrawn, joined: HashSet::default() })
    }

    /// For a map that has every level that costs less than `limit`. The quota that one of those
    /// costs cannot meet passes to the others.
    pub fn all_below(mut self, limit: f64, meter: &mut Meter) -> Result<(), Halt> {
        let pool = &self.collector.pool;
        let known = 0..pool.buckets().take_while(|&bucket| pool.cost_of(bucket) < limit).count();
        loop {
            for bucket in known.clone() {
                let left = self.undrawn.get(&bucket).map_or(0, |states| states.len());
                self.collector.pool.limit_supply(bucket, left);
            }
            self.collector.pool.share_out();
            for bucket in known.clone() {
                self.fill(bucket, usize::MAX, meter)?;
            }
            if !known.clone().any(|bucket| self.collector.pool.lacks(bucket)) {
                return Ok(());
            }
        }
    }

    /// Takes all that the pool wants.
    pub fn all_wanted(mut self, meter: &mut Meter) -> Result<(), Halt> {
        for bucket in self.collector.pool.buckets() {
            self.fill(bucket, usize::MAX, meter)?;
        }
        Ok(())
    }

    /// Takes a few of the hardest that the pool wants.
    pub fn sample(mut self, meter: &mut Meter) -> Result<(), Halt> {
        for bucket in Vec::from_iter(self.undrawn.keys().rev().copied()) {
            let most = 1 + *self.collector.pool.samples(bucket) / SAMPLES_PER_EXTRA_LEVEL;
            if self.fill(bucket, most, meter)? > 0 {
                *self.collector.pool.samples(bucket) += 1;
                break;
            }
        }
        Ok(())
    }

    /// Adds at most so many to a bucket, while it wants them, and says how many.
    fn fill(&mut self, bucket: usize, most: usize, meter: &mut Meter) -> Result<usize, Halt> {
        let mut added = 0;
        while added < most
            && self.collector.pool.wants(bucket)
            && let Some(state) = self.next(bucket)
        {
            added += usize::from(self.offer(bucket, state, meter)?);
            meter.tick(1)?;
        }
        Ok(added)
    }

    fn next(&mut self, bucket: usize) -> Option<Id> {
        let states = self.undrawn.get_mut(&bucket)?;
        let last = states.len().checked_sub(1)?;
        states.swap(self.collector.random.usize(..=last), last);
        states.pop()
    }

    /// Says whether the state was a start, and a new level.
    fn offer(&mut self, bucket: usize, state: Id, meter: &mut Meter) -> Result<bool, Halt> {
        if self.joined.contains(&state) {
            return Ok(false);
        }
        let Some(start) = self.collector.as_start(self.map.states.state(state)) else {
            return Ok(false);
        };
        let region = self.map.free_region(state, meter)?;
        if region.members.len() > 1 {
            self.joined.extend(region.members);
        }
        let map = &*self.map;
        let stops = region.stops.iter().map(|&stop| map.states.state(stop));
        if !self.collector.admit(stops, meter)? {
            return Ok(false);
        }
        self.collector.add(bucket, start, || half_way_and_ending(map, state));
        Ok(true)
    }
}

fn half_way_and_ending(map: &CostMap, start: Id) -> [State; 2] {
    let half = map.way(start).cost / 2.0;
    let mut half_way = start;
    while map.way(half_way).cost > half {
        half_way = map.way(half_way).next;
    }
    let mut ending = half_way;
    while map.way(ending).next != NONE {
        ending = map.way(ending).next;
    }
    [half_way, ending].map(|state| map.states.state(state))
}
