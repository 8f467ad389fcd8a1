//! Carries out a plan.

use std::sync::Arc;

use super::advice::memory_advice;
use super::closest::Closest;
use super::context::{Observer, SearchContext, SearchStep};
use super::layered::{LayeredSearch, Store};
use super::plan::{Stage, plan, supports};
use super::spill::with_spill;
use super::{astar, bfs, bidirectional, deepening, dfs, dial, dijkstra};
use crate::model::{Construction, Halt, Meter, Reason, Result, Stop, Strategy};
use crate::space::{Id, Pick, Route, Space};
use crate::store::{Bitmap, Purpose};

pub(crate) enum Verdict {
    Solved { route: Route, optimal: bool },
    Unsolvable,
    Stopped(Stop),
}

pub(crate) struct Finding {
    pub verdict: Verdict,
    /// The way to the nearest state, and its distance from the goal.
    pub closest: Option<(Route, f64)>,
    /// The ranks that were reached.
    pub explored: Option<Bitmap>,
}

/// A route, and whether it is proved optimal; or `None` if it is proved that there is none.
type Answer = Result<Option<(Route, bool)>, Halt>;

struct Search<'a> {
    space: &'a Arc<dyn Space>,
    meter: &'a mut Meter,
    closest: Option<(Route, f64)>,
    explored: Option<Bitmap>,
    /// A layered search that has paused at its allowance.
    paused: Option<LayeredSearch>,
}

pub(crate) fn solve(space: &Arc<dyn Space>, meter: &mut Meter, observer: Option<&mut Observer<'_>>) -> Result<Finding> {
    supports(&**space, &meter.options)?;
    let mut search = Search { space, meter, closest: None, explored: None, paused: None };
    let verdict = match search.run(observer).and_then(|found| dijkstra::confirm(space, found, search.meter)) {
        Ok(Some((route, optimal))) => Verdict::Solved { route, optimal },
        Ok(None) => Verdict::Unsolvable,
        Err(halt) => Verdict::Stopped(search.meter.settle(halt, memory_advice(space, search.meter))?),
    };
    Ok(Finding { verdict, closest: search.closest, explored: search.explored })
}

impl Search<'_> {
    fn run(&mut self, observer: Option<&mut Observer<'_>>) -> Answer {
        let space = self.space;
        self.meter.poll()?;
        let (asked, observed) = (self.meter.options.strategy, observer.is_some());
        // A construction visits nothing, so it has no nearest state to give when it is too long.
        let serves = |shortcut: &&Construction| {
            !self.meter.options.closest || shortcut.optimal_length.is_some_and(|length| length <= self.meter.max_depth)
        };
        match (asked, space.shortcut().filter(serves)) {
            (Strategy::March, _) => return self.construct(space.march()?, None),
            (Strategy::Auto, Some(shortcut)) if !observed => return self.construct(shortcut, shortcut.optimal_length),
            (Strategy::Auto, _) if !observed && dial::suits(&**space, self.meter) => {
                return dial::solve(&**space, self.meter, &mut self.explored);
            }
            _ => {}
        }
        let is_refuted = || space.derivation().is_some_and(|derivation| derivation.refutation().is_some());
        if asked == Strategy::Auto && !observed && !self.meter.options.closest && is_refuted() {
            return Ok(None);
        }
        let stages = plan(&**space, asked, observed, self.meter);
        match observer {
            Some(observer) => self.in_table(stages[0], Some(observer)),
            None if self.meter.options.closest => self.with_closest(stages[0]),
            None => self.follow(with_spill(stages, &**space, &self.meter.options)),
        }
    }

    /// Runs one stage after another, until one has the answer or the last has stopped.
    fn follow(&mut self, mut stages: Vec<Stage>) -> Answer {
        stages.reverse();
        loop {
            let stage = stages.pop().expect("the last stage has no allowance");
            self.meter.allowance = stage.allowance;
            self.meter.stats.expanded = 0;
            let answer = if stage.store == Store::Table { self.in_table(stage, None) } else { self.in_layers(stage) };
            match answer {
                Err(Halt::AllowanceSpent) => continue,
                Err(Halt::Stop(Reason::MaxMemory)) => {}
                Err(Halt::Stop(Reason::MaxStates)) if stage.store != Store::Table => {}
                _ => return answer,
            }
            // The same search would only stop at the same place again, unless it had to share the memory.
            if self.paused.is_none() {
                stages.retain(|next| (next.strategy, next.store) != (stage.strategy, stage.store));
            }
            if stages.is_empty() {
                return answer;
            }
        }
    }

    /// Makes the moves to count them, unless their `known` number is given.
    fn construct(&mut self, construction: &Construction, known: Option<u64>) -> Answer {
        let mut length = known.unwrap_or(0);
        if known.is_none() {
            let mut moves = (construction.begin)();
            while length <= self.meter.max_depth && moves.next().is_some() {
                length += 1;
                self.meter.tick(1)?;
            }
            if length <= self.meter.max_depth && !moves.arrived() {
                return Err(Reason::Stuck.into());
            }
        }
        if length > self.meter.max_depth {
            self.meter.no_solution_within = construction.optimal_length.map(|_| self.meter.max_depth);
            return Err(Reason::MaxDepth.into());
        }
        Ok(Some((Route::constructed(construction, length), length == 0 || construction.optimal_length == Some(length))))
    }

    /// The nearest state comes from an unpruned search, and ties are settled by a queue.
    fn with_closest(&mut self, stage: Stage) -> Answer {
        let (answer, prune) = (self.in_table(stage, None), stage.prune);
        let look_again = match answer {
            Ok(None) => prune || stage.strategy != Strategy::Bfs,
            Err(Halt::Stop(Reason::MaxStates | Reason::MaxDepth | Reason::MaxMemory)) => prune,
            _ => false,
        };
        if look_again {
            let (first, strategy, no_solution_within) =
                (self.closest.take(), self.meter.stats.strategy, self.meter.no_solution_within);
            if let Err(Halt::Fail(error)) = self.in_table(Stage::in_table(Strategy::Bfs), None) {
                return Err(error.into());
            }
            self.closest =
                [self.closest.take(), first].into_iter().flatten().min_by(|left, right| left.1.total_cmp(&right.1));
            (self.meter.stats.strategy, self.meter.no_solution_within) = (strategy, no_solution_within);
        }
        answer
    }

    fn in_table(&mut self, stage: Stage, mut observer: Option<&mut Observer<'_>>) -> Answer {
        (self.meter.stats.strategy, self.meter.stats.pruned) = (stage.strategy, stage.prune);
        let capabilities = self.space.capabilities();
        let mut observe = observer.as_mut().map(|observer| move |seen: SearchStep<'_>| observer(seen));
        let mut context = SearchContext::new(self.space, self.meter)?;
        context.how.prune = stage.prune;
        context.observer = observe.as_mut().map(|observe| observe as _);
        if context.meter.options.closest {
            context.closest = Some(Closest::new(&*context.states, context.meter)?);
        }
        let mut cheaper_beyond = false;
        let (path, pick) = match stage.strategy {
            Strategy::Dfs => (dfs::search(&mut context), Pick::First),
            Strategy::Bidirectional => (bidirectional::search(&mut context), Pick::First),
            Strategy::Iddfs => (deepening::search(&mut context, false, false, &mut cheaper_beyond), Pick::First),
            Strategy::Idastar => {
                (deepening::search(&mut context, true, capabilities.weighted, &mut cheaper_beyond), Pick::Cheapest)
            }
            Strategy::Astar => {
                (astar::search(&mut context, capabilities.weighted, &mut cheaper_beyond), Pick::Cheapest)
            }
            _ => (bfs::search(&mut context), Pick::First),
        };
        let keep_explored = context.meter.options.keep_explored && !capabilities.packed;
        if let Some(Ok(mut explored)) =
            capabilities.rank_count.filter(|_| keep_explored).map(|count| Bitmap::new(&context.meter.memory, count))
        {
            for state in 0..context.states.len() as Id {
                explored.insert(context.states.rank(state));
            }
            self.explored = Some(explored);
        }
        if let (Some(closest), Ok(None) | Err(Halt::Stop(_))) = (&context.closest, &path) {
            self.closest = Some((context.states.route(&closest.path(), pick)?, closest.distance));
        }
        let Some(path) = path? else { return Ok(None) };
        let optimal = match stage.strategy {
            Strategy::Astar | Strategy::Idastar => !cheaper_beyond,
            _ if capabilities.weighted => false,
            Strategy::Dfs => capabilities.solutions_equally_long || path.len() == 1,
            _ => true,
        };
        Ok(Some((context.states.route(&path, pick)?, optimal)))
    }

    fn in_layers(&mut self, stage: Stage) -> Answer {
        let (space, meter) = (self.space, &mut *self.meter);
        meter.stats.strategy = stage.strategy;
        let mut search =
            self.paused.take().map_or_else(|| LayeredSearch::new(space, stage.store, Purpose::Solve, meter), Ok)?;
        let length = search.run(meter);
        if meter.options.keep_explored {
            self.explored = search.layers.visited(meter);
        }
        match length {
            Ok(Some(length)) => {
                Ok(Some((space.route(search.layers.solution(length, meter)?)?, !space.capabilities().weighted)))
            }
            Err(Halt::AllowanceSpent) => {
                self.paused = Some(search);
                Err(Halt::AllowanceSpent)
            }
            other => other.map(|_| None),
        }
    }
}
