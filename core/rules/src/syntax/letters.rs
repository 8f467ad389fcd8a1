//! Reads the keys that give letters a meaning: `classes`, `cycles`, `floor` and `edge`.

use std::collections::{BTreeMap, BTreeSet};

use mice_search::model::{Error, ParseError, Result};
use mice_search::text::{grouped, quoted};

use super::format::Format;
use super::picture::is_symbol;
use super::rule_set::{FloorSymbol, RuleSet};
use super::source::{Key, Source, Value, one_letter};
use super::surface::Edge;

/// The most class letters that one key may have.
const MAX_LETTERS_IN_KEY: usize = 64;

/// Letters, each with the symbols that it stands for.
type Members = BTreeMap<char, Vec<char>>;

pub(super) fn read_classes<'a>(source: &Source<'a>, value: &Value<'a>) -> Result<Members> {
    let table = source.table(value, r#"{ m = "<>" }"#)?;
    let mut all_letters = BTreeSet::new();
    for key in table.keys() {
        for letter in class_letters(source, key)? {
            if !all_letters.insert(letter) {
                return Err(source.error(key, format!("`{letter}` is a class twice; remove one")));
            }
        }
    }

    let mut classes = Members::new();
    for (key, value) in table {
        let is_taken = |letter| all_letters.contains(&letter);
        let members = source.string(value, |text| read_members(text, "class", is_taken))?;
        for letter in class_letters(source, key)? {
            classes.insert(letter, members.clone());
        }
    }
    Ok(classes)
}

/// From format 3 on, each letter of a key is a class of its own.
fn class_letters(source: &Source<'_>, key: &Key<'_>) -> Result<Vec<char>> {
    let text = key.get_ref();
    let letters: Vec<_> = text.chars().collect();
    if letters.len() < 2 || !letters.iter().all(|&letter| is_symbol(letter)) {
        return Ok(vec![source.letter(key)?]);
    }
    if source.format < Format::Three {
        let problem = format!(
            "{} must be one character; for a class of each letter, write `format = 3` at the top",
            quoted(text)
        );
        return Err(source.error(key, problem));
    }
    if letters.len() > MAX_LETTERS_IN_KEY {
        let error = Error::limit("the key names too many classes", grouped(MAX_LETTERS_IN_KEY));
        return Err(error.within(source.place(key)));
    }
    Ok(letters)
}

/// The symbols of a class or a cycle, none of which `is_taken` as a letter for others.
fn read_members(
    text: &str,
    kind: &str,
    is_taken: impl Fn(char) -> bool,
) -> Result<Vec<char>, ParseError> {
    let mut members = Vec::new();
    for (offset, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        if !is_symbol(letter) || is_taken(letter) {
            let problem =
                format!("`{letter}` cannot be in a {kind}; list only symbols of the board");
            return Err(ParseError::new(offset, problem));
        }
        members.push(letter);
    }
    if members.is_empty() {
        let problem = format!("the {kind} is empty; list the symbols that it stands for");
        return Err(ParseError::new(0, problem));
    }
    Ok(members)
}

pub(super) fn read_cycles<'a>(
    source: &Source<'a>,
    value: &Value<'a>,
    classes: &Members,
) -> Result<Members> {
    let table = source.table(value, r#"{ "~" = "01" }"#)?;
    let in_classes: BTreeSet<_> = classes.values().flatten().chain(classes.keys()).collect();
    let letters = table.keys().map(|key| source.letter(key)).collect::<Result<BTreeSet<_>>>()?;
    let is_taken = |letter| letters.contains(&letter) || classes.contains_key(&letter);

    let mut cycles = Members::new();
    for (key, value) in table {
        let letter = source.letter(key)?;
        if in_classes.contains(&letter) {
            let problem = format!("`{letter}` is a cycle and also in `classes`; rename the cycle");
            return Err(source.error(key, problem));
        }
        cycles.insert(letter, source.string(value, |text| read_cycle(text, is_taken))?);
    }
    Ok(cycles)
}

fn read_cycle(text: &str, is_taken: impl Fn(char) -> bool) -> Result<Vec<char>, ParseError> {
    let members = read_members(text, "cycle", is_taken)?;
    let mut seen = BTreeSet::new();
    for (offset, letter) in text.char_indices().filter(|(_, letter)| is_symbol(*letter)) {
        if !seen.insert(letter) {
            let problem = format!(
                "`{letter}` is in the cycle twice; list each symbol once, as the last turns into \
                 the first"
            );
            return Err(ParseError::new(offset, problem));
        }
    }
    Ok(members)
}

pub(super) fn read_floor<'a>(
    source: &Source<'a>,
    value: &Value<'a>,
    rules: &RuleSet,
) -> Result<Vec<FloorSymbol>> {
    let mut entries = Vec::from_iter(source.table(value, r#"{ "." = "_.", "*" = "$." }"#)?);
    // Of two symbols for one pair, the first in the file is printed.
    entries.sort_by_key(|(key, _)| key.span().start);

    let mut floor = Vec::new();
    for (key, value) in entries {
        let symbol = source.letter(key)?;
        let (piece, mark) = source.string(value, read_piece_and_mark)?;
        for letter in [symbol, piece, mark] {
            if let Some(problem) = rules.why_no_symbol(letter, "on the floor") {
                return Err(source.error(key, problem));
            }
        }
        floor.push(FloorSymbol { symbol, piece, mark });
    }
    Ok(floor)
}

fn read_piece_and_mark(text: &str) -> Result<(char, char), ParseError> {
    let letters: Vec<_> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
    match letters[..] {
        [piece, mark] if is_symbol(piece) && is_symbol(mark) => Ok((piece, mark)),
        _ => {
            let advice = r#"write two symbols, the piece and then the mark, such as "$." or "_.""#;
            Err(ParseError::new(0, advice))
        }
    }
}

pub(super) fn read_edge(text: &str, rules: &RuleSet) -> Result<Edge, ParseError> {
    if text.eq_ignore_ascii_case("wrap") {
        return Ok(Edge::Wrapped);
    }
    let Ok(symbol) = one_letter(text) else {
        let advice = r##"write "wrap", or the one symbol that lies beyond the board, such as "#""##;
        return Err(ParseError::new(0, format_args!("{} is no edge; {advice}", quoted(text))));
    };
    if let Some(problem) = rules.why_no_symbol(symbol, "the edge") {
        return Err(ParseError::new(0, problem));
    }
    Ok(match rules.floor.iter().find(|pair| pair.symbol == symbol) {
        Some(pair) => Edge::Filled { piece: pair.piece, mark: pair.mark },
        None => Edge::Filled { piece: symbol, mark: symbol },
    })
}

/// Reads one symbol or class letter.
pub(super) fn read_matched_letter(text: &str, rules: &RuleSet) -> Result<char, ParseError> {
    rules.refuse_cycles(text)?;
    one_letter(text)
}
