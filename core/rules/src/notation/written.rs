//! Reads moves as people write them: `slide A down 2`, `Jump (3, 1) right`, `left`.
//!
//! A move is the name of a rule, then who moved, then directions and distances. Who moved is given
//! by a *label*, which is the piece's symbol, or by its square. Most of this may be left out, and
//! `outcome.rs` then finds the one legal move that fits the rest.

use super::naming::Naming;
use super::subject::Subject;
use super::words::{
    after_word, leading_count, leading_direction, leading_square, next_square, separates,
};
use crate::syntax::{Repeat, Rule, RuleSet, Square};

/// A move as far as it was spelt out. What is left open may be anything.
#[derive(Default)]
pub struct Written {
    pub name: Option<String>,
    pub label: Option<char>,
    /// The mover's square. For a rule in several places, those of the first few.
    pub squares: Vec<Square>,
    /// Only a path has more than one.
    pub runs: Vec<WrittenRun>,
}

/// Some steps in one direction, such as `down 2`. Either word may be missing.
#[derive(Clone, Copy)]
pub struct WrittenRun {
    /// An index into `DIRECTIONS`.
    pub direction: Option<u8>,
    pub steps: Option<usize>,
}

impl Written {
    /// Whichever move goes this way.
    pub fn towards(direction: u8) -> Self {
        let run = WrittenRun { direction: Some(direction), steps: None };
        Self { runs: vec![run], ..Self::default() }
    }

    /// The move at the front of `text`, and what follows it. A direction alone is a move too.
    pub fn leading<'a>(text: &'a str, rules: &RuleSet, naming: &Naming) -> Option<(Self, &'a str)> {
        let mut readings = Vec::new();
        for (rule, &subject) in rules.moves.iter().zip(&naming.subjects) {
            let Some(rest) = after_word(text, &rule.name) else { continue };
            let mut reader = Reader { rest, rules, written: Self::default() };
            reader.written.name = Some(rule.name.clone());
            reader.read_mover(rule, subject);
            reader.read_runs(rule);
            readings.push((reader, rule));
        }

        // The reading that takes the most wins. Of names that differ only in case, the one as
        // written does.
        let best = readings.into_iter().min_by_key(|(reader, rule)| {
            (reader.rest.len(), !text.trim_start().starts_with(&rule.name))
        });
        if let Some((reader, _)) = best {
            return Some((reader.written, reader.rest));
        }

        let (direction, rest) = leading_direction(text)?;
        let mut reader = Reader { rest, rules, written: Self::default() };
        let steps = reader.take(leading_count);
        reader.written.runs.push(WrittenRun { direction: Some(direction), steps });
        Some((reader.written, reader.rest))
    }
}

/// Reads what follows the name of a move.
struct Reader<'a, 'r> {
    rest: &'a str,
    rules: &'r RuleSet,
    written: Written,
}

impl<'a> Reader<'a, '_> {
    /// Moves past the part that `find` finds at the front, if it does.
    fn take<T>(&mut self, find: impl Fn(&'a str) -> Option<(T, &'a str)>) -> Option<T> {
        let (part, rest) = find(self.rest)?;
        self.rest = rest;
        Some(part)
    }

    /// Whether the name of a move comes next.
    fn is_at_name(&self) -> bool {
        self.rules.moves.iter().any(|rule| after_word(self.rest, &rule.name).is_some())
    }

    /// Reads the squares of a move, as far as they are given.
    fn read_squares(&mut self, rule: &Rule) {
        let places = rule.rewrite().map_or(1, |rewrite| rewrite.parts.len());
        let Some(first) = self.take(leading_square) else { return };
        self.written.squares.push(first);
        while self.written.squares.len() < places
            && let Some(next) = self.take(next_square)
        {
            self.written.squares.push(next);
        }
    }

    /// Reads the mover's square or label, if one is there. `subject` says which of them the rule's
    /// moves print, but people may write either.
    fn read_mover(&mut self, rule: &Rule, subject: Subject) {
        if subject == Subject::Squares || self.is_at_square() {
            self.read_squares(rule);
        }
        if self.written.squares.is_empty() {
            self.read_label(subject);
        }
    }

    /// Whether what comes next can only be a square. Two numbers without a comma may also be a
    /// label and a distance, and moves may be named by numbers.
    fn is_at_square(&self) -> bool {
        let word = self.rest.trim_start_matches([' ', '\t']);
        let after_row =
            word.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '(');
        after_row.starts_with(',') && !self.is_at_name()
    }

    /// Reads a letter that stands alone as the symbol of the mover.
    fn read_label(&mut self, subject: Subject) {
        let word = self.rest.trim_start_matches([' ', '\t']);
        let mut letters = word.chars();
        let Some(letter) = letters.next() else { return };
        let rest = letters.as_str();
        if rest.starts_with(char::is_alphanumeric) {
            return;
        }
        // Where no label is due, a lone letter is one only if it can be nothing else.
        let may_be_other =
            letter.is_ascii_digit() || separates(letter) || rest.is_empty() || self.is_at_name();
        if subject == Subject::Label || !may_be_other {
            self.written.label = Some(letter);
            self.rest = rest;
        }
    }

    /// Reads a direction and a distance, either of which may be missing. A path may have many.
    fn read_runs(&mut self, rule: &Rule) {
        loop {
            // A move may be named like a direction.
            let begins_next_move = !self.written.runs.is_empty() && self.is_at_name();
            let direction = if begins_next_move { None } else { self.take(leading_direction) };
            // A move may be named by a number, too.
            let has_no_distance = rule.repeat == Repeat::Once && self.is_at_name();
            let steps = if has_no_distance { None } else { self.take(leading_count) };
            if direction.is_none() && steps.is_none() {
                return;
            }
            self.written.runs.push(WrittenRun { direction, steps });
            if rule.repeat != Repeat::Path {
                return;
            }
        }
    }
}
