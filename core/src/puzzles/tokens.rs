//! The words, numbers and signs of written moves.

use std::borrow::Cow;

use mice_search::text::leading_number;

/// Characters that only keep the parts of a move apart.
const SEPARATORS: [char; 12] = [',', ':', '|', '\'', '"', '‘', '’', '“', '”', '[', '(', '{'];
const ARROWS: [&str; 5] = ["-->", "->", "=>", "→", "⟶"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A run of letters.
    Word(&'a str),
    /// A run of digits.
    Number(u64),
    Arrow,
    /// A hyphen, a minus sign or a dash.
    Dash,
    /// A closing bracket or a semicolon, either of which ends a group of tokens.
    Close,
    Sign(char),
}

impl Token<'_> {
    /// Whether it is one of these words, in any case.
    pub fn is_among(self, words: &[&str]) -> bool {
        let Self::Word(word) = self else { return false };
        words.iter().any(|known| word.eq_ignore_ascii_case(known))
    }
}

/// Splits `text` into tokens. Blanks, quotes, opening brackets and full stops give none.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens_with_names(text, &[])
}

/// The same, but each of these names, such as `b_1`, is one word.
pub(super) fn tokens_with_names<'a>(
    mut text: &'a str,
    names: &'a [String],
) -> impl Iterator<Item = Token<'a>> + Clone {
    std::iter::from_fn(move || {
        text = skip_separators(text);
        let (token, rest) = leading_name(text, names).or_else(|| leading_token(text))?;
        text = rest;
        Some(token)
    })
}

/// The longest name with which `text` begins. One that is a number stays a number.
fn leading_name<'a>(text: &'a str, names: &[String]) -> Option<(Token<'a>, &'a str)> {
    let is_in_front = |name: &&String| {
        let Some(rest) = text.strip_prefix(name.as_str()) else { return false };
        !rest.starts_with(char::is_alphanumeric) && name.parse::<u64>().is_err()
    };
    let longest = names.iter().filter(is_in_front).map(String::len).max()?;
    let (name, rest) = text.split_at(longest);
    Some((Token::Word(name), rest))
}

fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter: char| {
            letter.is_whitespace() || SEPARATORS.contains(&letter)
        });
        // Any other dot could be floor, or part of a number.
        match text.strip_prefix('.') {
            Some(rest) if rest.chars().next().is_none_or(char::is_whitespace) => text = rest,
            _ => return text,
        }
    }
}

fn leading_token(text: &str) -> Option<(Token<'_>, &str)> {
    let first = text.chars().next()?;
    if let Some((number, rest)) = leading_number(text) {
        return Some((Token::Number(number), rest));
    }
    if first.is_alphabetic() {
        let end = text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len());
        return Some((Token::Word(&text[..end]), &text[end..]));
    }
    if let Some(rest) = ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow)) {
        return Some((Token::Arrow, rest));
    }
    let token = match first {
        '-' | '–' | '—' | '−' => Token::Dash,
        ']' | ')' | '}' | ';' => Token::Close,
        _ => Token::Sign(first),
    };
    Some((token, &text[first.len_utf8()..]))
}

/// A line of nothing but arrows, in words. Among words and numbers, `→` only links them.
pub(super) fn arrows_in_words(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_alphanumeric) {
        return text.into();
    }
    let text = text.replace('←', " left ").replace('↑', " up ");
    text.replace('→', " right ").replace('↓', " down ").into()
}
