//! Jugs, their goal, and why a move is illegal. A state holds each jug's amount in *units*, which
//! are larger than 1 only where the amounts themselves would not fit in a variable.

use mice_search::model::{Halt, Meter, Result};
use mice_task::{Formula, Task, Value};

use super::step::{Step, letter};
use crate::puzzles::ends::Endpoints;
use crate::puzzles::ground::{AnyValues, Dealer, Model, Picture, Posed, Syntax};
use crate::puzzles::written_move::Base;

#[derive(Clone, PartialEq)]
pub(super) enum Goal {
    InAnyJug(u64),
    /// For each jug, in units.
    Amounts(Vec<Value>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Jugs {
    /// In units.
    pub capacities: Vec<Value>,
    /// The amount that a value of 1 stands for.
    pub unit: u32,
    pub goal: Goal,
}

impl Jugs {
    pub fn amount(&self, units: Value) -> u32 {
        u32::from(units) * self.unit
    }

    pub fn sizes(&self) -> Vec<u64> {
        self.capacities.iter().map(|&units| self.amount(units).into()).collect()
    }

    /// `None` if the jug cannot hold just that amount.
    pub fn in_units(&self, jug: usize, amount: u64) -> Option<Value> {
        (0..=self.capacities[jug]).find(|&units| u64::from(self.amount(units)) == amount)
    }
}

impl Model for Jugs {
    fn syntax(&self) -> &impl Syntax {
        self
    }

    fn picture(&self) -> &impl Picture {
        self
    }

    fn form(&self) -> &'static str {
        "Jugs"
    }

    fn size(&self) -> String {
        let sizes: Vec<_> = self.sizes().iter().map(u64::to_string).collect();
        sizes.join(", ")
    }

    fn goal(&self) -> String {
        match &self.goal {
            Goal::InAnyJug(target) => format!("{target} in any jug"),
            Goal::Amounts(amounts) => self.write(amounts),
        }
    }

    fn about(&self) -> String {
        let aim = match self.goal {
            Goal::InAnyJug(target) => format!("Measure out exactly {target} in any jug."),
            Goal::Amounts(_) => "Measure out the amounts that the goal shows.".to_owned(),
        };
        format!("Fill a jug at the tap, pour it into another, or empty it down the drain. {aim}")
    }

    fn goal_example(&self) -> Option<Vec<Value>> {
        let target = match &self.goal {
            Goal::Amounts(amounts) => return Some(amounts.clone()),
            Goal::InAnyJug(target) => *target,
        };
        let jugs = self.capacities.len();
        let (jug, units) = (0..jugs).find_map(|jug| Some((jug, self.in_units(jug, target)?)))?;
        let mut state = vec![0; jugs];
        state[jug] = units;
        Some(state)
    }

    fn task(&self, meter: &mut Meter) -> Result<Task, Halt> {
        self.ground(meter)
    }

    fn with_ends(posed: &Posed<Self>, ends: Endpoints<'_>) -> Result<Posed<Self>> {
        posed.with_states(ends, |model, goal| model.goal = Goal::Amounts(goal))
    }

    fn dealer(&self) -> Option<Box<dyn Dealer>> {
        Some(Box::new(AnyValues { domains: self.domains(), forbidden: Formula::FALSE }))
    }

    fn why_illegal(&self, state: &[Value], name: &str, _: Base) -> Option<String> {
        // `None` stands for the tap or the drain.
        let (from, to) = match *Step::read_all(name, &self.sizes())?.first()? {
            Step::Fill(jug) => (None, Some(jug)),
            Step::Empty(jug) => (Some(jug), None),
            Step::Pour { from, to } => (Some(from), Some(to)),
        };
        if let Some(jug) = from.max(to)
            && jug >= state.len()
        {
            let last = letter(state.len() - 1);
            return Some(format!("there is no jug {}; the last is {last}", letter(jug)));
        }
        if from == to {
            return Some("a jug cannot be poured into itself".to_owned());
        }
        if let Some(jug) = from
            && state[jug] == 0
        {
            return Some(format!("jug {} is empty", letter(jug)));
        }
        if let Some(jug) = to
            && state[jug] == self.capacities[jug]
        {
            return Some(format!("jug {} is full", letter(jug)));
        }
        None
    }
}
