//! A model as the commands see it.

use std::sync::{Arc, OnceLock};

use mice_draw::Illustrator;
use mice_search::model::{Halt, Meter, Result, State};
use mice_search::space::Space;
use mice_task::PreparedTask;

use super::illustration::Illustration;
use super::labels::{ModelLabels, state_at};
use super::levels::Levels;
use super::model::{Model, Posed};
use super::page::places;
use super::syntax::Syntax;
use crate::puzzles::arrangements::Arrangements;
use crate::puzzles::ends::Endpoints;
use crate::puzzles::family::{Family, LevelKey};
use crate::puzzles::notation::Notation;
use crate::puzzles::reading::{GoalOrigin, Reading};
use crate::puzzles::staged::Staged;
use crate::puzzles::written_move::{Base, WrittenMove};

/// A posed model, with its task.
pub(crate) struct Grounded<M> {
    posed: Posed<M>,
    goal_origin: GoalOrigin,
    /// Built when it is first needed, and shared by all starts of the model.
    task: Arc<OnceLock<Arc<PreparedTask>>>,
}

impl<M: Model> PartialEq for Grounded<M> {
    fn eq(&self, other: &Self) -> bool {
        self.posed == other.posed
    }
}

impl<M: Model> Grounded<M> {
    pub fn family(posed: Posed<M>) -> Arc<dyn Family> {
        Arc::new(Self { posed, goal_origin: GoalOrigin::Default, task: Arc::default() })
    }

    fn model(&self) -> &M {
        &self.posed.model
    }

    /// Another puzzle of this family. It shares the task if only the start differs.
    fn posed_again(&self, posed: Posed<M>, goal_origin: GoalOrigin) -> Arc<dyn Family> {
        let is_same_task = posed.model == *self.model();
        let task = if is_same_task { Arc::clone(&self.task) } else { Arc::default() };
        Arc::new(Self { posed, goal_origin, task })
    }

    fn prepared(&self, meter: &mut Meter) -> Result<&Arc<PreparedTask>, Halt> {
        if let Some(known) = self.task.get() {
            return Ok(known);
        }
        let task = self.model().task(meter)?;
        let prepared = Arc::new(PreparedTask::new(task, meter)?);
        Ok(self.task.get_or_init(|| prepared))
    }
}

impl<M: Model> Family for Grounded<M> {
    fn title(&self) -> String {
        format!("{}: {}", self.model().form(), self.model().size())
    }

    fn reading(&self) -> Reading {
        let Posed { model, start } = &self.posed;
        Reading::new(model.form(), model.syntax().write(start), model.goal(), self.goal_origin)
    }

    fn space(&self, meter: &mut Meter) -> Result<Arc<dyn Space>, Halt> {
        let prepared = self.prepared(meter)?;
        let Posed { model, start } = self.posed.clone();
        let refutation = model.refutation();
        let labels = ModelLabels { model, operators: Arc::clone(&prepared.task().operators) };
        Ok(Arc::new(prepared.space(start, Arc::new(labels), move || refutation.clone(), meter)))
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        if ends.is_empty() {
            return Ok(None);
        }
        let goal_origin = if ends.goal.is_some() { GoalOrigin::Given } else { self.goal_origin };
        Ok(Some(self.posed_again(M::with_ends(&self.posed, ends)?, goal_origin)))
    }

    fn reads_json(&self) -> bool {
        M::READS_JSON
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Family>> {
        let posed = Posed { model: self.model().clone(), start: state_at(self.model(), start)? };
        Some(self.posed_again(posed, self.goal_origin))
    }

    fn identity(&self) -> Option<Arc<str>> {
        Some(format!("{} {}", self.title(), self.reading().goal).into())
    }

    fn arrangements(&self) -> Option<Box<dyn Arrangements>> {
        let dealer = self.model().dealer()?;
        Some(Box::new(Levels { model: self.model().clone(), dealer }))
    }

    fn level_key(&self) -> Option<LevelKey<'_>> {
        let model = self.model();
        Some(Box::new(|position| match state_at(model, position) {
            Some(state) => model.level_key(&state),
            None => position.to_string(),
        }))
    }

    fn about(&self) -> Option<String> {
        Some(self.model().about())
    }

    fn staged(&self, path: &[State], meter: &mut Meter) -> Result<Option<Staged>, Halt> {
        let model = self.model();
        let task = self.prepared(meter)?.task();
        let path: Vec<_> = path.iter().filter_map(|state| state_at(model, state)).collect();
        let goal = model.goal_example();
        Ok(Staged::in_places(task, places(model.picture(), &task.domains), goal.as_deref(), &path))
    }

    fn illustrator(&self) -> Option<Box<dyn Illustrator + '_>> {
        Some(Box::new(Illustration(self.model())))
    }
}

impl<M: Model> Notation for Grounded<M> {
    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        self.model().syntax().read_moves(text)
    }

    fn is_one_move(&self, list: &str) -> bool {
        self.model().syntax().is_one_move(list)
    }

    fn resembles_board(&self, text: &str) -> bool {
        self.model().syntax().resembles_state(text)
    }

    fn is_notation(&self, word: &str) -> bool {
        self.model().syntax().is_notation(word)
    }

    fn why_illegal(&self, state: &State, name: &str, base: Base) -> Option<String> {
        self.model().why_illegal(&state_at(self.model(), state)?, name, base)
    }

    fn why_misstated(&self, state: &State, made: &WrittenMove) -> Option<String> {
        self.model().why_misstated(&state_at(self.model(), state)?, made)
    }

    fn move_between(&self, before: &State, after: &State) -> Option<String> {
        let before = state_at(self.model(), before)?;
        let after = state_at(self.model(), after)?;
        let name = self.model().syntax().move_between(&before, &after)?.to_string();
        // If that move is legal, it leads somewhere else.
        self.model().why_illegal(&before, &name, Base::One)?;
        Some(name)
    }
}
