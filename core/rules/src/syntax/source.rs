//! The values of a TOML file, with errors that point into it.

use std::collections::BTreeMap;
use std::fmt::Display;

use mice_search::model::{Error, ParseError, Result};
use mice_search::text::{LineCol, grouped, quoted, unknown};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::format::{Format, KnownKeys};
use super::picture::is_symbol;

const MAX_LIST_LEN: usize = 4096;

pub(super) type Key<'a> = Spanned<DeString<'a>>;
pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// A table's entries, by their keys in lower case.
pub(super) struct Entries<'a, 'b> {
    /// Where a missing key is reported.
    place: LineCol,
    values: BTreeMap<String, &'b Value<'a>>,
}

impl<'a, 'b> Entries<'a, 'b> {
    pub fn get(&self, key: &str) -> Option<&'b Value<'a>> {
        self.values.get(key).copied()
    }

    pub fn required(&self, key: &str) -> Result<&'b Value<'a>> {
        self.get(key).ok_or_else(|| self.place.error(format_args!("`{key}` is missing; add it")))
    }
}

/// The text of a file, by which errors are placed.
pub(super) struct Source<'a> {
    text: &'a str,
    /// The offset at which each line begins.
    lines: Vec<usize>,
    pub format: Format,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = std::iter::once(0)
            .chain(text.match_indices('\n').map(|(offset, _)| offset + 1))
            .collect();
        Self { text, lines, format: Format::NEWEST }
    }

    fn place_at(&self, offset: usize) -> LineCol {
        let line = self.lines.partition_point(|&start| start <= offset);
        let start = self.lines[line - 1];
        LineCol { line, ..LineCol::of(&self.text[start..], offset - start) }
    }

    pub fn place<T>(&self, of: &Spanned<T>) -> LineCol {
        self.place_at(of.span().start)
    }

    pub fn error<T>(&self, at: &Spanned<T>, message: impl Display) -> Error {
        self.place(at).error(message)
    }

    /// Fails at a key that is unknown, too new for the format, or given twice in different cases.
    pub fn entries<'b>(
        &self,
        table: &'b DeTable<'a>,
        place: LineCol,
        known: KnownKeys,
    ) -> Result<Entries<'a, 'b>> {
        let mut values = BTreeMap::new();
        for (key, value) in table {
            let written = key.get_ref();
            let name = written.to_lowercase();
            let problem = match known.format_of(&name) {
                None => unknown("key", written, &known.all()),
                Some(needed) if needed > self.format => self.too_new(&format!("`{name}`"), needed),
                Some(_) if values.contains_key(&name) => {
                    format!("{} is given twice; remove one", quoted(written))
                }
                Some(_) => {
                    values.insert(name, value);
                    continue;
                }
            };
            return Err(self.error(key, problem));
        }
        Ok(Entries { place, values })
    }

    /// Says that the file's format lacks something, and which one has it.
    pub fn too_new(&self, what: &str, needed: Format) -> String {
        let verb = if self.format == Format::One { "add" } else { "write" };
        let own = self.format as u8;
        format!("{what} is not in format {own}; {verb} `format = {}` at the top", needed as u8)
    }

    pub fn table<'b>(&self, value: &'b Value<'a>, example: &str) -> Result<&'b DeTable<'a>> {
        let table = value.get_ref().as_table();
        table.ok_or_else(|| self.error(value, format_args!("expected a table such as {example}")))
    }

    /// Reads a string, and places an error within it where the string has no escapes.
    pub fn string<T>(
        &self,
        value: &Value<'_>,
        read: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T> {
        let Some(text) = value.get_ref().as_str() else {
            let found = value.get_ref().type_str();
            return Err(
                self.error(value, format_args!("expected text in quotes, not this {found}"))
            );
        };
        read(text).map_err(|ParseError { offset, error }| {
            let mut at = value.span().start;
            if let Some(after_quotes) = self.text[value.span()].rfind(text) {
                at += after_quotes + offset;
            }
            error.within(self.place_at(at))
        })
    }

    /// A list, or one value in place of a list of one.
    pub fn list<'b>(&self, value: &'b Value<'a>) -> Result<&'b [Value<'a>]> {
        let list = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
        if let Some(extra) = list.get(MAX_LIST_LEN) {
            let error = Error::limit("the list is too long", grouped(MAX_LIST_LEN));
            return Err(error.within(self.place(extra)));
        }
        Ok(list)
    }

    /// A key that is one symbol.
    pub fn letter<T: AsRef<str>>(&self, key: &Spanned<T>) -> Result<char> {
        one_letter(key.get_ref().as_ref()).map_err(|error| error.error.within(self.place(key)))
    }
}

pub(super) fn integer(value: &Value<'_>) -> Option<i64> {
    let number = value.get_ref().as_integer()?;
    i64::from_str_radix(number.as_str(), number.radix()).ok()
}

/// Reads a text that must be one symbol.
pub(super) fn one_letter(text: &str) -> Result<char, ParseError> {
    match text.parse() {
        Ok(letter) if is_symbol(letter) => Ok(letter),
        _ => {
            let advice = "must be one character, other than `?`, `/` or a space";
            Err(ParseError::new(0, format_args!("{} {advice}", quoted(text))))
        }
    }
}
