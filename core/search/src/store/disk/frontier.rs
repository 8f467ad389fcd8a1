//! The search on disk, one level after another. The [parent module](super) explains the method.
//!
//! Each call of `next_layer` reports one level. If an earlier search has finished that level, its
//! summary comes from the journal. Otherwise `search_level` makes it: it expands the levels before,
//! merges away the duplicates, and keeps the result as a file.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::expansion::Expansion;
use super::fingerprint::fingerprint;
use super::folder::{Folder, level_name};
use super::journal::{Journal, Summary};
use super::merge::merge;
use super::retention::{duplicate_scope, levels_to_keep, longest_step};
use super::run::Run;
use super::tally::{Totals, keep_and_count};
use crate::model::{Halt, Meter, Reason};
use crate::space::{Entry, KeySpace, Word};
use crate::store::Order;
use crate::store::layers::{Layer, Layers, Purpose};
use crate::store::orbits::Orbits;
use crate::store::shortest_paths::{ShortestPaths, nearest_goal};

/// A search whose levels are on disk.
pub struct Frontier<K> {
    orbits: Orbits<K>,
    /// `None` if a move may lead back to any earlier level.
    order: Option<Order>,
    purpose: Purpose,
    folder: Folder,
    expansion: Expansion<K>,
    /// `None` once the search has finished, and removed its files.
    journal: Option<Journal>,
    /// The levels that an earlier search finished, and that have not been reported again.
    resumed: VecDeque<Summary>,
    /// The last levels, as many as are still needed.
    kept: VecDeque<Arc<Run>>,
    /// How many levels have been reported, which is the number of the next.
    level: usize,
    /// The first level whose children are still to be generated.
    first_unexpanded: usize,
    /// The sum of the levels that have been reported.
    totals: Totals,
    /// The goals that have been visited, as `Item::to_parent` gives them.
    goals: Vec<Entry<K>>,
}

impl<K: Word> Frontier<K> {
    /// Begins a search in a folder `within` the given one, or resumes the search that is there.
    pub fn new(
        keys: Box<dyn KeySpace<K>>,
        order: Option<Order>,
        purpose: Purpose,
        within: &Path,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let longest_step = longest_step(order);
        let orbits = Orbits::new(keys, purpose);
        // Only a level of several depths leaves out states that lie too deep.
        let depth_limit = if longest_step > 1 { Some(meter.max_depth) } else { None };
        let settings = (meter.identity.clone(), order, purpose == Purpose::Solve, depth_limit);
        let fingerprint = fingerprint(&orbits, settings, meter)?;

        let mut expansion = Expansion::new(longest_step, meter)?;
        let folder = Folder::create(within, meter.options.max_disk.unwrap_or(u64::MAX))?;
        let (journal, resumed) = Journal::open(&folder, fingerprint)?;
        if resumed.is_empty() {
            expansion.add_start(orbits.keys.start())?;
        }

        let kept = reopen_last_levels(&folder, &resumed, levels_to_keep(order, purpose))?;

        Ok(Self {
            orbits,
            order,
            purpose,
            folder,
            expansion,
            journal: Some(journal),
            // The children that waited for later levels were lost with the earlier search.
            first_unexpanded: resumed.len().saturating_sub(longest_step as usize),
            resumed: resumed.into(),
            kept,
            level: 0,
            totals: Totals::default(),
            goals: Vec::new(),
        })
    }

    fn levels_are_depths(&self) -> bool {
        longest_step(self.order) == 1
    }

    /// Writes the next level, unless every state has been visited.
    fn search_level(&mut self, meter: &mut Meter) -> Result<Option<Summary>, Halt> {
        self.expand_earlier_levels(meter)?;
        if self.expansion.is_empty() {
            return Ok(None);
        }
        let (run, summary) = self.merge_candidates(meter)?;
        // Where moves skip levels, an empty one need not be the last.
        if run.len == 0 && self.levels_are_depths() {
            return Ok(None);
        }
        self.keep_level(run, &summary)?;
        Ok(Some(summary))
    }

    /// Generates the children of the last level, or of the last few if the search has just resumed.
    fn expand_earlier_levels(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        for level in self.first_unexpanded..self.level {
            let behind = self.level - level;
            let parents = &self.kept[self.kept.len() - behind];
            self.expansion.expand(&self.orbits, parents, behind as u32, &self.folder, meter)?;
        }
        self.first_unexpanded = self.level;
        Ok(())
    }

    /// Delayed duplicate detection: merges the candidates for the next level with the levels that
    /// may hold them already. An old state comes out with its old depth, and is dropped for that.
    fn merge_candidates(&mut self, meter: &mut Meter) -> Result<(Run, Summary), Halt> {
        let mut runs = VecDeque::from(self.expansion.take_due(&self.folder, meter)?);
        runs.extend(self.kept.iter().rev().take(duplicate_scope(self.order)).cloned());

        let level = self.level as u64;
        let new_depths = if self.levels_are_depths() { level..=level } else { 0..=meter.max_depth };
        let mut summary = Summary::default();
        let run = merge(runs, &self.folder, meter, |items| {
            keep_and_count(items, &new_depths, &self.orbits, &mut summary);
        })?;
        summary.len = run.len;
        Ok((run, summary))
    }

    /// Makes `run` the next level. The journal names it only once its file is whole, and an old
    /// level goes only after that, so the search may be killed at any point.
    fn keep_level(&mut self, run: Run, summary: &Summary) -> Result<(), Halt> {
        let run = run.keep_as_level(&self.folder, self.level)?;
        self.kept.push_back(Arc::new(run));
        let journal = self.journal.as_mut().expect("a finished search makes no level");
        journal.add(summary, &self.folder)?;

        if self.kept.len() > levels_to_keep(self.order, self.purpose) {
            self.kept.pop_front();
            self.folder.remove(&level_name(self.level - self.kept.len()))?;
        }
        Ok(())
    }

    /// Resumed levels are searched for goals too, since the fingerprint cannot see a user's goal
    /// test.
    fn find_goals(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        for page in self.kept[self.level].pages::<K>(&self.folder, &meter.memory)? {
            let entries: Vec<_> = page?.iter().map(|item| item.to_parent()).collect();
            self.orbits.keys.find_goals(&entries, &mut self.goals);
            meter.tick(entries.len())?;
        }
        Ok(())
    }

    /// What to report once no state is left to visit.
    fn last_layer(&mut self, depth: u64, meter: &mut Meter) -> Result<Option<Layer>, Halt> {
        if let Some(length) = nearest_goal(self.goals.iter()) {
            return Ok(Some(Layer { width: 0, depth, solution_length: Some(length) }));
        }
        self.remove_files()?;
        if self.totals.is_cut_short { Err(meter.cut_short()) } else { Ok(None) }
    }

    fn remove_files(&mut self) -> Result<(), Halt> {
        self.expansion.close();
        match self.journal.take() {
            Some(journal) => journal.remove_all(&self.folder),
            None => Ok(()),
        }
    }
}

/// Opens the last `count` of the levels that an earlier search `finished`. Every other run is what
/// that search left behind when it was killed, and is removed.
fn reopen_last_levels(
    folder: &Folder,
    finished: &[Summary],
    count: usize,
) -> Result<VecDeque<Arc<Run>>, Halt> {
    let needed = finished.len().saturating_sub(count)..finished.len();
    let needed_names: HashSet<String> = needed.clone().map(level_name).collect();
    for name in folder.run_names()? {
        if !needed_names.contains(&name) {
            folder.remove(&name)?;
        }
    }
    needed.map(|level| Run::of_level(folder, level, finished[level].len).map(Arc::new)).collect()
}

impl<K: Word> Layers for Frontier<K> {
    fn next_layer(&mut self, meter: &mut Meter) -> Result<Option<Layer>, Halt> {
        // An item's depth has 32 bits.
        if self.level == u32::MAX as usize {
            return Err(Reason::MaxDepth.into());
        }
        // A state at depth `d` is in level `d * longest_step` at the latest.
        let mut depth = self.level as u64 / u64::from(longest_step(self.order));
        if !self.levels_are_depths() {
            depth = depth.min(meter.max_depth);
        }

        let summary = match self.resumed.pop_front() {
            Some(summary) => Some(summary),
            None => self.search_level(meter)?,
        };
        let Some(summary) = summary else { return self.last_layer(depth, meter) };
        if self.purpose == Purpose::Solve {
            self.find_goals(meter)?;
        }
        let width = self.totals.add(&summary);
        self.level += 1;

        // A goal that lies deeper may yet be beaten by one in a later level.
        let solution_length = nearest_goal(self.goals.iter()).filter(|&length| length <= depth);
        Ok(Some(Layer { width, depth, solution_length }))
    }

    fn counts(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.totals.counts)
    }

    fn solution(&mut self, length: u64, meter: &mut Meter) -> Result<Vec<u32>, Halt> {
        self.expansion.close();
        let mut paths = ShortestPaths::new(self.goals.iter(), length, meter)?;
        for level in self.kept.range(..self.level).rev() {
            let pages = level.pages(&self.folder, &meter.memory)?;
            paths.add_parents(&self.orbits, pages, level.len, &mut self.expansion.pool, meter)?;
        }
        let choices = paths.descend(&self.orbits, length, meter)?;
        self.remove_files()?;
        Ok(choices)
    }
}
