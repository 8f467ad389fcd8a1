//! The rules of actors and agents. A variable for each person holds their bank, and the last one
//! holds the boat's.

use mice_search::model::Halt;
use mice_search::text::{counted, quoted};
use mice_task::{Condition, Effect, Formula, Operator, Source, Value, Values, Var};

use super::people::{Breach, Person};
use crate::puzzles::crossing::{BANK_NAMES, CrossingRules, LEFT, RIGHT, other_bank};
use crate::puzzles::ground::Operators;

#[derive(Clone, PartialEq)]
pub(super) struct River {
    pub pairs: usize,
    /// The most passengers.
    pub boat: usize,
}

impl River {
    pub fn people(&self) -> usize {
        2 * self.pairs
    }

    pub fn on_bank(&self, state: &[Value], bank: Value) -> Vec<Person> {
        (0..self.people()).filter(|&person| state[person] == bank).map(Person).collect()
    }

    pub fn nobody_named(&self, name: &str) -> String {
        format!("there is no {}; the pairs count from 1 to {}", quoted(name), self.pairs)
    }

    /// Adds each safe way to fill so many seats, where those `aboard` have the first ones.
    fn add_loads(
        &self,
        bank: Value,
        seats: usize,
        aboard: &mut Vec<Person>,
        operators: &mut Operators<'_>,
    ) -> Result<(), Halt> {
        if aboard.len() == seats {
            return operators.add(self.crossing(bank, aboard));
        }
        let next = aboard.last().map_or(0, |last| last.0 + 1);
        for person in next..=self.people() - (seats - aboard.len()) {
            aboard.push(Person(person));
            // An agent comes before their actor, so no later passenger can make a boat safe.
            if Breach::among(aboard).is_none() {
                self.add_loads(bank, seats, aboard, operators)?;
            }
            aboard.pop();
        }
        Ok(())
    }

    fn crossing(&self, bank: Value, passengers: &[Person]) -> Operator {
        let vars = passengers.iter().map(|person| person.0).chain([self.boat_var()]);
        let conditions = vars.clone().map(|var| Condition::new(var, Values::only(bank)));
        let effects = vars.map(|var| Effect { var, source: Source::Const(other_bank(bank)) });
        Operator::new(conditions.collect(), effects.collect())
    }
}

impl CrossingRules for River {
    const FORM: &'static str = "River crossing";

    fn people_in_words(&self) -> String {
        counted(self.pairs as u64, "pair")
    }

    fn rule_in_words(&self) -> &'static str {
        "An actor such as a1 may be with other agents only if their own, A1, is there too."
    }

    fn capacity(&self) -> usize {
        self.boat
    }

    fn boat_var(&self) -> Var {
        self.people()
    }

    fn domains(&self) -> Vec<Values> {
        vec![Values::from_iter([LEFT, RIGHT]); self.people() + 1]
    }

    /// An actor is at risk just if their agent is on the other bank, and some agent is not.
    fn forbidden(&self) -> Formula {
        let agents = || (0..self.people()).step_by(2);
        let agent_on = |bank| agents().map(move |agent| Formula::In(agent, Values::only(bank)));
        Formula::All(vec![
            Formula::Any(agent_on(LEFT).collect()),
            Formula::Any(agent_on(RIGHT).collect()),
            Formula::Any(agents().map(|agent| Formula::Differ(agent, agent + 1)).collect()),
        ])
    }

    /// Fewer passengers come first in move order, and then those who are named first.
    fn add_crossings(&self, operators: &mut Operators<'_>) -> Result<(), Halt> {
        for bank in [LEFT, RIGHT] {
            for seats in 1..=self.boat.min(self.people()) {
                self.add_loads(bank, seats, &mut Vec::new(), operators)?;
            }
        }
        Ok(())
    }

    fn why_illegal(&self, state: &[Value], name: &str) -> Option<String> {
        let Some(passengers) = Person::read_all(name) else {
            return Some("the boat cannot cross empty".to_owned());
        };
        let here = state[self.boat_var()];
        let mut after = state.to_vec();
        for &person in &passengers {
            if person.0 >= self.people() {
                return Some(self.nobody_named(&person.to_string()));
            }
            if state[person.0] != here {
                let bank = BANK_NAMES[usize::from(here)];
                return Some(format!("the boat is at the {bank} bank, and {person} is not"));
            }
            if after[person.0] != here {
                return Some(format!("{person} is named twice"));
            }
            after[person.0] = other_bank(here);
        }
        if passengers.len() > self.boat {
            return Some(format!("the boat holds only {}", self.boat));
        }
        if let Some(breach) = Breach::among(&passengers) {
            return Some(format!("{breach} in the boat"));
        }
        [LEFT, RIGHT].into_iter().find_map(|bank| {
            let breach = Breach::among(&self.on_bank(&after, bank))?;
            Some(format!("{breach} on the {} bank", BANK_NAMES[usize::from(bank)]))
        })
    }
}
