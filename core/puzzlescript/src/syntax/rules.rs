//! The section RULES. A rule is `prefixes [ cell | cell ] … -> [ cell | cell ] … commands`.
//!
//! ```text
//! late [ Player | Key ] -> [ Player | ] sfx0
//! ```
//!
//! Here `late` is a *prefix* and `sfx0` a *command*. What stands in a pair of brackets is a
//! *pattern*, and `|` parts its cells. A cell holds *terms*, each a name that may follow a
//! *modifier* such as `>` or `no`. The two sides are read apart, and then paired cell by cell.

use super::forks;
use super::lines::{Line, quoted};
use super::names::Names;
use super::rule_body::{SideCell, read_body};
use super::written::{Choice, Modifier, RuleLine, WrittenCell, WrittenRule};
use crate::model::{Movement, Result};

pub(super) fn read(lines: &[Line], names: &Names) -> Result<Vec<RuleLine>> {
    let mut rules = Vec::new();
    for line in lines.iter().filter(|line| line.has_text()) {
        let text = spaced(line.head());
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            ["startloop"] => rules.push(RuleLine::StartLoop(line.number)),
            ["endloop"] => rules.push(RuleLine::EndLoop(line.number)),
            _ => rules.extend(read_rule(line, &words, names)?.map(RuleLine::Rule)),
        }
    }
    Ok(rules)
}

/// The text in lower case, with spaces round its signs.
fn spaced(text: &str) -> String {
    let mut text = text.to_lowercase();
    for sign in ["[", "]", "|", "->"] {
        text = text.replace(sign, &format!(" {sign} "));
    }
    if text.starts_with('+') {
        text.insert(1, ' ');
    }
    text
}

/// `None` for a rule that the official compiler drops with a warning: one with a stray `]`, or
/// whose sides have different numbers of patterns.
fn read_rule(line: &Line, words: &[&str], names: &Names) -> Result<Option<WrittenRule>> {
    let body_start = words.iter().position(|&word| word == "[").unwrap_or(words.len());
    let (prefixes, body) = words.split_at(body_start);
    let mut rule = WrittenRule { line: line.number, ..WrittenRule::default() };
    read_prefixes(line, prefixes, &mut rule)?;
    if !body.contains(&"->") {
        return Err(line.error("a rule needs a pattern and an arrow, `->`, before any comment"));
    }

    let Some(sides) = read_body(line, body, names, rule.is_late)? else { return Ok(None) };
    rule.commands = sides.commands;
    rule.has_replacement = !sides.right.is_empty();
    let has_only_commands = !rule.has_replacement && !rule.commands.is_empty();
    if sides.left.len() != sides.right.len() && !has_only_commands {
        return Ok(None);
    }
    if sides.left.is_empty() {
        return Err(line.error("a rule needs a pattern before its arrow"));
    }
    for (index, before) in sides.left.into_iter().enumerate() {
        rule.patterns.push(pair_cells(line, before, sides.right.get(index))?);
    }
    Ok(Some(rule))
}

fn read_prefixes(line: &Line, words: &[&str], rule: &mut WrittenRule) -> Result<()> {
    for (index, &word) in words.iter().enumerate() {
        match (word, Modifier::of(word)) {
            ("+", _) if index == 0 => rule.joins_group = true,
            ("late", _) => rule.is_late = true,
            ("rigid", _) => rule.is_rigid = true,
            ("random", _) => rule.is_random = true,
            (_, Some(Modifier::Fixed(direction))) if Movement::DIRECTIONS.contains(&direction) => {
                rule.directions.push(direction);
            }
            ("horizontal" | "vertical" | "orthogonal", Some(Modifier::Choice(choice))) => {
                rule.directions.extend(choice.movements(Movement::Up));
            }
            _ => {
                let message = format!("a rule cannot begin with {}", quoted(word));
                return Err(forks::or_else(line, word, message));
            }
        }
    }
    if rule.is_late && rule.is_rigid {
        return Err(line.error("a late rule cannot be rigid, since nothing moves after it"));
    }
    if rule.directions.is_empty() {
        rule.directions.extend(Choice::Orthogonal.movements(Movement::Up));
    }
    Ok(())
}

/// Joins a pattern with its replacement, if it has one.
fn pair_cells(
    line: &Line,
    before: Vec<SideCell>,
    after: Option<&Vec<SideCell>>,
) -> Result<Vec<WrittenCell>> {
    if after.is_some_and(|after| after.len() != before.len()) {
        return Err(line.error("a pattern and its replacement must have equally many cells"));
    }
    if before[0].is_ellipsis || before[before.len() - 1].is_ellipsis {
        return Err(line.error("a pattern cannot begin or end with an ellipsis"));
    }
    if before.iter().filter(|cell| cell.is_ellipsis).count() > 2 {
        return Err(line.error("a pattern can have at most two ellipses"));
    }

    let mut cells = Vec::new();
    for (index, before) in before.into_iter().enumerate() {
        let after = after.map(|after| &after[index]);
        if after.is_some_and(|after| after.is_ellipsis != before.is_ellipsis) {
            return Err(line.error("an ellipsis must be in the same place on both sides"));
        }
        cells.push(WrittenCell {
            before: before.terms,
            after: after.map(|after| after.terms.clone()).unwrap_or_default(),
            is_ellipsis: before.is_ellipsis,
        });
    }
    Ok(cells)
}
