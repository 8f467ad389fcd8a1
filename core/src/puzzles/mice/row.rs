//! A row of mice as text.

use mice_search::model::{Error, ParseError, Result};
use mice_search::text::grouped;

pub(super) const RIGHT: u8 = b'>';
pub(super) const LEFT: u8 = b'<';
pub(super) const GAP: u8 = b'_';
pub(super) const MAX_SLOTS: u32 = 100_001;

/// The letters that lean one way wherever they stand: right and left, and toads and frogs.
const USUAL_LETTERS: [Letters; 2] =
    [Letters { right: 'R', left: 'L' }, Letters { right: 'T', left: 'F' }];

pub(super) fn check_len(slots: usize) -> Result<()> {
    if slots > MAX_SLOTS as usize {
        let limit = format!("{} slots", grouped(MAX_SLOTS));
        return Err(Error::limit("the row is too long", limit));
    }
    Ok(())
}

/// Whether a character only sets slots apart, as in a program's list.
fn is_punctuation(letter: char) -> bool {
    let is_bracket = matches!(letter, '[' | ']' | '(' | ')' | '{' | '}');
    let is_quote = matches!(letter, '\'' | '"' | '‘' | '’' | '“' | '”' | '`');
    let is_separator = matches!(letter, ':' | ',' | ';' | '\u{feff}');
    is_bracket || is_quote || is_separator || letter.is_whitespace()
}

/// The two letters in which a row was written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Letters {
    /// That of the mice that lean right.
    pub right: char,
    pub left: char,
}

impl Letters {
    /// The letters of a start, which may go on using those that its puzzle has `so_far`.
    pub fn of_start(text: &str, so_far: Option<Self>) -> Option<Self> {
        if !text.contains(char::is_alphabetic) {
            return so_far;
        }
        let mut known = so_far.into_iter().chain(USUAL_LETTERS);
        let is_used = |letter: char| text.contains(|used: char| used.eq_ignore_ascii_case(&letter));
        known
            .find(|letters| is_used(letters.right) && is_used(letters.left))
            .or_else(|| Self::round_gap(text))
            .or(so_far)
    }

    /// The letters of a row such as `R R _ B B`, in which the group on the left leans right.
    fn round_gap(text: &str) -> Option<Self> {
        let mut groups: Vec<char> =
            text.chars().filter(|&letter| !is_punctuation(letter)).collect();
        groups.dedup();
        let [right, gap, left] = groups[..] else { return None };
        // `aa.cc` is more likely a file's name, and `S.E` a row of a maze.
        let is_group = |letter: char| letter.is_uppercase() && text.matches(letter).count() > 1;
        let is_gap = gap == '_' || (".-".contains(gap) && is_group(right) && is_group(left));
        let are_two_letters = right != left && right.is_alphabetic() && left.is_alphabetic();
        (is_gap && are_two_letters).then_some(Self { right, left })
    }

    /// `RIGHT` or `LEFT`. Case matters only where nothing else tells the two letters apart.
    fn lean_of(self, letter: char) -> Option<u8> {
        if letter == self.left {
            Some(LEFT)
        } else if letter.eq_ignore_ascii_case(&self.right) {
            Some(RIGHT)
        } else if letter.eq_ignore_ascii_case(&self.left) {
            Some(LEFT)
        } else {
            None
        }
    }
}

/// `RIGHT`, `LEFT` or `GAP`, as a character stands for one in a puzzle with these letters.
pub(super) fn piece_of(letter: char, letters: Option<Letters>) -> Option<u8> {
    match letter {
        '>' => Some(RIGHT),
        '<' => Some(LEFT),
        '_' | '.' | '-' => Some(GAP),
        _ => piece_of_letter(letter, letters),
    }
}

/// `E` is a gap, unless it is one of the puzzle's own letters.
fn piece_of_letter(letter: char, letters: Option<Letters>) -> Option<u8> {
    let lean = letters.iter().chain(&USUAL_LETTERS).find_map(|pair| pair.lean_of(letter));
    if lean.is_none() && letter.eq_ignore_ascii_case(&'E') { Some(GAP) } else { lean }
}

/// Reads a row in the usual notations, and gives it in `>`, `<` and `_`.
pub(super) fn read_row(text: &str) -> Result<String, ParseError> {
    read_in_letters(text, None)
}

/// [`read_row`] for a puzzle that may have letters of its own.
pub(super) fn read_in_letters(text: &str, letters: Option<Letters>) -> Result<String, ParseError> {
    let mut row = String::with_capacity(text.len().min(MAX_SLOTS as usize));
    for (offset, letter) in text.char_indices() {
        let Some(piece) = piece_of(letter, letters) else {
            if is_punctuation(letter) {
                continue;
            }
            let Letters { right, left } = letters.unwrap_or(USUAL_LETTERS[0]);
            let message = format!(
                "`{letter}` is neither a mouse (> or {right}, < or {left}) nor a gap (_ or E)"
            );
            return Err(ParseError::new(offset, message));
        };
        row.push(piece.into());
        check_len(row.len()).map_err(|error| ParseError { offset, error })?;
    }
    if row.is_empty() {
        return Err(ParseError::new(0, "the row is empty; write one such as '>>>_<<<' or RRR_LLL"));
    }
    Ok(row)
}

pub(super) fn count(row: &str, piece: u8) -> usize {
    row.bytes().filter(|&slot| slot == piece).count()
}

/// How many `>`, `<` and `_` a row has.
pub(super) fn counts(row: &str) -> [usize; 3] {
    [RIGHT, LEFT, GAP].map(|piece| count(row, piece))
}

/// A row of so many of each piece, in this order.
pub(super) fn runs(runs: [(u8, usize); 3]) -> String {
    let mut row = Vec::with_capacity(runs.iter().map(|&(_, count)| count).sum());
    for (piece, count) in runs {
        row.extend(std::iter::repeat_n(piece, count));
    }
    String::from_utf8(row).expect("the pieces are ASCII")
}

/// The usual goal: every `<`, then every gap, then every `>`.
pub(super) fn sorted(row: &str) -> String {
    let [rights, lefts, gaps] = counts(row);
    runs([(LEFT, lefts), (GAP, gaps), (RIGHT, rights)])
}

/// The row as a mirror shows it.
pub(super) fn mirrored(row: &str) -> String {
    let turned = |slot| match slot {
        RIGHT => LEFT,
        LEFT => RIGHT,
        gap => gap,
    };
    row.bytes().rev().map(turned).map(char::from).collect()
}

/// What a row holds, in words.
pub(super) fn pieces(row: &str) -> String {
    let [rights, lefts, gaps] = counts(row);
    format!("{rights} `>`, {lefts} `<` and {gaps} `_`")
}
