//! The people, their names, and the rule about who may be together.

use std::fmt::{self, Display};

use mice_task::Var;

/// An agent `A_1` or an actor `a_1`. They are numbered as their variables: each agent, and then
/// that agent's actor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Person(pub Var);

impl Person {
    pub fn pair(self) -> usize {
        self.0 / 2
    }

    pub fn is_agent(self) -> bool {
        self.0.is_multiple_of(2)
    }

    fn own_agent(self) -> Self {
        Self(2 * self.pair())
    }

    /// Reads one or more names with nothing but `+` between them. The `_` may be left out.
    pub fn read_all(word: &str) -> Option<Vec<Self>> {
        let mut people = Vec::new();
        let mut rest = word;
        loop {
            let is_actor = rest.starts_with('a');
            let number = rest.strip_prefix(['a', 'A'])?.trim_start_matches(['\\', '_']);
            let (digits, after) =
                number.split_at(number.bytes().take_while(u8::is_ascii_digit).count());
            let pair = usize::from(digits.parse::<u16>().ok()?.checked_sub(1)?);
            people.push(Self(2 * pair + usize::from(is_actor)));
            if after.is_empty() {
                return Some(people);
            }
            rest = after.strip_prefix('+').unwrap_or(after);
        }
    }
}

impl Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", if self.is_agent() { 'A' } else { 'a' }, self.pair() + 1)
    }
}

/// The name of the move that these people make.
pub(super) fn crossing_name(mut passengers: Vec<Person>) -> String {
    passengers.sort_unstable();
    passengers.iter().map(Person::to_string).collect::<Vec<_>>().join("+")
}

/// A breach of the rule: an actor who is with another's agent, and without their own.
pub(super) struct Breach {
    actor: Person,
    agent: Person,
}

impl Breach {
    /// The first breach of the rule among people who are together, if there is one.
    pub fn among(company: &[Person]) -> Option<Self> {
        let agent = *company.iter().find(|person| person.is_agent())?;
        let actor = *company.iter().find(|person| !company.contains(&person.own_agent()))?;
        Some(Self { actor, agent })
    }
}

impl Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} would be with {} without {}", self.actor, self.agent, self.actor.own_agent())
    }
}
