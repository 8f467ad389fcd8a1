//! Splits a text into its stacks, and a stack into its words.
//!
//! | Form | Example |
//! | --- | --- |
//! | Dividers or lines | `AB/C/`, `red blue/blue red` |
//! | Labelled lines | `Stack 1: A, B` |
//! | One list | `["AB", "C", ""]` |
//! | A list for each stack | `[["A", "B"], ["C"], []]`, `[A B] [C] []` |

use mice_search::model::ParseError;
use mice_search::text::offset_in;

const OPENING: [char; 2] = ['[', '('];
const CLOSING: [char; 2] = [']', ')'];
const QUOTES: &str = "\"'‘’“”";
/// What may stand between two stacks on one line.
const DIVIDERS: [char; 3] = ['/', '|', ';'];

/// The text of each stack.
pub(super) struct Split<'a> {
    pub stacks: Vec<&'a str>,
    /// Whether each word is a name. If not, each letter is.
    pub has_names: bool,
    /// Whether commas or quotes keep the names apart, so that one may have a space in it.
    is_punctuated: bool,
}

impl<'a> Split<'a> {
    pub fn of(text: &'a str) -> Result<Self, ParseError> {
        let trimmed = text.trim();
        let stacks = match within_brackets(trimmed) {
            // One list, with a word for each stack.
            Some(inside) if !inside.contains(OPENING) => {
                inside.trim_end().trim_end_matches(',').split(',').collect()
            }
            Some(inside) if inside.trim_start().starts_with(OPENING) => {
                return Self::in_brackets(text, inside);
            }
            _ if trimmed.starts_with(OPENING) => return Self::in_brackets(text, trimmed),
            _ => in_lines(trimmed),
        };
        let is_punctuated = stacks.iter().any(|stack| stack.contains(','));
        let mut split = Self { stacks, has_names: false, is_punctuated };
        split.has_names = split.stacks.iter().any(|stack| split.words(stack).nth(1).is_some());
        Ok(split)
    }

    /// `lists` is a part of `text` that has each stack in brackets of its own.
    fn in_brackets(text: &str, lists: &'a str) -> Result<Self, ParseError> {
        let is_between = |letter: char| letter.is_whitespace() || letter == ',';
        let mut stacks = Vec::new();
        let mut rest = lists.trim_start_matches(is_between);
        while !rest.is_empty() {
            let list = rest.strip_prefix(OPENING).and_then(|list| list.split_once(CLOSING));
            let flat_list = list.filter(|(stack, _)| !stack.contains(OPENING));
            let Some((stack, after)) = flat_list else {
                let why = "expected a list of lists, such as [[\"A\", \"B\"], [\"C\"], []]";
                return Err(ParseError::new(offset_in(text, rest), why));
            };
            stacks.push(stack);
            rest = after.trim_start_matches(is_between);
        }
        let is_punctuated = stacks.iter().any(|stack| stack.contains(is_punctuation));
        Ok(Self { stacks, has_names: true, is_punctuated })
    }

    pub fn words(&self, stack: &'a str) -> impl Iterator<Item = &'a str> {
        let separates_words = |letter: char| {
            is_punctuation(letter) || (letter.is_whitespace() && !self.is_punctuated)
        };
        stack.split(separates_words).map(str::trim).filter(|word| !word.is_empty())
    }
}

fn is_punctuation(letter: char) -> bool {
    letter == ',' || QUOTES.contains(letter)
}

fn within_brackets(text: &str) -> Option<&str> {
    text.strip_prefix(OPENING)?.strip_suffix(CLOSING)
}

fn in_lines(text: &str) -> Vec<&str> {
    let mut stacks = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        match after_label(line) {
            Some(stack) => stacks.push(stack),
            None => stacks.extend(line.split(DIVIDERS)),
        }
    }
    stacks
}

/// The stack in a line such as `Stack 0: A, B (top)`, `Tube 2: [red, blue]` or `3: (empty)`.
fn after_label(line: &str) -> Option<&str> {
    let (label, stack) = line.split_once(':')?;
    if !label.trim_end().ends_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let stack = stack.trim().trim_end_matches("(top)").trim_end();
    let stack = within_brackets(stack).unwrap_or(stack);
    Some(if stack.eq_ignore_ascii_case("empty") { &stack[..0] } else { stack })
}
