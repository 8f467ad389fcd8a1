//! A river crossing as a model, whoever the people are.

use mice_search::model::{Halt, Meter, Result};
use mice_task::{Formula, Task, Value, Values, Var};

use super::banks::BANK_NAMES;
use super::picture::Crowd;
use crate::puzzles::ends::Endpoints;
use crate::puzzles::ground::{
    AnyValues, Dealer, Model, Operators, Picture, Posed, Syntax, goal_state,
};
use crate::puzzles::staged::MATCH_THE_GOAL;
use crate::puzzles::written_move::{Base, WrittenMove};

/// The people and the boat of one puzzle, and who may be together.
pub(crate) trait CrossingRules:
    Syntax + Crowd + Clone + PartialEq + Send + Sync + 'static
{
    /// What the puzzle is called.
    const FORM: &'static str;

    /// How many people there are, such as `3 pairs`.
    fn people_in_words(&self) -> String;

    /// Who may be together, in a sentence.
    fn rule_in_words(&self) -> &'static str;

    /// The most passengers.
    fn capacity(&self) -> usize;

    /// The variable that holds the boat's bank.
    fn boat_var(&self) -> Var;

    fn domains(&self) -> Vec<Values>;

    /// The states in which the people on some bank break the rule.
    fn forbidden(&self) -> Formula;

    /// Adds an operator for each bank and each set of passengers who keep the rule in the boat.
    fn add_crossings(&self, operators: &mut Operators<'_>) -> Result<(), Halt>;

    /// The rule that the move with this name breaks, if it breaks one.
    fn why_illegal(&self, state: &[Value], name: &str) -> Option<String>;
}

#[derive(Clone, PartialEq)]
pub(crate) struct Crossing<R> {
    pub rules: R,
    pub goal: Vec<Value>,
}

impl<R: CrossingRules> Model for Crossing<R> {
    const READS_JSON: bool = true;

    fn syntax(&self) -> &impl Syntax {
        &self.rules
    }

    fn picture(&self) -> &impl Picture {
        self
    }

    fn form(&self) -> &'static str {
        R::FORM
    }

    fn size(&self) -> String {
        format!("{}, and a boat for {}", self.rules.people_in_words(), self.rules.capacity())
    }

    fn goal(&self) -> String {
        self.rules.write(&self.goal)
    }

    fn goal_example(&self) -> Option<Vec<Value>> {
        Some(self.goal.clone())
    }

    fn about(&self) -> String {
        let rule = self.rules.rule_in_words();
        format!("The boat holds {}. {rule} {MATCH_THE_GOAL}", self.rules.capacity())
    }

    fn task(&self, meter: &mut Meter) -> Result<Task, Halt> {
        let rules = &self.rules;
        let mut operators = Operators::new(meter);
        rules.add_crossings(&mut operators)?;
        Ok(operators.into_task(rules.domains(), goal_state(&self.goal), rules.forbidden()))
    }

    fn with_ends(posed: &Posed<Self>, ends: Endpoints<'_>) -> Result<Posed<Self>> {
        posed.with_states(ends, |model, goal| model.goal = goal)
    }

    fn dealer(&self) -> Option<Box<dyn Dealer>> {
        let rules = &self.rules;
        Some(Box::new(AnyValues { domains: rules.domains(), forbidden: rules.forbidden() }))
    }

    fn why_illegal(&self, state: &[Value], name: &str, _: Base) -> Option<String> {
        self.rules.why_illegal(state, name)
    }

    fn why_misstated(&self, state: &[Value], made: &WrittenMove) -> Option<String> {
        let WrittenMove::Crossing { to, .. } = *made else { return None };
        let bank = BANK_NAMES[usize::from(to)];
        let is_there = state[self.rules.boat_var()] == to;
        is_there.then(|| format!("the boat is at the {bank} bank, so it cannot cross to it"))
    }
}
