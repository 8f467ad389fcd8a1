//! Reads the pictures of a move or a forced rule: `from`, `to`, `on`, `while` and `unless`.

use mice_search::model::{Error, ParseError, Result};
use mice_search::text::counted;

use super::format::Format;
use super::picture::Picture;
use super::rewrite::{Part, Rewrite};
use super::rule_set::RuleSet;
use super::source::{Entries, Source, Value};

/// The most places of one rule.
const MAX_PLACES: usize = 32;

pub(super) struct RewriteReader<'a, 'b> {
    pub source: &'b Source<'a>,
    /// The rules so far. Their classes and cycles are known.
    pub rules: &'b RuleSet,
    /// The keys of the one rule.
    pub entries: &'b Entries<'a, 'b>,
}

impl<'a, 'b> RewriteReader<'a, 'b> {
    pub fn rewrite(&self) -> Result<Rewrite> {
        let mut from = Vec::new();
        for value in self.places("from", self.entries.required("from")?)? {
            from.push(self.source.string(value, |text| self.read_picture("from", text))?);
        }
        self.entries.required("to")?;
        let to = self.shaped_as("to", &from)?;
        let mut on = self.shaped_as("on", &from)?.into_iter();
        let mut unless = self.shaped_as("unless", &from)?.into_iter();

        let mut parts = Vec::new();
        for (from, to) in from.into_iter().zip(to) {
            parts.push(Part { from, to, on: on.next(), unless: unless.next() });
        }
        Ok(Rewrite { parts })
    }

    /// The marks under the key `while`. A rule that repeats has one place.
    pub fn later_marks(&self, rewrite: &Rewrite) -> Result<Option<Picture>> {
        let from: Vec<_> = rewrite.parts.iter().map(|part| part.from.clone()).collect();
        Ok(self.shaped_as("while", &from)?.into_iter().next())
    }

    /// The pictures under a key, still unread: one, or a list with one for each place.
    fn places(&self, key: &str, value: &'b Value<'a>) -> Result<&'b [Value<'a>]> {
        if value.get_ref().is_array() && self.source.format < Format::Three {
            let what = format!("`{key}` as a list, for a rule in several places,");
            return Err(self.source.error(value, self.source.too_new(&what, Format::Three)));
        }
        let places = self.source.list(value)?;
        if places.is_empty() {
            return Err(self.source.error(value, format!("`{key}` has no picture; add one")));
        }
        if let Some(extra) = places.get(MAX_PLACES) {
            let error = Error::limit("the rule has too many places", MAX_PLACES);
            return Err(error.within(self.source.place(extra)));
        }
        Ok(places)
    }

    /// A picture for each of `from`, and in its shape. There are none if the key is missing.
    fn shaped_as(&self, key: &str, from: &[Picture]) -> Result<Vec<Picture>> {
        let Some(value) = self.entries.get(key) else { return Ok(Vec::new()) };
        let places = self.places(key, value)?;
        if places.len() != from.len() {
            let problem = format!(
                "`{key}` has {} but `from` has {}; give it one for each place, \
                 with `?` where nothing is meant",
                counted(places.len() as u64, "picture"),
                from.len()
            );
            return Err(self.source.error(value, problem));
        }

        let mut pictures = Vec::new();
        for (value, shape) in places.iter().zip(from) {
            pictures.push(self.source.string(value, |text| {
                let picture = self.read_picture(key, text)?;
                check_shape(key, &picture, shape)?;
                if key == "to" {
                    self.check_classes_are_bound(text, from)?;
                }
                Ok(picture)
            })?);
        }
        Ok(pictures)
    }

    fn read_picture(&self, key: &str, text: &str) -> Result<Picture, ParseError> {
        if key != "to" {
            self.rules.refuse_cycles(text)?;
        }
        Picture::read(text, self.rules.max_cells)
    }

    fn check_classes_are_bound(&self, to: &str, from: &[Picture]) -> Result<(), ParseError> {
        for (offset, letter) in to.char_indices() {
            let is_bound = || from.iter().any(|picture| picture.cells.contains(&letter));
            if self.rules.classes.contains_key(&letter) && !is_bound() {
                let problem = format!(
                    "`to` writes the class `{letter}`, which `from` does not bind; \
                     use it in `from` too"
                );
                return Err(ParseError::new(offset, problem));
            }
        }
        Ok(())
    }
}

fn check_shape(key: &str, picture: &Picture, from: &Picture) -> Result<(), ParseError> {
    if picture.is_shaped_as(from) {
        return Ok(());
    }
    let given = picture.shape();
    let wanted = from.shape();
    let problem = format!("`{key}` is {given} but `from` is {wanted}; give them one shape");
    Err(ParseError::new(0, problem))
}
