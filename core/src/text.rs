//! Text as people save it, and their text made safe to show.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::error::{Error, Result};

/// Decodes UTF-8, UTF-16 or UTF-32, drops byte-order marks, and ends every line with `\n` alone.
///
/// Bytes that are none of these are read as Latin-1, so that an accent in a title does no harm.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes)?.into(),
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf32(rest, u32::from_be_bytes)?.into(),
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, 0, _, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    if let Some(offset) = text.find('\0') {
        return Err(Spot::of(&text, offset).error("a NUL byte, so this is not a text file"));
    }
    Ok(normalise(text))
}

pub(crate) fn normalise(mut text: Cow<'_, str>) -> Cow<'_, str> {
    const END_OF_FILE: char = '\u{1a}';
    if text.contains('\u{feff}') || text.ends_with(END_OF_FILE) {
        text = text.trim_end_matches(END_OF_FILE).replace('\u{feff}', "").into();
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (units, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    let whole = text.ok().filter(|_| rest.is_empty());
    whole.ok_or_else(|| Error::input("the UTF-16 text is damaged or cut off"))
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<String> = units.iter().map(|&bytes| char::from_u32(unit(bytes))).collect();
    let whole = text.filter(|_| rest.is_empty());
    whole.ok_or_else(|| Error::input("the UTF-32 text is damaged or cut off"))
}

/// A place in a text, counted from 1 in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub line: usize,
    pub column: usize,
}

impl Spot {
    pub fn of(text: &str, offset: usize) -> Self {
        let before = || text.char_indices().take_while(|&(index, _)| index < offset);
        before().fold(Self { line: 1, column: 1 }, |spot, (_, letter)| match letter {
            '\n' => Self { line: spot.line + 1, column: 1 },
            _ => Self { column: spot.column + 1, ..spot },
        })
    }

    pub fn error(self, message: impl Display) -> Error {
        Error::input(message).within(self)
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A misreading at a byte offset, which a caller that knows the surrounding text can place.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub offset: usize,
    pub error: Error,
}

impl Flaw {
    pub fn new(offset: usize, message: impl Display) -> Self {
        Self { offset, error: Error::input(message) }
    }

    /// Places a flaw found in `text`, whose first line is line `first_line` of its file.
    pub fn placed(self, text: &str, first_line: usize) -> Error {
        let spot = Spot::of(text, self.offset);
        self.error.within(Spot { line: spot.line + first_line - 1, ..spot })
    }
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self { offset: 0, error }
    }
}

/// The byte offset of `part`, which must be a slice of `whole`.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Replaces control characters and direction overrides by escapes, so that a user's text cannot
/// steer a terminal or break a picture.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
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

/// The first `most` characters, with an ellipsis where more follow.
pub(crate) fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 60))
}

/// Says that `word` is none of the `known` ones, and which was probably meant.
pub(crate) fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    let typed = shortened(word, 60).to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(name, &typed);
    match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= 2 => format!("unknown {what} {}; did you mean `{name}`?", quoted(word)),
        _ => format!("unknown {what} {}; use one of: {}", quoted(word), known.join(", ")),
    }
}

/// Whether a line that could not be read is words, such as a title, and not a mistyped row or move.
pub(crate) fn reads_as_title(line: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters: Vec<_> = word.to_lowercase().chars().collect();
        let has_vowel = letters.iter().any(|&letter| "aeiouy".contains(letter) || !letter.is_ascii());
        letters.sort_unstable();
        letters.dedup();
        // A row in letters has these, and one more if it is mistyped.
        let foreign = letters.iter().filter(|&&letter| !"rtlfe".contains(letter)).count();
        has_vowel
            && letters.len() >= 3
            && (foreign >= 2 || word.eq_ignore_ascii_case("level") || word.eq_ignore_ascii_case("title"))
    };
    !line.contains(['<', '>']) && line.split(|letter: char| !letter.is_alphabetic()).any(is_word)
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
    fn every_encoding_reads_alike() {
        let saved = "\u{feff}█ S\r\nE █\r";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let wide: Vec<u8> = saved.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
        for bytes in [saved.as_bytes(), &little, &big, &wide] {
            assert_eq!(decode(bytes).unwrap(), "█ S\nE █\n");
        }
        assert_eq!(decode(b">\0_\0<\0").unwrap(), ">_<");
        assert!(decode(&little[..5]).unwrap_err().to_string().contains("cut off"));
    }

    #[test]
    fn control_characters_become_text() {
        assert_eq!(printable("a\u{1b}[2J\u{202e}é"), "a\\u{1b}[2J\\u{202e}é");
    }

    #[test]
    fn numbers_are_grouped() {
        assert_eq!([grouped(999), grouped(1000), grouped(24_886_673)], ["999", "1,000", "24,886,673"]);
    }
}
