//! Gives the search a space with the heuristics that a task allows from one start.
//!
//! Tiles, a walker and pieces that slide have engines of their own. Any other task, and any other
//! strategy, gets the estimate of a [`Portfolio`].

mod explain;

use std::sync::{Arc, Mutex, PoisonError};

use mice_search::model::{Halt, Meter, Result};
use mice_search::space::{
    CursorKind, EstimateFacts, GuidedSpace, HeuristicFactory, Promise, Route,
};

pub(crate) use self::explain::explain;
use crate::engine::deepening::{flat_cursor, has_flat_cursor};
use crate::engine::slides::{SlideTask, Slides};
use crate::engine::{self, Instance, Naming};
use crate::heuristic::{
    Candidate, Earned, Engine, Estimates, HaulageAnalysis, Portfolio, Problem, Selector, Walks,
};

/// With no more arrangements than this, a blind search is soon done.
const FEW_ARRANGEMENTS: f64 = (1 << 22) as f64;

pub(crate) struct TaskHeuristics {
    instance: Instance,
    engine: Arc<dyn Engine>,
    /// If the task only rearranges its pieces.
    tokens: Option<Arc<Estimates>>,
    /// If it has a walker that `tokens` does not serve.
    haulage: Option<HaulageAnalysis>,
    /// If its cursor is that of the engine `slides`.
    slides: Option<Arc<SlideTask>>,
    /// Made when it is first needed.
    portfolio: Mutex<Option<Portfolio>>,
}

impl TaskHeuristics {
    /// `None` if no estimate can be derived.
    pub fn new(
        instance: &Instance,
        tokens: Option<Arc<Estimates>>,
        haulage: Option<HaulageAnalysis>,
    ) -> Option<Self> {
        let task = instance.prepared.task();
        let has_matching = haulage.is_some() || tokens.as_ref().is_some_and(|own| own.helps());
        if !has_matching && Selector::check(task).is_err() {
            return None;
        }
        let has_structure = tokens.as_ref().is_some_and(|own| own.has_structure());
        let mut slides = None;
        // `slides` is only for a task that neither the tokens' engines nor the flat cursor serve.
        if instance.allows_special_engines && !has_structure && !has_flat_cursor(&instance.prepared)
        {
            slides = SlideTask::new(task, &instance.start).ok().map(Arc::new);
        }
        Some(Self {
            instance: instance.clone(),
            engine: engine::general(instance, Naming::Canonical),
            tokens,
            haulage,
            slides,
            portfolio: Mutex::default(),
        })
    }

    /// The best estimate for any state that `work` has paid for.
    fn earned(&self, work: u64, meter: &mut Meter) -> Result<Earned, Halt> {
        let Instance { prepared, start, .. } = &self.instance;
        let problem = Problem { executor: &prepared.executor, start, shared: &prepared.databases };
        let mut slot = self.portfolio.lock().unwrap_or_else(PoisonError::into_inner);
        let portfolio = match &mut *slot {
            Some(portfolio) => portfolio,
            none => none.insert(Portfolio::new(self.fixed_candidates(meter)?, problem, meter)?),
        };
        portfolio.best(work, problem, meter)
    }

    /// The estimates that need no large tables.
    fn fixed_candidates(&self, meter: &mut Meter) -> Result<Vec<Candidate>, Halt> {
        let mut candidates = Vec::new();
        let mut has_matching = false;
        if let Some(haulage) = &self.haulage {
            candidates.push(haulage.candidate(meter)?);
            has_matching = haulage.has_matching(meter)?;
        }
        if let Some(tokens) = &self.tokens {
            if !has_matching {
                candidates.extend(tokens.by_matching(meter)?);
            }
            candidates.extend(tokens.by_breakpoints());
        }
        Ok(candidates)
    }

    /// `tokens`, if they have an engine for tiles or for a walker, and that may be used.
    fn structured(&self) -> Option<&Arc<Estimates>> {
        let tokens = self.tokens.as_ref()?;
        (tokens.has_structure() && self.instance.allows_special_engines).then_some(tokens)
    }

    fn macro_space_with(&self, walks: &Arc<Walks>, earned: Earned) -> GuidedSpace {
        let Earned { best, owed } = earned;
        let (space, macros) = self.engine.macro_space(Arc::clone(walks), best.estimate);
        let description = format!("walks taken as one step, {}", best.description);
        let guided = GuidedSpace::new(space, description, best.bytes);
        GuidedSpace { macros: Some(macros), allowance: owed, ..guided }
    }

    fn space_with(&self, earned: Earned) -> GuidedSpace {
        let Earned { best, owed } = earned;
        let space = engine::fastest(&self.instance, Some(best.estimate));
        GuidedSpace { allowance: owed, ..GuidedSpace::new(space, best.description, best.bytes) }
    }

    fn has_tile_cursor(&self) -> bool {
        self.structured().is_some_and(|tokens| tokens.has_cursor())
    }

    /// In how many ways the pieces can lie, at most. It is infinite where that is not known.
    fn arrangements(&self) -> f64 {
        match (&self.slides, &self.tokens) {
            (Some(slides), _) => slides.arrangements(),
            (None, Some(tokens)) => tokens.task.arrangements(),
            (None, None) => f64::INFINITY,
        }
    }
}

impl HeuristicFactory for TaskHeuristics {
    fn facts(&self) -> EstimateFacts {
        let prepared = &self.instance.prepared;
        let has_structure = self.structured().is_some();
        let promise = if has_structure || (self.slides.is_some() && !prepared.task().is_flat()) {
            Promise::Strong
        } else if self.haulage.is_some() || self.tokens.as_ref().is_some_and(|own| own.helps()) {
            Promise::Fair
        } else {
            Promise::Unknown
        };
        let cursor = if self.has_tile_cursor() {
            Some(CursorKind::PathOnly)
        } else if self.slides.is_some() {
            Some(CursorKind::Specialised)
        } else if !has_structure && has_flat_cursor(prepared) {
            Some(CursorKind::General)
        } else {
            None
        };
        EstimateFacts { promise, cursor, is_small: self.arrangements() <= FEW_ARRANGEMENTS }
    }

    fn guided_space(
        &self,
        work: u64,
        may_take_macro_moves: bool,
        meter: &mut Meter,
    ) -> Result<GuidedSpace, Halt> {
        if let Some(tokens) = self.structured() {
            let start = &self.instance.start;
            if let Some(guided) = tokens.by_additive_databases(start, &*self.engine, work, meter)? {
                return Ok(guided);
            }
            if may_take_macro_moves
                && let Some(guided) = tokens.by_macro_moves(start, &self.engine, meter)?
            {
                return Ok(guided);
            }
        }
        let earned = self.earned(work, meter)?;
        match self.haulage.as_ref().and_then(HaulageAnalysis::macro_walks) {
            Some(walks) if may_take_macro_moves => Ok(self.macro_space_with(walks, earned)),
            _ => Ok(self.space_with(earned)),
        }
    }

    fn guided_cursor(&self, work: u64, meter: &mut Meter) -> Result<GuidedSpace, Halt> {
        let Instance { prepared, start, .. } = &self.instance;
        if self.has_tile_cursor() {
            return self.guided_space(work, false, meter);
        }
        if let Some(task) = &self.slides {
            let slides = Arc::new(Slides::new(prepared, Arc::clone(task), meter)?);
            let description = slides.description().to_owned();
            let guided = GuidedSpace::new(self.engine.space(None), description, slides.bytes());
            return Ok(GuidedSpace { cursor: Some(slides.cursor(meter)), ..guided });
        }
        prepared.build_tables(meter)?;
        let earned = self.earned(work, meter)?;
        let cursor = flat_cursor(prepared, start, Arc::clone(&earned.best.estimate), meter);
        Ok(GuidedSpace { cursor: Some(cursor), ..self.space_with(earned) })
    }

    fn note_work(&self, work: u64) {
        if let Some(tokens) = &self.tokens {
            tokens.note_work(work);
        }
    }

    fn route(&self, operators: &[u32]) -> Result<Route> {
        if self.slides.is_some() {
            return self
                .engine
                .route_through(&Slides::states_along(&self.instance.start, operators));
        }
        self.engine.route(operators)
    }
}
