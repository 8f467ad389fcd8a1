//! Tells a title from a mistyped move or board, for a line that could not be read.
//!
//! A title may be skipped, but a mistyped line must be an error. So the line's words are sorted
//! into prose and the puzzle's own notation, and it is a title if the prose is not outnumbered.

use crate::puzzles::AnyPuzzle;

/// Common in headings, and each one slip away from some puzzle's notation.
const HEADING_WORDS: [&str; 6] = ["and", "end", "level", "test", "the", "title"];
/// So many words of a line decide what it is.
const MAX_WORDS: usize = 200;
/// A title has fewer numbers than this for each of its other words.
const NUMBERS_PER_BAD_CELL: usize = 4;

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with("# ") || line.starts_with("//")
}

/// Whether a line of a list is words. One that begins with a number, or is nearly all numbers, is a
/// level with a bad cell.
pub(super) fn is_heading(puzzle: &AnyPuzzle, line: &str) -> bool {
    if line.trim_start().starts_with(|letter: char| letter.is_ascii_digit()) {
        return false;
    }
    let words = words_of(line);
    let numbers = words.iter().filter(|word| word.parse::<f64>().is_ok()).count();
    let is_nearly_all_numbers = numbers >= NUMBERS_PER_BAD_CELL * (words.len() - numbers);
    !is_nearly_all_numbers && reads_as_title(puzzle, line)
}

/// Whether at least half of a line that could not be read is dates, and words that are not the
/// puzzle's notation.
pub(crate) fn reads_as_title(puzzle: &AnyPuzzle, line: &str) -> bool {
    let words = words_of(line);
    if is_table_header(&words) {
        return !line.contains(|letter: char| letter.is_ascii_digit());
    }
    // `Hi` is a word, but `UL` and `ac` could as well be two moves, or two pegs.
    if let [word] = words[..]
        && word.len() == 2
        && word.chars().all(char::is_alphabetic)
    {
        return word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    }
    let kinds: Vec<_> = words.iter().map(|word| WordKind::of(word, puzzle)).collect();
    let count = |wanted| kinds.iter().filter(|&&kind| kind == wanted).count();
    let prose = count(WordKind::Prose);
    let mut doubtful = count(WordKind::Other) + count(WordKind::Notation);
    // Numbers say nothing by themselves, but beside notation they are part of it.
    if kinds.contains(&WordKind::Notation) {
        doubtful += count(WordKind::Number);
    }
    prose > 0 && prose >= doubtful && !line.contains(['<', '>'])
}

fn words_of(line: &str) -> Vec<&str> {
    let words = line.split(|letter: char| letter.is_whitespace() || ",;|".contains(letter));
    let bare = words.map(|word| word.trim_matches([':', '.', '"', '(', ')', '#']));
    bare.filter(|word| !word.is_empty()).take(MAX_WORDS).collect()
}

/// Whether `to` comes straight after `from`, as in `disk,from_peg,to_peg` and in no move.
fn is_table_header(words: &[&str]) -> bool {
    let begins_with = |word: &str, known: &str| {
        word.split('_').next().is_some_and(|front| front.eq_ignore_ascii_case(known))
    };
    words.windows(2).any(|pair| begins_with(pair[0], "from") && begins_with(pair[1], "to"))
}

#[derive(Clone, Copy, PartialEq)]
enum WordKind {
    Number,
    Prose,
    Notation,
    /// It has a letter or a digit, and is none of those.
    Other,
    Punctuation,
}

impl WordKind {
    fn of(word: &str, puzzle: &AnyPuzzle) -> Self {
        let is_heading_word = HEADING_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known));
        let unexclaimed = word.strip_suffix(['!', '?']).unwrap_or(word);
        if word.parse::<u64>().is_ok() {
            Self::Number
        } else if is_date(word) || is_heading_word {
            Self::Prose
        } else if puzzle.is_notation(word) || puzzle.is_notation(unexclaimed) {
            Self::Notation
        } else if is_word(word) {
            Self::Prose
        } else if word.contains(char::is_alphanumeric) {
            Self::Other
        } else {
            Self::Punctuation
        }
    }
}

/// Such as `2024-03-01` or `1/3/2024`.
fn is_date(word: &str) -> bool {
    let digits_in = |part: &str| if part.parse::<u16>().is_ok() { part.len() } else { 0 };
    ['-', '/', '.'].into_iter().any(|separator| {
        let lens: Vec<_> = word.split(separator).map(digits_in).collect();
        matches!(lens[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    })
}

/// Two letters in a row, or a label such as `Q1`.
fn is_word(word: &str) -> bool {
    let after_letter = word.strip_prefix(char::is_uppercase).unwrap_or_default();
    let is_label = after_letter.trim_start_matches('.').parse::<u32>().is_ok();
    let mut runs = word.split(|letter: char| !letter.is_alphabetic());
    is_label || runs.any(|run| run.chars().count() >= 2)
}
