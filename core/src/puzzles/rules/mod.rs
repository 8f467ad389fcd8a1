//! Rule files: a puzzle as patterns that apply anywhere on a board.
//!
//! `file` reads the text, `domains` finds what each cell can ever hold, `placement` lays every rule on
//! every place, `matcher` turns those into tables, and `engine` runs them on packed boards.

mod advance;
mod compiled;
mod definition;
mod domains;
mod engine;
mod examples;
mod file;
mod matcher;
mod packing;
mod placement;
pub(crate) mod scene;
mod warnings;

use std::sync::Arc;

pub(crate) use examples::EXAMPLES;
pub(crate) use file::looks_like_rules;

use self::compiled::Compiled;
use self::definition::{DIRECTIONS, Definition, Goal, Picture};
use self::engine::Engine;
use crate::model::{Error, Result};
use crate::puzzles::bits::Wide;
use crate::puzzles::shifts::leading_number;
use crate::puzzles::{Endpoints, Family, Setup, read_endpoint};
use crate::space::{Space, erase};
use crate::text::quoted;

#[derive(Clone)]
pub(crate) struct Rules {
    /// Compiled for some start whose domains cover this one's.
    compiled: Arc<Compiled>,
    start: Picture,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
            && self.compiled.definition.rules_and_goals() == other.compiled.definition.rules_and_goals()
    }
}

impl Rules {
    pub fn read(text: &str) -> Result<Self> {
        Self::new(file::read(text)?)
    }

    fn new(definition: Definition) -> Result<Self> {
        Ok(Self { start: definition.start.clone(), compiled: Arc::new(Compiled::new(definition)?) })
    }

    pub fn warnings(&self) -> Vec<String> {
        warnings::find(&self.compiled, &self.start)
    }

    /// Whether `text` is written only in the symbols that a board can hold.
    pub fn has_symbols_of(&self, text: &str) -> bool {
        text.chars().all(|letter| letter.is_whitespace() || self.compiled.layout.domains.alphabet.contains(&letter))
    }

    /// The move at the front of `text`, and what follows it.
    fn leading_move<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        let strip = |text: &'a str, phrase: &str| {
            phrase.split_whitespace().try_fold(text, |rest, word| {
                let (front, rest) = rest.trim_start_matches([' ', '\t', ',', ';']).split_at_checked(word.len())?;
                (front.to_lowercase() == word.to_lowercase()).then_some(rest)
            })
        };
        let rules = self.compiled.definition.rules.iter();
        let readings =
            rules.flat_map(|rule| DIRECTIONS.map(|direction| (rule, direction))).filter_map(|(rule, direction)| {
                let (row, rest) = leading_number(
                    strip(strip(text, &rule.name)?, direction)?.trim_start_matches([' ', '\t', ',', ';', '(']),
                )?;
                let (column, rest) = leading_number(rest.trim_start_matches([' ', '\t', ',', ';']))?;
                Some((format!("{} {direction} {row},{column}", rule.name), rest))
            });
        // Of names that differ only in case, the one as written wins.
        readings.min_by_key(|(name, _)| !text.starts_with(name))
    }
}

impl Family for Rules {
    fn title(&self) -> String {
        let name = self.compiled.definition.name.as_deref().unwrap_or("Rules");
        format!("{name}: {} by {} cells", self.start.height(), self.start.width)
    }

    fn space(&self) -> Arc<dyn Space> {
        match self.compiled.layout.bits() {
            ..=64 => erase(Engine::<u64>::new(self)),
            65..=128 => erase(Engine::<u128>::new(self)),
            _ => erase(Engine::<Wide>::new(self)),
        }
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Setup> {
        let known = &self.compiled.definition;
        let start = read_endpoint(ends.start, |text| known.read_board(text))?.unwrap_or_else(|| self.start.clone());
        if ends.goal.is_none() && self.compiled.layout.codes_of(&start).is_some() {
            return Ok(Setup::Rules(Self { compiled: Arc::clone(&self.compiled), start }));
        }
        let goals = read_endpoint(ends.goal, Picture::read)?
            .map_or_else(|| known.goals.clone(), |goal| vec![(Goal::Picture(goal), None)]);
        if let Some(problem) = goals.iter().find_map(|(goal, _)| goal.misfit(&start)) {
            return Err(Error::input(problem));
        }
        Self::new(Definition { start, goals, ..known.clone() }).map(Setup::Rules)
    }

    fn goal_key(&self) -> Option<Arc<str>> {
        Some(self.compiled.key())
    }

    fn read_moves(&self, text: &str) -> Option<Vec<String>> {
        let separates = |letter: char| letter.is_whitespace() || ",;.[])'\"|".contains(letter);
        let (mut rest, mut moves) = (text.trim(), Vec::new());
        while !rest.trim_start_matches(separates).is_empty() {
            let (name, after) =
                self.leading_move(rest).or_else(|| self.leading_move(rest.trim_start_matches(separates)))?;
            moves.push(name);
            rest = after;
        }
        Some(moves).filter(|moves| !moves.is_empty())
    }

    fn why_illegal(&self, state: &str, name: &str) -> String {
        let (label, corner) = name.rsplit_once(' ').unwrap_or((name, ""));
        let corner = corner.split_once(',').and_then(|(row, column)| Some((row.parse().ok()?, column.parse().ok()?)));
        let variant = self.compiled.variants.iter().find(|variant| *variant.label == *label);
        let (Some(variant), Some(corner), Ok(board)) = (variant, corner, Picture::read(state)) else {
            return "the rule does not apply in that direction".into();
        };
        match board.part(corner, variant.from.height(), variant.from.width) {
            None => "the pattern does not fit on the board there".into(),
            Some(part) if self.compiled.definition.matches(&variant.from, &part) => {
                "it changes nothing, or is the same as an earlier move".into()
            }
            Some(part) => format!(
                "the rule needs {} there, but the board has {}",
                quoted(&variant.from.to_string()),
                quoted(&part.to_string())
            ),
        }
    }
}
