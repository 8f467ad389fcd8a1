//! What a rule file says, apart from its start and goal.
//!
//! A *symbol* is what a cell of a board holds. A *letter* is what a rule or a goal has in its
//! pictures: a symbol, `?`, a *class* that matches any of several symbols, or a *cycle* that turns
//! each of its symbols into the next. Under the pieces lies the *floor*, whose *marks* never
//! change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mice_search::model::ParseError;
use mice_search::text::LineCol;

use super::dialect::Dialect;
use super::look::Look;
use super::picture::{ANY, EMPTY, Picture};
use super::rewrite::Rewrite;
use super::rule::{Forced, Motion, Repeat, Rule};
use super::surface::{Edge, Walls};

/// The most cells on a board.
pub const MAX_CELLS: usize = 10_000;

/// A picture of `never`.
#[derive(Clone, Debug)]
pub struct Forbidden {
    pub picture: Picture,
    pub place: LineCol,
}

/// The symbol for a piece on a marked square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorSymbol {
    pub symbol: char,
    pub piece: char,
    pub mark: char,
}

/// How a move is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelStyle {
    /// By the top left corner of its pattern: `jump right 0,2`. Only plain rules can be.
    Corner,
    /// As a person would say it: `slide A down 2`.
    Spoken,
}

/// Everything in a rule file but its start and its goals.
#[derive(Clone, Debug)]
pub struct RuleSet {
    pub label_style: LabelStyle,
    /// The most cells in one picture.
    pub max_cells: usize,
    pub name: Option<String>,
    /// The rules in words, on one line.
    pub about: Option<String>,
    pub looks: BTreeMap<char, Look>,
    pub classes: BTreeMap<char, Vec<char>>,
    /// Letters that turn each of their symbols into the next one round.
    pub cycles: BTreeMap<char, Vec<char>>,
    pub floor: Vec<FloorSymbol>,
    pub edge: Edge,
    pub walls: Option<Walls>,
    pub moves: Vec<Rule>,
    pub after: Vec<Forced>,
    pub never: Vec<Forbidden>,
    pub dialect: Option<Arc<dyn Dialect>>,
}

impl RuleSet {
    /// It has no rules yet.
    pub(super) fn new(label_style: LabelStyle, max_cells: usize) -> Self {
        Self {
            label_style,
            max_cells,
            name: None,
            about: None,
            looks: BTreeMap::new(),
            classes: BTreeMap::new(),
            cycles: BTreeMap::new(),
            floor: Vec::new(),
            edge: Edge::Closed,
            walls: None,
            moves: Vec::new(),
            after: Vec::new(),
            never: Vec::new(),
            dialect: None,
        }
    }

    /// Whether solutions are compared by cost.
    pub fn is_weighted(&self) -> bool {
        self.dialect.as_ref().is_some_and(|dialect| dialect.counts_costs())
            || self.moves.iter().any(|rule| rule.cost != 1)
    }

    /// Whether every move is one match of one rewrite, and nothing follows it.
    pub fn is_plain(&self) -> bool {
        let is_plain = |rule: &Rule| {
            rule.rewrite().is_some() && rule.repeat == Repeat::Once && rule.after.is_empty()
        };
        self.after.is_empty() && self.moves.iter().all(is_plain)
    }

    /// Whether a letter of a pattern or a goal matches this symbol or mark.
    pub fn allows(&self, letter: char, symbol: char) -> bool {
        match self.classes.get(&letter) {
            Some(members) => members.contains(&symbol),
            None => letter == ANY || letter == symbol,
        }
    }

    /// Whether a letter of `to` can leave this symbol in its cell.
    pub fn may_write(&self, letter: char, symbol: char) -> bool {
        match self.cycles.get(&letter) {
            Some(members) => members.contains(&symbol),
            None => self.allows(letter, symbol),
        }
    }

    /// The symbols that a letter of `to` stands for.
    fn symbols_of<'a>(&'a self, letter: &'a char) -> &'a [char] {
        let members = self.classes.get(letter).or_else(|| self.cycles.get(letter));
        members.map_or(std::slice::from_ref(letter), Vec::as_slice)
    }

    /// The symbols that a move may put where they were not before.
    pub(crate) fn written_symbols(&self) -> BTreeSet<char> {
        let mut letters = BTreeSet::new();
        for rewrite in self.rewrites() {
            let changes = rewrite.changes().filter(|change| change.is_real());
            letters.extend(changes.map(|change| change.after));
        }
        for rule in &self.moves {
            if let Motion::Piece { letter, .. } = rule.motion {
                letters.extend([letter, EMPTY]);
            }
        }
        letters.iter().flat_map(|letter| self.symbols_of(letter)).copied().collect()
    }

    /// Whether a pattern, a cycle, the edge or `never` has this very letter.
    pub(crate) fn mentions(&self, letter: char) -> bool {
        self.rewrites().any(|rewrite| rewrite.mentions(letter))
            || self.is_in_cycle(letter)
            || self.edge.piece() == Some(letter)
            || self.never.iter().any(|forbidden| forbidden.picture.cells.contains(&letter))
    }

    pub fn is_in_cycle(&self, symbol: char) -> bool {
        self.cycles.values().any(|members| members.contains(&symbol))
    }

    /// An error if a letter that is used as a symbol is a class or a cycle. `somewhere` says where
    /// it is used, such as "on the board".
    pub(super) fn why_no_symbol(&self, letter: char, somewhere: &str) -> Option<String> {
        let kind = if self.classes.contains_key(&letter) {
            "class"
        } else if self.cycles.contains_key(&letter) {
            "cycle"
        } else {
            return None;
        };
        Some(format!("`{letter}` is a {kind} letter and also {somewhere}; rename the {kind}"))
    }

    /// Fails at a cycle letter, for a text whose letters are to be matched.
    pub(super) fn refuse_cycles(&self, text: &str) -> Result<(), ParseError> {
        match text.char_indices().find(|(_, letter)| self.cycles.contains_key(letter)) {
            Some((offset, letter)) => {
                let problem = format!(
                    "`{letter}` is a cycle, which only `to` can have; \
                     to match its symbols, make a class of them"
                );
                Err(ParseError::new(offset, problem))
            }
            None => Ok(()),
        }
    }

    /// The piece and the mark that a symbol of a board stands for.
    pub(crate) fn split_symbol(&self, symbol: char) -> (char, char) {
        let pair = self.floor.iter().find(|pair| pair.symbol == symbol);
        pair.map_or((symbol, EMPTY), |pair| (pair.piece, pair.mark))
    }

    /// Whether some `piece` move makes a rigid piece of this symbol.
    pub fn is_rigid(&self, symbol: char) -> bool {
        self.moves.iter().any(|rule| match rule.motion {
            Motion::Piece { letter, .. } => self.allows(letter, symbol),
            Motion::Pattern(..) | Motion::Still => false,
        })
    }

    /// The forced rules of the moves, and then of the file.
    pub fn forced(&self) -> impl Iterator<Item = &Forced> {
        self.moves.iter().flat_map(|rule| &rule.after).chain(&self.after)
    }

    /// The rewrites of all moves and forced rules.
    pub fn rewrites(&self) -> impl Iterator<Item = &Rewrite> {
        self.moves
            .iter()
            .filter_map(Rule::rewrite)
            .chain(self.forced().map(|forced| &forced.rewrite))
    }

    /// Everything that decides an answer, as text that is equal for equal rules.
    pub fn summary(&self) -> String {
        let Self { label_style, classes, cycles, floor, edge, walls, dialect, .. } = self;
        let mut summary = format!("{label_style:?} {classes:?} {floor:?} {dialect:?}");
        let never: Vec<_> = self.never.iter().map(|forbidden| &forbidden.picture).collect();
        summary += &format!(" {cycles:?} {edge:?} {walls:?} {never:?}");
        for Rule { name, motion, turns, cost, repeat, after, place: _ } in &self.moves {
            summary += &format!(" {name:?} {motion:?} {turns:?} {cost} {repeat:?} ");
            summary += &forced_summary(after);
        }
        summary + &forced_summary(&self.after)
    }
}

fn forced_summary(list: &[Forced]) -> String {
    let parts: Vec<_> = list.iter().map(|forced| (&forced.rewrite, &forced.turns)).collect();
    format!("{parts:?}")
}
