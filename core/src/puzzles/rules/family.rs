//! A rule puzzle as the commands see it.

use std::sync::Arc;

use mice_draw::Illustrator;
use mice_rules::OwnedTask;
use mice_rules::notation::{Written, read_goal, read_start};
use mice_rules::syntax::{ANY, Board, Definition, Goal, read_rule_file};
use mice_search::model::{Halt, Meter, Result, State};
use mice_search::space::Space;

use super::arranging::{RuleArrangements, Scrambles, Symmetries};
use super::reading::{aim_in_words, goals_in_words};
use super::scene::{Illustration, Skin};
use crate::puzzles::arrangements::Arrangements;
use crate::puzzles::ends::{Endpoints, read_endpoint};
use crate::puzzles::family::{Family, LevelKey};
use crate::puzzles::reading::{GoalOrigin, Reading};
use crate::puzzles::staged::Staged;

/// A definition, the position to solve it from, and its task.
#[derive(Clone)]
pub(crate) struct Rules {
    definition: Definition,
    /// The definition's start, or a position that play has reached from there.
    start: Board,
    task: OwnedTask,
    goal_origin: GoalOrigin,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.definition.summary() == other.definition.summary()
    }
}

impl Rules {
    pub fn read(text: &str) -> Result<Self> {
        Self::new(read_rule_file(text)?)
    }

    pub fn new(definition: Definition) -> Result<Self> {
        definition.check()?;
        Ok(Self {
            start: definition.start.clone(),
            definition,
            task: OwnedTask::default(),
            goal_origin: GoalOrigin::Default,
        })
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The same rules and goals with another start. Such puzzles share a task where it serves them.
    pub fn starting_at(&self, start: Board) -> Result<Self> {
        Ok(Self {
            task: self.task.for_another_start(),
            goal_origin: self.goal_origin,
            ..Self::new(Definition { start, ..self.definition.clone() })?
        })
    }

    /// The same puzzle from a position that play has reached.
    pub fn resumed_at(&self, position: &State) -> Option<Self> {
        let start = position.downcast_ref::<Board>()?;
        if !self.task.get_if_cheap(&self.definition)?.holds(start) {
            return None;
        }
        Some(Self { start: start.clone(), ..self.clone() })
    }

    /// As [`Family::staged`], in this skin.
    pub fn staged_in(
        &self,
        skin: &dyn Skin,
        path: &[State],
        meter: &mut Meter,
    ) -> Result<Option<Staged>, Halt> {
        let compiled = self.task.get(&self.definition, meter)?;
        Ok(Illustration::new(&self.definition, skin).stage_path(compiled, path))
    }

    /// The position after a move, or why it cannot be made.
    pub fn outcome_of(&self, written: &Written, state: &State) -> Option<Result<State, String>> {
        let compiled = self.task.get_if_cheap(&self.definition)?;
        Some(written.outcome(compiled, state.downcast_ref()?).map(State::position))
    }
}

impl Family for Rules {
    fn title(&self) -> String {
        let name = self.start.rules.name.as_deref().unwrap_or("Rules");
        format!("{name}: {} cells", self.start.pieces.shape())
    }

    fn about(&self) -> Option<String> {
        Some(self.start.rules.about.clone().unwrap_or_else(|| aim_in_words(&self.definition)))
    }

    fn staged(&self, path: &[State], meter: &mut Meter) -> Result<Option<Staged>, Halt> {
        self.staged_in(self.definition.rules(), path, meter)
    }

    fn reading(&self) -> Reading {
        Reading::new("rules", &self.start, goals_in_words(&self.definition), self.goal_origin)
    }

    fn space(&self, meter: &mut Meter) -> Result<Arc<dyn Space>, Halt> {
        let compiled = self.task.get(&self.definition, meter)?;
        Ok(compiled.space(&self.definition.start, &self.start, meter))
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        let known = &self.definition;
        let new_start = read_endpoint(ends.start, |text| read_start(text, known))?;
        let start = new_start.as_ref().unwrap_or(&self.start);
        if let Some(goal) = read_endpoint(ends.goal, |text| read_goal(text, start, known))? {
            let definition = Definition { start: start.clone(), goals: [(goal, None)].into() };
            let rules = Self { goal_origin: GoalOrigin::Given, ..Self::new(definition)? };
            return Ok(Some(Arc::new(rules)));
        }
        match new_start {
            Some(start) => Ok(Some(Arc::new(self.starting_at(start)?))),
            None => Ok(None),
        }
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Family>> {
        Some(Arc::new(self.resumed_at(start)?))
    }

    fn identity(&self) -> Option<Arc<str>> {
        let summary = self.definition.summary();
        Some(format!("{summary} {} {}", self.definition.start, self.start).into())
    }

    fn counting_moves(&self) -> Option<Arc<dyn Family>> {
        let mut start = self.start.clone();
        for rule in &mut Arc::make_mut(&mut start.rules).moves {
            rule.cost = 1;
        }
        Some(Arc::new(Self::new(Definition { start, ..self.definition.clone() }).ok()?))
    }

    fn arrangements(&self) -> Option<Box<dyn Arrangements>> {
        if Scrambles::suit(&self.start.rules) {
            let definition = self.definition.clone();
            return Some(Box::new(Scrambles { definition, task: self.task.clone() }));
        }
        Some(Box::new(RuleArrangements::new(&self.definition)))
    }

    fn level_key(&self) -> Option<LevelKey<'_>> {
        let symmetries = Symmetries::new(&self.definition);
        Some(Box::new(move |state| symmetries.key(state)))
    }

    /// A backward table needs plain moves without costs, and a goal that is a whole board.
    fn goal_key(&self) -> Option<Arc<str>> {
        let rules = &self.start.rules;
        let is_whole = |goal: &Goal| {
            goal.picture.as_ref().is_some_and(|picture| !picture.cells.contains(&ANY))
        };
        if !rules.is_plain()
            || !rules.never.is_empty()
            || rules.is_weighted()
            || !self.definition.goals.iter().any(|(goal, _)| is_whole(goal))
        {
            return None;
        }
        Some(self.task.get_if_small(&self.definition)?.key())
    }

    fn rows(&self, state: &State) -> Vec<String> {
        state.to_string().split('/').map(String::from).collect()
    }

    fn board(&self, state: &State) -> String {
        match state.downcast_ref::<Board>() {
            Some(board) if board.pieces.height() > 1 => in_columns(board),
            _ => state.to_string(),
        }
    }

    fn illustrator(&self) -> Option<Box<dyn Illustrator + '_>> {
        Some(Box::new(Illustration::new(&self.definition, self.definition.rules())))
    }

    fn why_pointless(&self) -> Option<String> {
        for (goal, _) in self.definition.goals.iter() {
            let Some((mark, _)) = goal.cover.first() else { continue };
            let has_marks = goal.cover.iter().any(|(mark, _)| self.start.marks.contains(mark));
            let asks_more = !goal.counts.is_empty() || goal.loose_pictures().next().is_some();
            if !asks_more && !has_marks {
                return Some(format!(
                    "no square has the mark `{mark}`, so there is nothing to cover"
                ));
            }
        }
        None
    }

    fn warnings(&self) -> Vec<String> {
        let compiled = self.task.get_if_small(&self.definition);
        compiled.map(|compiled| compiled.warnings(&self.start)).unwrap_or_default()
    }
}

/// A line for each row, in columns that are as wide as their widest square.
fn in_columns(board: &Board) -> String {
    let width = board.pieces.width;
    let squares: Vec<_> =
        (0..board.marks.len()).map(|cell| board.square(cell).to_string()).collect();
    let mut column_widths = vec![1; width];
    for (cell, square) in squares.iter().enumerate() {
        column_widths[cell % width] = square.chars().count().max(column_widths[cell % width]);
    }

    let mut lines = Vec::new();
    for row in squares.chunks(width) {
        let padded =
            row.iter().zip(&column_widths).map(|(square, width)| format!("{square:width$}"));
        lines.push(padded.collect::<Vec<_>>().join(" ").trim_end().to_owned());
    }
    lines.join("\n")
}
