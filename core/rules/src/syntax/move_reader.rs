//! Reads the moves and the forced rules of a rule file.

use std::ops::Range;

use mice_search::model::{Error, ParseError, Result};
use mice_search::text::{grouped, unknown};

use super::format::KnownKeys;
use super::letters::read_matched_letter;
use super::picture::{DIRECTIONS, EMPTY};
use super::rewrite::PartCell;
use super::rewrite_reader::RewriteReader;
use super::rule::{Forced, Motion, Repeat, Rule};
use super::rule_set::RuleSet;
use super::source::{Entries, Source, Value, integer};

const MAX_COST: u32 = 1_000_000_000;
const ALL_TURNS: Range<usize> = 0..DIRECTIONS.len();
const MOVE_KEYS: KnownKeys = KnownKeys {
    always: &["name", "from", "to", "directions"],
    from_format_2: &["on", "cost", "piece", "repeat", "while", "after"],
    from_format_3: &["unless"],
};
const FORCED_KEYS: KnownKeys = KnownKeys {
    always: &["from", "to", "directions", "on"],
    from_format_2: &[],
    from_format_3: &["unless"],
};
/// The keys that only a move with a pattern has.
const PATTERN_KEYS: [&str; 5] = ["from", "to", "on", "while", "unless"];

pub(super) struct MoveReader<'a, 'b> {
    pub source: &'b Source<'a>,
    /// The rules so far. Their classes are known.
    pub rules: &'b RuleSet,
}

impl<'a> MoveReader<'a, '_> {
    pub fn rule(&self, value: &Value<'a>) -> Result<Rule> {
        let table = self.source.table(value, r#"{ name = "step", from = ">_", to = "_>" }"#)?;
        let place = self.source.place(value);
        let entries = self.source.entries(table, place, MOVE_KEYS)?;

        let name = self.source.string(entries.required("name")?, read_name)?;
        let motion = self.motion(&entries)?;
        let turns = match motion {
            Motion::Piece { along: true, .. } => ALL_TURNS.collect(),
            _ => self.turns(&entries)?,
        };
        let cost = self.cost(&entries)?;
        let repeat = self.repeat(&entries, &motion)?;
        let after = self.forced_rules(&entries)?;
        Ok(Rule { name, motion, turns, cost, repeat, after, place })
    }

    /// The rules under the key `after`, of a move or of the file.
    pub fn forced_rules(&self, entries: &Entries<'a, '_>) -> Result<Vec<Forced>> {
        let Some(list) = entries.get("after") else { return Ok(Vec::new()) };
        self.source.list(list)?.iter().map(|value| self.forced_rule(value)).collect()
    }

    fn forced_rule(&self, value: &Value<'a>) -> Result<Forced> {
        let table = self.source.table(value, r#"{ from = "o/_", to = "_/o" }"#)?;
        let place = self.source.place(value);
        let entries = self.source.entries(table, place, FORCED_KEYS)?;
        let reader = RewriteReader { source: self.source, rules: self.rules, entries: &entries };
        Ok(Forced { rewrite: reader.rewrite()?, turns: self.turns(&entries)?, place })
    }

    fn motion(&self, entries: &Entries<'a, '_>) -> Result<Motion> {
        if let Some(piece) = entries.get("piece") {
            return self.piece_motion(piece, entries);
        }
        let has_pattern = PATTERN_KEYS.iter().any(|key| entries.get(key).is_some());
        if !has_pattern && entries.get("after").is_some() {
            return Ok(Motion::Still);
        }
        let reader = RewriteReader { source: self.source, rules: self.rules, entries };
        let rewrite = reader.rewrite()?;
        let later_marks = reader.later_marks(&rewrite)?;
        Ok(Motion::Pattern(rewrite, later_marks))
    }

    fn piece_motion(&self, piece: &Value<'a>, entries: &Entries<'a, '_>) -> Result<Motion> {
        for key in PATTERN_KEYS {
            if let Some(value) = entries.get(key) {
                let problem = format!("a `piece` move has no `{key}`; remove one of the two");
                return Err(self.source.error(value, problem));
            }
        }
        let letter = self.source.string(piece, |text| read_matched_letter(text, self.rules))?;
        if self.rules.allows(letter, EMPTY) {
            let problem = "`_` is an empty cell, so it cannot be a piece; use another symbol";
            return Err(self.source.error(piece, problem));
        }

        let mut along = false;
        if let Some(directions) = entries.get("directions")
            && let [only] = self.source.list(directions)?
        {
            along = only.get_ref().as_str().is_some_and(|word| word.eq_ignore_ascii_case("along"));
        }
        Ok(Motion::Piece { letter, along })
    }

    /// The directions as quarter turns, in the order of their first mention. The default is right
    /// alone, which leaves the rule as it is written.
    fn turns(&self, entries: &Entries<'a, '_>) -> Result<Vec<usize>> {
        let Some(value) = entries.get("directions") else { return Ok(vec![0]) };
        let mut turns = Vec::new();
        for word in self.source.list(value)? {
            for turn in self.source.string(word, read_direction)? {
                if !turns.contains(&turn) {
                    turns.push(turn);
                }
            }
        }
        if turns.is_empty() {
            let problem = "no direction is listed; give one, or leave `directions` out";
            return Err(self.source.error(value, problem));
        }
        Ok(turns)
    }

    fn cost(&self, entries: &Entries<'a, '_>) -> Result<u32> {
        let Some(value) = entries.get("cost") else { return Ok(1) };
        match integer(value) {
            Some(cost) if cost > MAX_COST.into() => {
                let error = Error::limit("the cost is too large", grouped(MAX_COST));
                Err(error.within(self.source.place(value)))
            }
            Some(cost @ 0..) => Ok(cost as u32),
            _ => Err(self.source.error(value, "a cost must be a whole number from 0 up")),
        }
    }

    fn repeat(&self, entries: &Entries<'a, '_>, motion: &Motion) -> Result<Repeat> {
        let Some(value) = entries.get("repeat") else {
            if let Some(marks) = entries.get("while") {
                let problem = "`while` applies after the first step; add `repeat`, or write `on`";
                return Err(self.source.error(marks, problem));
            }
            return Ok(Repeat::Once);
        };
        let repeat = self.source.string(value, read_repeat)?;
        let has_forced_rules = entries.get("after").is_some();
        match why_not_repeatable(motion, repeat, has_forced_rules) {
            Some(problem) => Err(self.source.error(value, problem)),
            None => Ok(repeat),
        }
    }
}

/// A repeated move follows one piece, its *mover*, from step to step.
fn why_not_repeatable(
    motion: &Motion,
    repeat: Repeat,
    has_forced_rules: bool,
) -> Option<&'static str> {
    match motion {
        Motion::Still => Some(
            "a move without `from` or `piece` has no mover, so it cannot repeat; remove `repeat`",
        ),
        Motion::Pattern(rewrite, _) if rewrite.has_several_places() => {
            Some("a rule in several places has no one mover, so it cannot repeat; remove `repeat`")
        }
        Motion::Pattern(rewrite, _) if rewrite.landing(PartCell::default()).is_none() => Some(
            "steps follow the first cell of `from`, which is not in `to`, so this move cannot \
             repeat; begin `from` with the mover",
        ),
        _ if repeat == Repeat::Path && has_forced_rules => Some(
            "a move's own `after` is turned with it, but a path has no one direction; \
             use the file's `after`",
        ),
        _ => None,
    }
}

fn read_name(name: &str) -> Result<String, ParseError> {
    if name.trim().is_empty() {
        return Err(ParseError::new(0, "the name is empty; give the move one"));
    }
    Ok(name.to_owned())
}

/// The quarter turns that a word stands for.
fn read_direction(word: &str) -> Result<Range<usize>, ParseError> {
    let lower_case = word.to_ascii_lowercase();
    if let Some(turn) = DIRECTIONS.iter().position(|&known| known == lower_case) {
        return Ok(turn..turn + 1);
    }
    let problem = match lower_case.as_str() {
        "all" => return Ok(ALL_TURNS),
        "along" => "`along` is for a `piece` move in format 2, and stands alone".to_owned(),
        _ => unknown("direction", word, &["right", "down", "left", "up", "all"]),
    };
    Err(ParseError::new(0, problem))
}

fn read_repeat(word: &str) -> Result<Repeat, ParseError> {
    match word.to_lowercase().as_str() {
        "any" => Ok(Repeat::Any),
        "end" => Ok(Repeat::End),
        "path" => Ok(Repeat::Path),
        _ => Err(ParseError::new(0, unknown("repeat", word, &["any", "end", "path"]))),
    }
}
