//! Warns of rules and goals that can never match, with the likely typo, and of moves that would be
//! written alike.

use std::collections::{HashMap, HashSet};

use mice_search::text::{LineCol, printable, quoted};
use mice_task::{Action, Stage};
use smallvec::SmallVec;

use super::refutation::{unknown_letter, why_never_met};
use crate::compiled::Compiled;
use crate::lowering::Grounding;
use crate::syntax::{Board, Goal, LabelStyle, Motion, Picture, Rewrite, Rule, Square};

const MAX_GOALS_CHECKED: usize = 64;
/// Bounds the time for a file with thousands of moves of one name.
const MAX_PAIRS_COMPARED: usize = 4_000_000;

pub(crate) fn find_warnings(compiled: &Compiled, start: &Board) -> Vec<String> {
    let mut warnings = idle_rules(compiled);
    for (goal, place) in compiled.grounding.definition.goals.iter().take(MAX_GOALS_CHECKED) {
        if let Some(problem) = goal_problem(compiled, goal, start) {
            warnings.push(match place {
                Some(place) => format!("{place}: {problem}"),
                None => problem,
            });
        }
    }
    for forbidden in &compiled.grounding.rules().never {
        if let Some(problem) = idle_picture(&forbidden.picture, &compiled.grounding) {
            warnings.push(format!("{}: {problem}", forbidden.place));
        }
    }
    if let Some(Rule { name, place, .. }) = first_ambiguous_rule(compiled) {
        warnings.push(format!(
            "{place}: two moves named {} can apply at one spot, and would be written alike; \
             rename one",
            quoted(name)
        ));
    }
    warnings.iter().map(|warning| printable(warning).into_owned()).collect()
}

/// A warning for each move and forced rule that never applies.
fn idle_rules(compiled: &Compiled) -> Vec<String> {
    let grounding = &compiled.grounding;
    // A rule is known by its place in the file.
    let operators = 0..compiled.task().operators.len();
    let used: HashSet<LineCol> = operators.map(|index| grounding.pattern_of(index).place).collect();

    let mut warnings = Vec::new();
    for Rule { name, motion, place, .. } in &grounding.rules().moves {
        let why = match motion {
            Motion::Pattern(rewrite, _) if !used.contains(place) => {
                Some(why_idle(rewrite, grounding))
            }
            Motion::Piece { letter, .. } => unknown_letter([*letter], grounding),
            Motion::Pattern(..) | Motion::Still => None,
        };
        if let Some(why) = why {
            warnings.push(format!("{place}: the move {} can never be made: {why}", quoted(name)));
        }
    }
    for forced in grounding.rules().forced() {
        if !used.contains(&forced.place) {
            let why = why_idle(&forced.rewrite, grounding);
            warnings.push(format!("{}: this forced rule never applies: {why}", forced.place));
        }
    }
    warnings
}

fn why_idle(rewrite: &Rewrite, grounding: &Grounding) -> String {
    if rewrite.changes().all(|change| !change.is_real()) {
        return "`to` is the same as `from`".into();
    }
    if let Some(unknown) = unknown_letter(rewrite.changes().map(|change| change.before), grounding)
    {
        return unknown;
    }
    if let Some(absent) = absent_letter(rewrite, grounding) {
        return absent;
    }
    let mut suspects = String::from("symbols");
    if rewrite.parts[0].on.is_some() {
        suspects += ", marks";
    }
    if rewrite.parts[0].unless.is_some() {
        suspects += ", `unless`";
    }
    format!("its `from` fits nowhere on any board; check its {suspects} and directions")
}

/// What is wrong with a letter of `from` that only idle rules write, as when a class is forgotten.
fn absent_letter(rewrite: &Rewrite, grounding: &Grounding) -> Option<String> {
    let can_occur = |letter: char| {
        let values = grounding.alphabet.values(letter);
        let is_beyond = !(values & grounding.alphabet.beyond).is_empty();
        is_beyond || grounding.domains.iter().any(|&domain| !(values & domain).is_empty())
    };
    let letter =
        rewrite.changes().map(|change| change.before).find(|&letter| !can_occur(letter))?;
    let symbols = grounding.alphabet.symbols.iter().filter(|&&symbol| can_occur(symbol));
    let known = quoted(&String::from_iter(symbols));
    Some(format!(
        "`{letter}` is not on the board, and no move can put it there; the symbols are {known}"
    ))
}

/// What is wrong with a picture that need not match, if it has a letter that nothing can.
fn idle_picture(picture: &Picture, grounding: &Grounding) -> Option<String> {
    let unknown = unknown_letter(picture.cells.iter().copied(), grounding)?;
    Some(format!("{} can never match: {unknown}", quoted(&picture.to_string())))
}

fn goal_problem(compiled: &Compiled, goal: &Goal, start: &Board) -> Option<String> {
    let grounding = &compiled.grounding;
    let unknown = unknown_letter(goal.needed_letters(&start.marks), grounding);
    if let Some(why) = unknown.or_else(|| why_never_met(compiled, goal, start)) {
        return Some(format!("the goal can never be met: {why}"));
    }
    if let Some(problem) = goal.loose_pictures().find_map(|own| idle_picture(own, grounding)) {
        return Some(problem);
    }
    let (mark, _) = goal.cover.iter().find(|(mark, _)| !start.marks.contains(mark))?;
    Some(format!("the start has no square with the mark `{mark}`, so there is nothing to cover"))
}

/// All that the text of a plain move can say. Two moves with one spelling are written alike.
#[derive(PartialEq, Eq, Hash)]
struct Spelling<'a> {
    name: &'a str,
    direction: u8,
    squares: Vec<Square>,
}

impl<'a> Spelling<'a> {
    fn of(action: usize, operator: usize, grounding: &'a Grounding) -> Self {
        let squares = match grounding.rules().label_style {
            LabelStyle::Corner => vec![grounding.corner_of(operator)],
            LabelStyle::Spoken => grounding.single_step(action, operator).squares().to_vec(),
        };
        let name = &grounding.rule_of(action).name;
        Self { name, direction: grounding.turn_of(action, 0), squares }
    }
}

/// Among plain rules, the first whose move can be written just as an earlier one on the same board.
fn first_ambiguous_rule(compiled: &Compiled) -> Option<&Rule> {
    let grounding = &compiled.grounding;
    let task = compiled.task();
    if !task.is_flat() {
        return None;
    }
    let mut operators_by_spelling = HashMap::<Spelling, SmallVec<[usize; 2]>>::new();
    let mut pairs_compared = 0;
    for (action, Action { stages, .. }) in task.actions.iter().enumerate() {
        let [Stage::Choose(operators)] = &stages[..] else { continue };
        for index in operators.clone() {
            let operator = &task.operators[index];
            // Which boards a guard allows is not known, and it may be there to tell two rules
            // apart.
            if operator.guard().is_some() {
                continue;
            }
            let spelling = Spelling::of(action, index, grounding);
            let spelt_alike = operators_by_spelling.entry(spelling).or_default();
            if spelt_alike.iter().any(|&earlier| task.operators[earlier].may_apply_with(operator)) {
                return Some(grounding.rule_of(action));
            }
            pairs_compared += spelt_alike.len();
            if pairs_compared > MAX_PAIRS_COMPARED {
                return None;
            }
            spelt_alike.push(index);
        }
    }
    None
}
