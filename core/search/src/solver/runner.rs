//! Runs the stages of a [plan](super::plan), one after another.
//!
//! A stage ends the search if it finds a solution or proves that there is none. It hands over to
//! the next if it has used up its allowance, or has met a limit within which another stage may fit.
//!
//! A stage is *guided* if it uses a heuristic that is derived from the rules, and otherwise
//! *blind*. While blind stages run, a guided one may be on [trial](super::trial). If it wins, the
//! rest of them are skipped.

use std::collections::VecDeque;
use std::sync::Arc;

use super::answer::{Answer, Found};
use super::context::Observer;
use super::layered::{LayeredSearch, Store};
use super::stage::{Guidance, Stage};
use super::trial::Trial;
use super::turns::Turns;
use crate::model::{Halt, Meter, Reason, Strategy};
use crate::space::{HeuristicFactory, Route, Space};
use crate::store::{Bitmap, Purpose};

/// A search that may reach fewer states than this was not meant to wait for a heuristic's tables.
const WORTH_ESTIMATES: u64 = 1 << 10;

/// What the stages of one search share. The files `in_table` and `guided` add those kinds of stage.
pub(super) struct Runner<'a> {
    pub space: &'a Arc<dyn Space>,
    pub meter: &'a mut Meter,
    /// Builds the heuristics that are derived from the puzzle's rules.
    pub heuristics: Option<Arc<dyn HeuristicFactory>>,
    /// The work that guided stages have done, in steps of a cursor.
    pub guided_work: u64,
    /// The way to the nearest state, and its distance from the goal.
    pub closest: Option<(Route, f64)>,
    /// The ranks that were reached.
    pub explored: Option<Bitmap>,
    /// The search for any solution that runs beside the stages.
    pub turns: Option<Turns>,
    /// A layered search that has paused at its allowance.
    paused: Option<LayeredSearch>,
}

impl<'a> Runner<'a> {
    pub fn new(space: &'a Arc<dyn Space>, meter: &'a mut Meter) -> Self {
        Self {
            space,
            meter,
            heuristics: None,
            guided_work: 0,
            closest: None,
            explored: None,
            turns: None,
            paused: None,
        }
    }

    /// Runs one stage after another, until one has the answer or the last has stopped.
    pub fn run_plan(&mut self, stages: Vec<Stage>) -> Answer {
        let mut stages = VecDeque::from(stages);
        loop {
            let stage = stages.pop_front().expect("the last stage has no allowance");
            if stage.guidance != Guidance::None {
                self.end_trial();
            }
            let answer = self.run_stage(stage, None);
            match answer {
                Err(Halt::AllowanceSpent) => {
                    if self.trial().is_some_and(|trial| trial.is_won) {
                        skip_blind_stages(&mut stages);
                    }
                    continue;
                }
                Err(Halt::Stop(reason)) if self.may_another_stage_fit(stage, reason) => {}
                _ => return answer,
            }

            // The same search would stop at the same place again, unless it had to share the
            // memory with a paused one.
            if self.paused.is_none() {
                stages.retain(|later| !later.is_same_search(stage));
            }
            if stages.is_empty() {
                self.paused = None;
                return answer;
            }
        }
    }

    fn trial(&self) -> Option<&Trial> {
        self.turns.as_ref()?.trial.as_ref()
    }

    /// Whether a different search might stay within the limit at which this stage has `stopped`.
    fn may_another_stage_fit(&self, stopped: Stage, reason: Reason) -> bool {
        match reason {
            Reason::MaxMemory => true,
            Reason::MaxStates => {
                let has_heuristic_to_try =
                    self.trial().is_some() && self.meter.max_states >= WORTH_ESTIMATES;
                // A layered store counts whole layers, where a table stops at the goal.
                has_heuristic_to_try || stopped.store != Store::Table
            }
            _ => false,
        }
    }

    /// The blind stages that a guided one was tried against are over.
    fn end_trial(&mut self) {
        if let Some(turns) = &mut self.turns
            && let Some(trial) = turns.trial.take()
        {
            self.guided_work = trial.guided_work;
            self.paused = None;
        }
    }

    /// Runs the one stage of a search that also wants the nearest state.
    ///
    /// That state must come from an unpruned search, with ties settled as a queue settles them. If
    /// the stage finds no solution and is no such search, a plain one follows.
    pub fn run_for_closest(&mut self, stage: Stage) -> Answer {
        let answer = self.run_stage(stage, None);
        let needs_plain_search = match answer {
            Ok(None) => stage.prune || stage.strategy != Strategy::Bfs,
            Err(Halt::Stop(Reason::MaxStates | Reason::MaxDepth | Reason::MaxMemory)) => {
                stage.prune
            }
            _ => false,
        };
        if needs_plain_search {
            self.look_again_for_closest()?;
        }
        answer
    }

    /// Runs a plain breadth-first search for its nearest state alone. The verdict stays as it was.
    fn look_again_for_closest(&mut self) -> Result<(), Halt> {
        let earlier = self.closest.take();
        let strategy = self.meter.stats.strategy;
        let no_solution_within = self.meter.no_solution_within;

        if let Err(Halt::Fail(error)) = self.run_stage(Stage::in_table(Strategy::Bfs), None) {
            return Err(error.into());
        }

        let candidates = [self.closest.take(), earlier].into_iter().flatten();
        self.closest = candidates.min_by(|(_, left), (_, right)| left.total_cmp(right));
        self.meter.stats.strategy = strategy;
        self.meter.no_solution_within = no_solution_within;
        Ok(())
    }

    pub fn run_stage(&mut self, stage: Stage, observer: Option<&mut Observer<'_>>) -> Answer {
        self.meter.allowance = stage.allowance;
        self.meter.stats.expanded = 0;
        self.meter.stats.strategy = stage.strategy;
        self.meter.stats.pruned = stage.prune;

        if stage.guidance != Guidance::None
            && let Some(factory) = self.heuristics.clone()
        {
            self.run_guided(stage, &*factory, observer)
        } else if stage.store == Store::Table {
            self.run_in_table(stage, None, observer)
        } else {
            self.run_in_layers(stage.store)
        }
    }

    /// Goes on with the layered search that has paused, or begins one.
    fn run_in_layers(&mut self, store: Store) -> Answer {
        let mut search = match self.paused.take() {
            Some(paused) => paused,
            None => LayeredSearch::new(self.space, store, Purpose::Solve, self.meter)?,
        };
        let length = search.run(self.meter, self.turns.as_mut());
        if self.meter.options.keep_explored {
            self.explored = search.layers.visited(self.meter);
        }
        if matches!(length, Err(Halt::AllowanceSpent)) {
            self.paused = Some(search);
            return Err(Halt::AllowanceSpent);
        }

        let Some(length) = length? else { return Ok(None) };
        let choices = search.layers.solution(length, self.meter)?;
        let route = self.space.route(choices)?;
        Ok(Some(Found { route, optimal: !self.space.capabilities().weighted }))
    }
}

fn skip_blind_stages(stages: &mut VecDeque<Stage>) {
    while stages.front().is_some_and(|next| next.guidance == Guidance::None) {
        stages.pop_front();
    }
}
