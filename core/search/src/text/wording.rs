//! Numbers and users' text, as messages show them.

use std::borrow::Cow;
use std::fmt::Display;

/// A message shows at most this many characters of a user's text.
const MAX_QUOTED: usize = 60;
/// A word that is this few edits from a known one is taken for a misspelling of it.
const MAX_TYPOS: usize = 2;

/// Replaces control characters and direction overrides by escapes, so that a user's text cannot
/// steer a terminal or break a picture.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_plain_ascii = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    if is_plain_ascii || !text.contains(steers) {
        return text.into();
    }
    let mut safe = String::new();
    for letter in text.chars() {
        if steers(letter) {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe.into()
}

/// Whether a terminal or an XML reader would act on this character, and not show it.
fn steers(letter: char) -> bool {
    let overrides_direction = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_noncharacter = matches!(letter, '\u{fffe}' | '\u{ffff}');
    letter.is_control() || overrides_direction || is_noncharacter
}

/// The first `most` characters, with an ellipsis where more follow.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A user's text in backquotes, short enough for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, MAX_QUOTED))
}

/// Says that `word` is none of the `known` ones, and which was probably meant.
pub fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    let typed = shortened(word, MAX_QUOTED).to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(name, &typed);
    match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= MAX_TYPOS => {
            format!("unknown {what} {}; did you mean `{name}`?", quoted(word))
        }
        _ => format!("unknown {what} {}; use one of: {}", quoted(word), known.join(", ")),
    }
}

/// Turns `--wall X` into `wall=X`, and `--max-memory` into `max_memory=`. Users' text, which stands
/// in backquotes, is left alone.
pub fn flags_as_arguments(message: &str) -> String {
    /// After a flag, these go on with the sentence. Any other word is the flag's value.
    const NOT_VALUES: [&str; 9] = ["and", "or", "as", "can", "to", "is", "for", "with", "if"];

    let mut words = message.split_inclusive(' ').peekable();
    let mut reworded = String::new();
    while let Some(word) = words.next() {
        let is_quoted = reworded.matches('`').count() % 2 == 1;
        match split_flag(word) {
            Some((name, after)) if !is_quoted => {
                reworded.push_str(&name.replace('-', "_"));
                reworded.push('=');
                let value_follows = after == " "
                    && words.peek().is_some_and(|next| !NOT_VALUES.contains(&next.trim_end()));
                if !value_follows {
                    reworded.push_str(after);
                }
            }
            _ => reworded.push_str(word),
        }
    }
    reworded
}

/// If the word is a flag: its name, and the punctuation and blank after that.
fn split_flag(word: &str) -> Option<(&str, &str)> {
    let rest = word.strip_prefix("--")?;
    let name = rest.trim_end_matches([' ', ',', '.', ':', ';', ')']);
    let is_name = name.starts_with(|letter: char| letter.is_ascii_lowercase())
        && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
    is_name.then(|| rest.split_at(name.len()))
}

/// A number with thousands separators.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return digits;
    }
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 move`, `1,500 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_text() {
        assert_eq!(printable("a\u{1b}[2J\u{202e}é"), "a\\u{1b}[2J\\u{202e}é");
    }

    #[test]
    fn flags_become_arguments_outside_quotes() {
        let message = "`a --goal b` -- give --start and --goal as ROW,COL, or --wall 0";
        assert_eq!(
            flags_as_arguments(message),
            "`a --goal b` -- give start= and goal= as ROW,COL, or wall=0"
        );
    }

    #[test]
    fn a_flag_may_have_hyphens_and_end_a_clause() {
        assert_eq!(
            flags_as_arguments("Raise --max-memory, or use --spill DIR. Or --max-depth."),
            "Raise max_memory=, or use spill=DIR. Or max_depth=."
        );
    }

    #[test]
    fn numbers_are_grouped() {
        assert_eq!(
            [grouped(999), grouped(1000), grouped(24_886_673)],
            ["999", "1,000", "24,886,673"]
        );
    }
}
