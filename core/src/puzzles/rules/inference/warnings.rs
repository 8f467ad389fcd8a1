//! Rules and goals that can never match, with the likely typo.

use std::collections::HashMap;

use crate::puzzles::rules::engine::Compiled;
use crate::puzzles::rules::ground::{Domains, Placement, Term};
use crate::puzzles::rules::syntax::{ANY, Goal, Picture, Rule};
use crate::text::{printable, quoted};

fn stranger<'a>(letters: impl IntoIterator<Item = &'a char>, domains: &Domains) -> Option<String> {
    let letter = letters.into_iter().find(|&&letter| letter != ANY && domains.symbols(letter) == 0)?;
    let known: String = domains.alphabet.iter().collect();
    Some(format!("`{letter}` is not on the board and no move writes it; the symbols are {}", quoted(&known)))
}

fn idle_rule(rule: &Rule, compiled: &Compiled) -> String {
    let why = if rule.from.cells.iter().zip(&rule.to.cells).all(|(from, to)| from == to || *to == ANY) {
        "`to` is the same as `from`".into()
    } else {
        stranger(&rule.from.cells, &compiled.layout.domains)
            .unwrap_or_else(|| "its `from` fits nowhere on any board; check its symbols and directions".into())
    };
    format!("{}: the move {} can never be made: {why}", rule.place, quoted(&rule.name))
}

/// Whether no move changes how many there are of this symbol.
fn is_conserved(letter: char, compiled: &Compiled) -> bool {
    let symbol = compiled.layout.domains.symbols(letter);
    let balances = |placement: &Placement| {
        let count = |term: Term| {
            placement.writes().map(|rule| i32::from(rule.after == term) - i32::from(rule.before == term)).sum::<i32>()
        };
        placement
            .writes()
            .flat_map(|rule| [rule.before, rule.after])
            .all(|term| placement.symbols(term) & symbol == 0 || count(term) == 0)
    };
    compiled.placements.iter().all(balances)
}

fn hopeless_goal(goal: &Goal, compiled: &Compiled, start: &Picture) -> Option<String> {
    let domains = &compiled.layout.domains;
    let count = |picture: &Picture, letter| picture.cells.iter().filter(|&&symbol| symbol == letter).count();
    let miscounted = |letter: char, wanted: usize, is_exact: bool| {
        let held = count(start, letter);
        let is_off = (wanted > held || (is_exact && wanted < held))
            && domains.alphabet.contains(&letter)
            && is_conserved(letter, compiled);
        is_off.then(|| format!("it needs {wanted} of `{letter}`, but the start has {held} and no move changes that"))
    };
    match goal {
        Goal::Count(counts) => {
            stranger(counts.iter().filter(|(_, count)| *count > 0).map(|(letter, _)| letter), domains)
                .or_else(|| counts.iter().find_map(|&(letter, wanted)| miscounted(letter, wanted as usize, true)))
        }
        Goal::Picture(picture) => stranger(&picture.cells, domains)
            .or_else(|| {
                let cell = picture
                    .cells
                    .iter()
                    .zip(&domains.cells)
                    .position(|(&letter, held)| domains.symbols(letter) & held == 0)?;
                Some(format!(
                    "no move can put `{}` at {},{}",
                    picture.cells[cell],
                    cell / domains.width,
                    cell % domains.width
                ))
            })
            .or_else(|| domains.alphabet.iter().find_map(|&letter| miscounted(letter, count(picture, letter), false))),
    }
}

/// The first rule whose moves can be written just as an earlier one's, on one board.
fn namesake(compiled: &Compiled) -> Option<String> {
    let mut written = HashMap::<_, &Placement>::new();
    let (variant, _) =
        compiled.sites.iter().zip(&compiled.placements).find_map(|(site @ (variant, corner), placement)| {
            let earlier = written.insert((&compiled.variants[*variant as usize].label, corner), placement)?;
            earlier.may_match_with(placement).then_some(site)
        })?;
    let rule = &compiled.definition.rules[compiled.variants[*variant as usize].rule];
    Some(format!(
        "{}: two moves named {} can apply at one place, and would be written alike; rename one",
        rule.place,
        quoted(&rule.name)
    ))
}

pub(crate) fn find_warnings(compiled: &Compiled, start: &Picture) -> Vec<String> {
    const MOST_GOALS_CHECKED: usize = 64;
    let definition = &compiled.definition;
    let mut is_used = vec![false; definition.rules.len()];
    compiled.sites.iter().for_each(|&(variant, _)| is_used[compiled.variants[variant as usize].rule] = true);
    let rules =
        definition.rules.iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(rule, _)| idle_rule(rule, compiled));
    let goals = definition.goals.iter().take(MOST_GOALS_CHECKED).filter_map(|(goal, place)| {
        let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
        Some(format!("{place}the goal can never be met: {}", hopeless_goal(goal, compiled, start)?))
    });
    rules.chain(goals).chain(namesake(compiled)).map(|warning| printable(&warning).into_owned()).collect()
}
