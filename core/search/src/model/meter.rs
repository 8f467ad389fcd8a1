//! One set of counters and limits for every strategy.
//!
//! A search tells its [`Meter`] what it does, and passes on any [`Halt`] that comes back:
//!
//! | It calls | When | Which enforces |
//! | --- | --- | --- |
//! | `tick` | after each small step | the timeout and a cancel |
//! | `record_states` | as it reaches new states | the budget of states, and its stage's allowance |
//! | `rule_out` | once it has searched a depth in vain | nothing, but a stop reports it |
//!
//! Its stores draw on `memory`, and it compares its depths with `max_depth` itself.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::bounds::LowerBound;
use super::halt::Halt;
use super::options::Options;
use super::verdict::{Reason, Stats};
use crate::runtime::{Cancel, MemoryBudget, MemorySampler, PollTimer};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Counts what a search spends, and halts it when a budget runs out.
pub struct Meter {
    pub options: Options,
    pub memory: MemoryBudget,
    pub stats: Stats,
    /// The limits of the options, or `u64::MAX` where there is none.
    pub max_states: u64,
    pub max_depth: u64,
    /// The states that the running stage of a plan may reach.
    pub allowance: u64,
    /// No solution has this many moves or fewer.
    pub no_solution_within: Option<u64>,
    /// No solution costs less than this.
    pub(crate) proved: LowerBound,
    /// In words, where the search has seen a user's heuristic overestimate.
    pub overestimate: Option<String>,
    /// Names a built-in puzzle, so that a search on disk resumes only from its own files.
    pub identity: Option<Arc<str>>,
    /// Whether a table that is made now gives symmetric states one number.
    pub(crate) merges_orbits: bool,
    /// Whether a new table may find its states by an array over all ranks, in place of hashing.
    pub(crate) may_index_ranks: bool,
    started: Instant,
    /// When progress was last reported.
    reported: Instant,
    timer: PollTimer,
    sampler: Option<MemorySampler>,
    /// In the meter of a side search: the main search's figures, which it reports as progress.
    main_stats: Option<Box<Stats>>,
}

impl Meter {
    pub fn new(options: &Options) -> Self {
        let now = Instant::now();
        Self {
            options: options.clone(),
            memory: options.max_memory.map_or_else(MemoryBudget::of_the_machine, MemoryBudget::new),
            stats: Stats::new(options.strategy),
            max_states: options.max_states.unwrap_or(u64::MAX),
            max_depth: options.max_depth.unwrap_or(u64::MAX),
            allowance: u64::MAX,
            no_solution_within: None,
            proved: LowerBound::default(),
            overestimate: None,
            identity: None,
            merges_orbits: false,
            may_index_ranks: true,
            started: now,
            reported: now,
            timer: PollTimer::new(now),
            sampler: None,
            main_stats: None,
        }
    }

    /// For a side search, such as the finders, that takes turns with this one. It has the same
    /// clock and at most `memory` bytes of the budget, but its own counts and bounds.
    pub(crate) fn for_finders(&self, memory: u64) -> Self {
        let mut meter = Self::new(&self.options);
        meter.memory = self.memory.share(memory);
        meter.merges_orbits = self.merges_orbits;
        // A side search reaches few of the ranks, and makes one table after another.
        meter.may_index_ranks = false;
        meter.started = self.started;
        meter.report_as(self);
        meter
    }

    /// For a thread that helps this search. It has the same clock and memory, and reports nothing.
    pub(crate) fn for_helper(&self) -> Self {
        let mut meter = Self::new(&self.options);
        meter.options.progress = None;
        meter.memory = self.memory.clone();
        meter.started = self.started;
        meter.timer.copy_stride(&self.timer);
        meter
    }

    /// For work that is many small searches: a meter for each thread, whose searches keep to that
    /// thread. Each counts on from this one's states. The first is the caller's, and reports this
    /// one's figures.
    pub fn divide(&self) -> Vec<Self> {
        let part = |_| {
            let mut part = self.for_helper();
            part.options = part.options.threads(1);
            part.stats.states = self.stats.states;
            part
        };
        let mut parts: Vec<_> = (0..self.options.thread_count()).map(part).collect();
        parts[0].options.progress = self.options.progress.clone();
        parts[0].report_as(self);
        parts
    }

    /// Adds what the meters from [`Self::divide`] have counted. This one must have counted nothing
    /// since.
    pub fn add_up(&mut self, parts: &[Self]) -> Result<(), Halt> {
        let mut states = self.stats.states;
        for part in parts {
            states += part.stats.states - self.stats.states;
            self.stats.expanded += part.stats.expanded;
        }
        self.record_states_ignoring_allowance(states)
    }

    /// From now on, reports the present figures of the `main` search as progress, and not its own.
    pub(crate) fn report_as(&mut self, main: &Self) {
        self.main_stats = Some(Box::new(main.stats()));
        self.reported = main.reported;
    }

    /// Whether it serves another search, whose figures it reports.
    fn is_of_a_side_search(&self) -> bool {
        self.main_stats.is_some()
    }

    /// For work that must finish, where the caller has given no budget.
    pub fn unlimited() -> Self {
        Self::new(&Options::new().max_memory(u64::MAX))
    }

    /// For a thread that waits while searches keep their own time: it reports progress and notices
    /// a cancel.
    pub fn without_timeout(options: &Options) -> Self {
        let mut meter = Self::new(options);
        meter.options.timeout = None;
        meter
    }

    /// For work that is done in parts, each of which has the whole timeout.
    pub(crate) fn restart_clock(&mut self) {
        self.started = Instant::now();
    }

    /// Reads the clock every few steps from now on. That is for callbacks, which may turn slow at
    /// any time.
    pub fn poll_often(&mut self) {
        self.timer.keep_stride_short();
    }

    /// From now on, charges the budget with the growth of the process. That is for states that own
    /// memory of which the stores know nothing.
    pub fn sample_the_process(&mut self) {
        // The main search's meter samples the whole process, side searches and all.
        if !self.is_of_a_side_search() && self.sampler.is_none() {
            self.sampler = Some(MemorySampler::new(&self.memory, self.started));
        }
    }

    /// How many states can be expanded between two looks at the clock.
    pub fn stride(&self) -> usize {
        self.timer.stride()
    }

    /// Counts `work` small steps, and [polls](Self::poll) when enough have been made.
    #[inline]
    pub fn tick(&mut self, work: usize) -> Result<(), Halt> {
        self.timer.count(work);
        if self.timer.is_due() { self.poll() } else { Ok(()) }
    }

    /// Reports progress, and stops if the search is cancelled or out of time or memory.
    pub fn poll(&mut self) -> Result<(), Halt> {
        let now = Instant::now();
        self.timer.restart(now);

        if now - self.reported >= PROGRESS_INTERVAL {
            match &self.main_stats {
                Some(stats) => self.options.report_progress(stats),
                None => self.options.report_progress(&self.stats()),
            }
            self.reported = Instant::now();
        }
        if self.options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Reason::Cancelled.into());
        }
        if self.options.timeout.is_some_and(|timeout| now - self.started >= timeout) {
            return Err(Reason::Timeout.into());
        }
        if let Some(sampler) = &mut self.sampler {
            sampler.sample(now)?;
        }
        Ok(())
    }

    /// Records how many distinct states have been reached, and stops if the budget or the allowance
    /// has fewer.
    #[inline]
    pub fn record_states(&mut self, states: u64) -> Result<(), Halt> {
        self.record_states_ignoring_allowance(states)?;
        self.check_stage_limit(states)
    }

    /// The same for a search that has no stages, or that hands over only at certain points.
    #[inline]
    pub fn record_states_ignoring_allowance(&mut self, states: u64) -> Result<(), Halt> {
        self.stats.states = states.min(self.max_states);
        if states > self.max_states { Err(Reason::MaxStates.into()) } else { Ok(()) }
    }

    /// Hands over to the next stage if `states` is more than the allowance.
    #[inline]
    pub(crate) fn check_stage_limit(&self, states: u64) -> Result<(), Halt> {
        if states > self.allowance { Err(Halt::AllowanceSpent) } else { Ok(()) }
    }

    /// Records that no solution has this many moves or fewer.
    #[inline]
    pub(crate) fn rule_out(&mut self, moves: u64) {
        self.no_solution_within = self.no_solution_within.max(Some(moves.min(self.max_depth)));
    }

    /// The cost below which there is provably no solution.
    pub fn lower_bound(&self) -> f64 {
        self.proved.cost(self.no_solution_within)
    }

    /// The halt of a search that has tried everything within the depth limit.
    pub(crate) fn cut_short(&mut self) -> Halt {
        self.rule_out(self.max_depth);
        Reason::MaxDepth.into()
    }

    /// Records how many states wait to be expanded.
    #[inline]
    pub(crate) fn record_frontier(&mut self, waiting: usize) {
        self.stats.largest_frontier = self.stats.largest_frontier.max(waiting as u64);
    }

    /// What has been spent so far.
    pub fn stats(&self) -> Stats {
        let lower_bound = self.lower_bound();
        Stats {
            bound: (lower_bound > 0.0).then_some(lower_bound),
            memory: self.memory.peak(),
            seconds: self.started.elapsed().as_secs_f64(),
            ..self.stats.clone()
        }
    }
}
