//! Carries out a plan.

use std::sync::Arc;

use super::closest::Closest;
use super::context::{Observer, SearchContext, SearchStep};
use super::plan::{Plan, Store, Task, plan, supports};
use super::{astar, bfs, bidirectional, deepening, dfs};
use crate::model::{Construction, Halt, Meter, Reason, Result, Stop, Strategy};
use crate::space::{Id, Keys, Pick, Route, Space};
use crate::store::{Bitmap, Order, blocks, levels, ranks};

/// A near goal is found in a table of this many states before a fast store has been set up.
const GLANCE: u64 = 1 << 14;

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
}

pub(crate) fn solve(space: &Arc<dyn Space>, meter: &mut Meter, observer: Option<&mut Observer<'_>>) -> Result<Finding> {
    supports(&**space, &meter.options)?;
    let mut search = Search { space, meter, closest: None, explored: None };
    let verdict = match search.run(observer) {
        Ok(Some((route, optimal))) => Verdict::Solved { route, optimal },
        Ok(None) => Verdict::Unsolvable,
        Err(halt) => Verdict::Stopped(search.meter.settle(halt, memory_advice(&**space, search.meter.stats.strategy))?),
    };
    Ok(Finding { verdict, closest: search.closest, explored: search.explored })
}

fn memory_advice(space: &dyn Space, strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Iddfs | Strategy::Idastar => "Raise max-memory.",
        _ if space.capabilities().has_heuristic || space.capabilities().weighted => {
            "Raise max-memory, or try strategy idastar, which gets further in the same memory."
        }
        _ => "Raise max-memory, or try strategy iddfs, which gets further in the same memory.",
    }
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
            _ => {}
        }
        let plan = plan(&**space, Task::Solve { observed }, self.meter);
        if self.meter.options.closest && !observed {
            self.with_closest(plan)
        } else if plan.store == Store::Table {
            self.in_table(plan, self.meter.options.closest, observer)
        } else {
            self.in_fast_store(plan)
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
    fn with_closest(&mut self, plan: Plan) -> Answer {
        let by_queue = Plan { strategy: Strategy::Bfs, ..plan };
        let prune = self.meter.options.strategy == Strategy::Auto && self.space.capabilities().can_prune;
        let answer = self.in_table(Plan { prune, ..plan }, true, None);
        let look_again = match answer {
            Ok(None) => prune || plan.strategy != Strategy::Bfs,
            Err(Halt::Stop(Reason::MaxStates | Reason::MaxDepth | Reason::MaxMemory)) => prune,
            _ => false,
        };
        if look_again {
            let (first, strategy, no_solution_within) =
                (self.closest.take(), self.meter.stats.strategy, self.meter.no_solution_within);
            if let Err(Halt::Fail(error)) = self.in_table(by_queue, true, None) {
                return Err(error.into());
            }
            self.closest =
                [self.closest.take(), first].into_iter().flatten().min_by(|left, right| left.1.total_cmp(&right.1));
            (self.meter.stats.strategy, self.meter.no_solution_within) = (strategy, no_solution_within);
        }
        answer
    }

    fn in_table(&mut self, plan: Plan, find_closest: bool, mut observer: Option<&mut Observer<'_>>) -> Answer {
        (self.meter.stats.strategy, self.meter.stats.pruned) = (plan.strategy, plan.prune);
        let capabilities = self.space.capabilities();
        let mut observe = observer.as_mut().map(|observer| move |seen: SearchStep<'_>| observer(seen));
        let mut context = SearchContext::new(self.space, self.meter)?;
        context.how.prune = plan.prune;
        context.observer = observe.as_mut().map(|observe| observe as _);
        if find_closest {
            context.closest = Some(Closest::new(&*context.states, context.meter)?);
        }
        let mut cheaper_beyond = false;
        let (path, pick) = match plan.strategy {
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
        let optimal = (plan.optimal && !cheaper_beyond) || (path.len() == 1 && !capabilities.weighted);
        Ok(Some((context.states.route(&path, pick)?, optimal)))
    }

    fn in_fast_store(&mut self, plan: Plan) -> Answer {
        if !matches!(plan.store, Store::Ranks(_)) {
            self.meter.max_states = GLANCE;
            let glance = self.in_table(plan, false, None);
            self.meter.max_states = u64::MAX;
            if !matches!(glance, Err(Halt::Stop(Reason::MaxStates))) {
                return glance;
            }
        }
        let (space, meter) = (self.space, &mut *self.meter);
        (meter.stats.strategy, meter.stats.states, meter.stats.expanded) = (Strategy::Bfs, 0, 0);
        let choices = match (plan.store, Arc::clone(space).keys(), Arc::clone(space).ranks(), space.blocks()) {
            (Store::Blocks(count), _, Some(ranks), Some(moves)) => blocks::solve(&*ranks, moves, count, meter),
            (Store::Ranks(count), _, Some(ranks), _) => ranks::solve(&*ranks, count, meter, &mut self.explored),
            (Store::Levels(Order::Advancing(max)), Some(Keys::OneWord(keys)), ..) => levels::solve(&*keys, max, meter),
            (Store::Levels(Order::Advancing(max)), Some(Keys::TwoWords(keys)), ..) => levels::solve(&*keys, max, meter),
            _ => return self.in_table(plan, false, None),
        };
        let Some(choices) = choices? else { return Ok(None) };
        Ok(Some((space.route(choices)?, plan.optimal)))
    }
}
