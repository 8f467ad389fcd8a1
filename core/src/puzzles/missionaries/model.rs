//! The rules of missionaries and cannibals. The variables are the missionaries on the left bank,
//! the cannibals there, and the boat's bank.

use std::sync::Arc;

use mice_search::model::Halt;
use mice_task::{Condition, Effect, Formula, Operator, Source, Value, Values, Var};

use super::party::Party;
use crate::puzzles::crossing::{BANK_NAMES, CrossingRules, LEFT, RIGHT, other_bank};
use crate::puzzles::ground::Operators;

pub(super) const MISSIONARIES: Var = 0;
pub(super) const CANNIBALS: Var = 1;
pub(super) const BOAT_BANK: Var = 2;

#[derive(Clone, PartialEq)]
pub(super) struct Missionaries {
    /// How many missionaries there are, and how many cannibals.
    pub each: usize,
    /// The most passengers.
    pub boat: usize,
}

impl Missionaries {
    pub fn on_bank(&self, state: &[Value], bank: Value) -> Party {
        let count = |var: usize| {
            let on_the_left = usize::from(state[var]);
            if bank == LEFT { on_the_left } else { self.each - on_the_left }
        };
        Party { missionaries: count(MISSIONARIES), cannibals: count(CANNIBALS) }
    }

    /// The operator by which this party leaves this bank, however many stay behind.
    fn crossing(&self, bank: Value, party: Party) -> Operator {
        let mut conditions = vec![Condition::new(BOAT_BANK, Values::only(bank))];
        let mut effects = vec![Effect { var: BOAT_BANK, source: Source::Const(other_bank(bank)) }];
        for (var, count) in [(MISSIONARIES, party.missionaries), (CANNIBALS, party.cannibals)] {
            if count == 0 {
                continue;
            }
            // The counts on the left bank that allow the move, and what each of them becomes.
            let mut allowed = Values::NONE;
            let mut map = [0; Values::CAPACITY];
            for fewer in 0..=self.each - count {
                let more = fewer + count;
                let (before, after) = if bank == LEFT { (more, fewer) } else { (fewer, more) };
                allowed |= Values::only(before as Value);
                map[before] = after as Value;
            }
            conditions.push(Condition::new(var, allowed));
            effects.push(Effect { var, source: Source::Map(var, Arc::new(map)) });
        }
        Operator::new(conditions, effects)
    }
}

impl CrossingRules for Missionaries {
    const FORM: &'static str = "Missionaries and cannibals";

    fn people_in_words(&self) -> String {
        format!("{} of each", self.each)
    }

    fn rule_in_words(&self) -> &'static str {
        "Cannibals (C) must never outnumber missionaries (M), on a bank or aboard."
    }

    fn capacity(&self) -> usize {
        self.boat
    }

    fn boat_var(&self) -> Var {
        BOAT_BANK
    }

    fn domains(&self) -> Vec<Values> {
        let counts = (0..=self.each as Value).collect();
        vec![counts, counts, Values::from_iter([LEFT, RIGHT])]
    }

    /// Missionaries who are all on one bank are safe. If both banks have some, the left must have
    /// as many cannibals, since with fewer the right would have too many.
    fn forbidden(&self) -> Formula {
        let are_parted = Formula::In(MISSIONARIES, (1..self.each as Value).collect());
        Formula::All(vec![are_parted, Formula::Differ(MISSIONARIES, CANNIBALS)])
    }

    /// Fewer passengers come first in move order, and then more missionaries.
    fn add_crossings(&self, operators: &mut Operators<'_>) -> Result<(), Halt> {
        for size in 1..=self.boat {
            for cannibals in size.saturating_sub(self.each)..=size.min(self.each) {
                let party = Party { missionaries: size - cannibals, cannibals };
                if party.outnumbering().is_none() {
                    operators.add(self.crossing(LEFT, party))?;
                    operators.add(self.crossing(RIGHT, party))?;
                }
            }
        }
        Ok(())
    }

    fn why_illegal(&self, state: &[Value], name: &str) -> Option<String> {
        let Some(party) = Party::read(name) else {
            return Some("the boat cannot cross empty".to_owned());
        };
        if party.size() > self.boat {
            return Some(format!("the boat holds only {}", self.boat));
        }
        let bank = state[BOAT_BANK];
        let here = self.on_bank(state, bank);
        if party.missionaries > here.missionaries || party.cannibals > here.cannibals {
            let bank = BANK_NAMES[usize::from(bank)];
            return Some(format!("the boat is at the {bank} bank, which has {}", here.name()));
        }
        if let Some(outnumbering) = party.outnumbering() {
            return Some(format!("{outnumbering} in the boat"));
        }
        let staying = Party {
            missionaries: here.missionaries - party.missionaries,
            cannibals: here.cannibals - party.cannibals,
        };
        let joined = self.on_bank(state, other_bank(bank)) + party;
        [(staying, bank), (joined, other_bank(bank))].into_iter().find_map(|(party, bank)| {
            Some(format!("{} on the {} bank", party.outnumbering()?, BANK_NAMES[usize::from(bank)]))
        })
    }
}
