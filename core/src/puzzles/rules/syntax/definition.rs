//! What a rule file says.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::sync::Arc;

use crate::model::{Error, ParseError};
use crate::text::{LineCol, grouped, offset_in};

pub(crate) const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];
pub(crate) const ANY: char = '?';
const MAX_CELLS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    pub width: usize,
    pub cells: Vec<char>,
}

impl Picture {
    pub fn read(text: &str) -> Result<Self, ParseError> {
        let mut picture = Self { width: 0, cells: Vec::new() };
        for row in text.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty()) {
            let (offset, before) = (offset_in(text, row), picture.cells.len());
            picture.cells.extend(row.chars().filter(|letter| !letter.is_whitespace()).take(MAX_CELLS + 1));
            let width = picture.cells.len() - before;
            if picture.cells.len() > MAX_CELLS {
                return Err(ParseError {
                    offset,
                    error: Error::limit("the picture is too large", format_args!("{} cells", grouped(MAX_CELLS))),
                });
            } else if before > 0 && width != picture.width {
                let message = format_args!(
                    "this row has {width} cells but the first has {}; make all rows equally long",
                    picture.width
                );
                return Err(ParseError::new(offset, message));
            }
            picture.width = width;
        }
        if picture.cells.is_empty() {
            Err(ParseError::new(0, "the picture is empty; give it at least one cell"))
        } else {
            Ok(picture)
        }
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn shape(&self) -> String {
        format!("{} by {}", self.height(), self.width)
    }

    pub fn is_shaped_as(&self, other: &Self) -> bool {
        (self.width, self.cells.len()) == (other.width, other.cells.len())
    }

    /// A quarter turn clockwise.
    fn turned(&self) -> Self {
        let column = |column| (0..self.height()).rev().map(move |row| self.cells[row * self.width + column]);
        Self { width: self.height(), cells: (0..self.width).flat_map(column).collect() }
    }

    pub fn part(&self, (top, left): (usize, usize), height: usize, width: usize) -> Option<Self> {
        let rows: Vec<_> = self
            .cells
            .chunks(self.width)
            .skip(top)
            .take(height)
            .map(|row| row.get(left..)?.get(..width))
            .collect::<Option<_>>()?;
        (rows.len() == height).then(|| Self { width, cells: rows.concat() })
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &symbol) in self.cells.iter().enumerate() {
            if index > 0 && index % self.width == 0 {
                f.write_char('/')?;
            }
            f.write_char(symbol)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    Picture(Picture),
    /// How many there must be of each symbol, or of a class's symbols together.
    Count(Vec<(char, u32)>),
}

impl Goal {
    pub fn misfit(&self, start: &Picture) -> Option<String> {
        match self {
            Self::Picture(goal) if !goal.is_shaped_as(start) => Some(format!(
                "the goal is {} but the start is {}; make them the same size",
                goal.shape(),
                start.shape()
            )),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: String,
    pub from: Picture,
    pub to: Picture,
    /// Quarter turns, as listed.
    pub turns: Vec<usize>,
    pub place: LineCol,
}

/// A rule turned one way.
pub(crate) struct Variant {
    pub rule: usize,
    pub label: Arc<str>,
    pub from: Picture,
    pub to: Picture,
    /// The pattern's cells in the order that the rule was written.
    pub written_order: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: Option<String>,
    pub start: Picture,
    pub goals: Vec<(Goal, Option<LineCol>)>,
    pub classes: BTreeMap<char, Vec<char>>,
    pub rules: Vec<Rule>,
}

impl Definition {
    /// Reads a board, on which `?` and class letters have no place.
    pub fn read_board(&self, text: &str) -> Result<Picture, ParseError> {
        match text.char_indices().find(|(_, letter)| *letter == ANY || self.classes.contains_key(letter)) {
            Some((offset, ANY)) => Err(ParseError::new(
                offset,
                "`?` matches anything, so it cannot stand on the board; use another symbol",
            )),
            Some((offset, letter)) => Err(ParseError::new(
                offset,
                format_args!("`{letter}` is a class letter and also on the board; rename the class"),
            )),
            None => Picture::read(text),
        }
    }

    pub fn variants(&self) -> Vec<Variant> {
        let variant = |index, rule: &Rule, turns| {
            let turned = |picture: &Picture| (0..turns).fold(picture.clone(), |picture, _| picture.turned());
            let numbers = Picture { width: rule.from.width, cells: ('\0'..).take(rule.from.cells.len()).collect() };
            let (numbers, mut written_order) = (turned(&numbers), Vec::from_iter(0..rule.from.cells.len()));
            written_order.sort_by_key(|&cell| numbers.cells[cell]);
            let label = format!("{} {}", rule.name, DIRECTIONS[turns]).into();
            Variant { rule: index, label, from: turned(&rule.from), to: turned(&rule.to), written_order }
        };
        self.rules
            .iter()
            .enumerate()
            .flat_map(|(index, rule)| rule.turns.iter().map(move |&turns| variant(index, rule, turns)))
            .collect()
    }

    pub fn matches(&self, pattern: &Picture, board: &Picture) -> bool {
        let mut bound = BTreeMap::new();
        pattern.cells.iter().zip(&board.cells).all(|(wanted, symbol)| match self.classes.get(wanted) {
            Some(members) => members.contains(symbol) && *bound.entry(wanted).or_insert(symbol) == symbol,
            None => *wanted == ANY || wanted == symbol,
        })
    }

    /// Everything that decides the answer, apart from the start.
    pub fn rules_and_goals(&self) -> String {
        let rules: Vec<_> = self
            .rules
            .iter()
            .map(|rule| (&rule.name, rule.from.to_string(), rule.to.to_string(), &rule.turns))
            .collect();
        format!("{:?}", (rules, &self.classes, self.goals.iter().map(|(goal, _)| goal).collect::<Vec<_>>()))
    }
}
