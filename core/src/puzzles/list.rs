//! The puzzles that are known by name.

use serde::Serialize;

use super::Setup;
use super::coins::Coins;
use super::mice::Mice;
use super::rules::{EXAMPLES, Rules};
use crate::model::{Error, Result};
use crate::text::shortened;

/// A puzzle that is known by name.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// What to call it.
    pub name: &'static str,
    /// What it is.
    pub description: &'static str,
    /// The length of its shortest solution, without arguments.
    pub shortest: u64,
    /// An example with arguments, if it takes any.
    pub example: Option<&'static str>,
    /// Its rule file, if it is one.
    pub rules: Option<&'static str>,
}

/// Every puzzle that is known by name.
pub fn catalogue() -> Vec<Listed> {
    let family = |name, description, shortest, example| Listed {
        name,
        description,
        shortest,
        example: Some(example),
        rules: None,
    };
    let mut listed = vec![
        family("mice", "Leaning mice swap sides", 15, "mice:4,5,gaps=2,jump=2,over=other"),
        family("coins", "Duane Bailey's coins reverse their order", 22, "coins:7"),
        family("hanoi", "The Tower of Hanoi", 7, "hanoi:6,pegs=4,moves=adjacent"),
    ];
    listed.extend(EXAMPLES.iter().map(|&(name, description, shortest, rules)| Listed {
        name,
        description,
        shortest,
        example: None,
        rules: Some(rules),
    }));
    listed
}

/// `None` if the text does not begin with a known name.
pub(crate) fn by_name(text: &str) -> Option<Result<Setup>> {
    let (name, arguments) = text.split_once(':').unwrap_or((text, ""));
    let setup = match name.trim().to_lowercase().as_str() {
        "mice" => Mice::from_arguments(arguments).map(Setup::Mice),
        "coins" => Coins::in_a_row(arguments).map(Setup::Coins),
        "hanoi" => Coins::hanoi(arguments).map(Setup::Coins),
        name => match EXAMPLES.iter().find(|example| example.0 == name)? {
            (.., rules) if arguments.trim().is_empty() => Rules::read(rules).map(Setup::Rules),
            _ => Err(Error::input("this puzzle takes no arguments")),
        },
    };
    Some(setup.map_err(|error| error.within(shortened(text, 60))))
}
