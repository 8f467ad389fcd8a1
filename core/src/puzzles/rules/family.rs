//! A rule file as the commands see it.

use std::sync::Arc;

use super::engine::{Compiled, Engine};
use super::inference::find_warnings;
use super::scene;
use super::syntax::{DIRECTIONS, Definition, Goal, Picture, read_rule_file};
use crate::draw::{Animation, Scene};
use crate::model::{Error, Halt, Meter, Result, State};
use crate::puzzles::bits::Wide;
use crate::puzzles::ends::{Endpoints, read_endpoint};
use crate::puzzles::family::Family;
use crate::puzzles::shifts::leading_number;
use crate::space::{Space, erase};
use crate::text::{is_mostly, is_near, quoted};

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
        Self::new(read_rule_file(text)?)
    }

    fn new(definition: Definition) -> Result<Self> {
        Ok(Self { start: definition.start.clone(), compiled: Arc::new(Compiled::new(definition)?) })
    }

    fn is_symbol(&self, letter: char) -> bool {
        letter == '/' || self.compiled.layout.domains.alphabet.contains(&letter)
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

    fn space(&self, _: &mut Meter) -> Result<Arc<dyn Space>, Halt> {
        Ok(match self.compiled.layout.bits() {
            ..=64 => erase(Engine::<u64>::new(&self.compiled, &self.start)),
            65..=128 => erase(Engine::<u128>::new(&self.compiled, &self.start)),
            _ => erase(Engine::<Wide>::new(&self.compiled, &self.start)),
        })
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        let known = &self.compiled.definition;
        let start = read_endpoint(ends.start, |text| known.read_board(text))?.unwrap_or_else(|| self.start.clone());
        if ends.goal.is_none() && self.compiled.layout.codes_of(&start).is_some() {
            return Ok(Some(Arc::new(Self { compiled: Arc::clone(&self.compiled), start })));
        }
        let goals = read_endpoint(ends.goal, Picture::read)?
            .map_or_else(|| known.goals.clone(), |goal| vec![(Goal::Picture(goal), None)]);
        if let Some(problem) = goals.iter().find_map(|(goal, _)| goal.misfit(&start)) {
            return Err(Error::input(problem));
        }
        Ok(Some(Arc::new(Self::new(Definition { start, goals, ..known.clone() })?)))
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Family>> {
        let start = start.downcast_ref().filter(|start| self.compiled.layout.codes_of(start).is_some())?;
        Some(Arc::new(Self { compiled: Arc::clone(&self.compiled), start: start.clone() }))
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

    fn resembles_board(&self, text: &str) -> bool {
        let has_own_symbols = is_mostly(text, |letter| self.is_symbol(letter));
        Picture::read(text)
            .is_ok_and(|board| board.is_shaped_as(&self.start) && (board.height() > 1 || has_own_symbols))
    }

    fn is_notation(&self, word: &str) -> bool {
        let names = self.compiled.definition.rules.iter().flat_map(|rule| rule.name.split_whitespace());
        word.parse::<u32>().is_ok()
            || is_mostly(word, |letter| self.is_symbol(letter))
            || names.chain(DIRECTIONS).any(|known| is_near(word, known))
    }

    fn why_illegal(&self, state: &State, name: &str) -> Option<String> {
        let (label, corner) = name.rsplit_once(' ').unwrap_or((name, ""));
        let corner = corner.split_once(',').and_then(|(row, column)| Some((row.parse().ok()?, column.parse().ok()?)));
        let variant = self.compiled.variants.iter().find(|variant| *variant.label == *label);
        let (Some(variant), Some(corner)) = (variant, corner) else {
            return Some("the rule does not apply in that direction".into());
        };
        Some(match state.downcast_ref::<Picture>()?.part(corner, variant.from.height(), variant.from.width) {
            None => "the pattern does not fit on the board there".into(),
            Some(part) if self.compiled.definition.matches(&variant.from, &part) => {
                "it changes nothing, or is the same as an earlier move".into()
            }
            Some(part) => format!(
                "the rule needs {} there, but the board has {}",
                quoted(&variant.from.to_string()),
                quoted(&part.to_string())
            ),
        })
    }

    fn rows(&self, state: &State) -> Vec<String> {
        let rows = |board: &Picture| board.cells.chunks(board.width).map(String::from_iter).collect();
        state.downcast_ref().map_or_else(|| vec![state.to_string()], rows)
    }

    fn board(&self, state: &State) -> String {
        let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
        match &self.rows(state)[..] {
            [row] => row.clone(),
            rows => rows.iter().map(spaced).collect::<Vec<_>>().join("\n"),
        }
    }

    fn scene(&self, animation: &Animation<'_>) -> Result<Scene> {
        Ok(scene::scene(&self.start, animation))
    }

    fn warnings(&self) -> Vec<String> {
        find_warnings(&self.compiled, &self.start)
    }
}
