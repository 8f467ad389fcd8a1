//! Finds the family that an argument names, or that a file fits best, and has it read the puzzle.

use std::path::Path;
use std::sync::Arc;

use mice_search::model::{Error, ErrorKind, Result};
use mice_search::runtime::files;
use mice_search::text::{normalise, shortened, unknown};

use super::file::{extension, in_file, read_file};
use super::reader::Reader;
use crate::puzzles::{
    AnyPuzzle, FAMILIES, Family, Fit, MiceFamily, ReadWith, Registration, Source, catalogue,
    from_row,
};

/// An error shows no more of a name with its arguments.
const MAX_NAME_SHOWN: usize = 60;

/// A puzzle as its family read it, before its ends are replaced.
pub(super) struct Found {
    pub family: &'static dyn Registration,
    pub puzzle: AnyPuzzle,
    pub is_from_file: bool,
}

impl Reader {
    /// [`Self::argument`] before the ends are replaced.
    pub(super) fn find_argument(&self, argument: &Path) -> Result<Found> {
        let text = normalise(argument.to_string_lossy());
        if let Some(found) = self.by_name(&text)? {
            return Ok(found);
        }
        // `.` is a folder, but also a row of one gap.
        if text == "-" || (files::exists(argument) && text != ".") {
            return self.find_file(argument);
        }
        self.row_or_nothing(&text, "puzzle or file")
    }

    pub(super) fn find_file(&self, path: &Path) -> Result<Found> {
        let bytes = read_file(path)?;
        let extension = extension(path);
        let source = Source::new(&bytes, &extension);
        let found = self.by_content(&source).map_err(|error| in_file(error, path))?;
        Ok(Found { is_from_file: true, ..found })
    }

    /// `None` if the text does not begin with a known name.
    pub(super) fn by_name(&self, text: &str) -> Result<Option<Found>> {
        let (name, arguments) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_lowercase();
        let Some(family) = family_named(&name) else { return Ok(None) };
        let puzzle = family
            .by_name(&name, arguments, &self.settings)
            .map_err(|error| error.within(shortened(text, MAX_NAME_SHOWN)))?;
        Ok(Some(self.found(family, puzzle, Some(text))?))
    }

    /// The family that a file fits best, and how well. Of equal fits the first wins.
    fn best_fit(&self, source: &Source<'_>) -> (&'static dyn Registration, Fit) {
        let mut best = FAMILIES[0];
        let mut best_fit = Fit::No;
        for &family in FAMILIES {
            let fit = family.fit(source, &self.settings);
            if fit > best_fit {
                best = family;
                best_fit = fit;
            }
            if fit == Fit::Certain {
                break;
            }
        }
        (best, best_fit)
    }

    pub(super) fn by_content(&self, source: &Source<'_>) -> Result<Found> {
        let (family, fit) = self.best_fit(source);
        if fit == Fit::Certain {
            return self.read_as(family, source);
        }
        if source.text()?.trim().is_empty() {
            return Err(Error::input("there is nothing to read"));
        }
        // A file may hold just a name, such as `mice:4`.
        if let [line] = source.first_lines(2)[..]
            && let Some(found) = self.by_name(line)?
        {
            return Ok(found);
        }
        match family.read(source, &self.settings) {
            Ok(puzzle) => self.found(family, puzzle, None),
            Err(error) if fit == Fit::Fallback => Err(with_advice_of_others(error, source)),
            Err(error) => Err(error),
        }
    }

    pub(super) fn read_as(
        &self,
        family: &'static dyn Registration,
        source: &Source<'_>,
    ) -> Result<Found> {
        self.found(family, family.read(source, &self.settings)?, None)
    }

    /// A row of mice, or an error for whichever the user more likely meant. `what` is the other
    /// thing that the text could have named.
    pub(super) fn row_or_nothing(&self, text: &str, what: &str) -> Result<Found> {
        let error = match from_row(text) {
            Ok(row) => return self.found(&MiceFamily, row, None),
            Err(error) => error,
        };
        if error.kind() == ErrorKind::Limit || text.contains(['<', '>']) || text.trim().is_empty() {
            return Err(error);
        }
        let names: Vec<_> = catalogue().iter().map(|listed| listed.name).collect();
        let has_extension = Path::new(text)
            .extension()
            .is_some_and(|extension| extension.to_string_lossy().starts_with(char::is_alphabetic));
        let is_like_a_path = text.contains(['/', '\\', '.']);
        let missing = if is_like_a_path {
            format!("there is no {what} `{text}`")
        } else {
            unknown(what, text.split(':').next().unwrap_or(text), &names)
        };
        if has_extension {
            return Err(Error::input(missing));
        }
        Err(Error::input(format_args!("{missing} (nor is it a row of mice: {error})")))
    }

    /// Notes how a puzzle was read. Fails if a setting was given that the family does not take.
    pub(super) fn found(
        &self,
        family: &'static dyn Registration,
        puzzle: Arc<dyn Family>,
        name: Option<&str>,
    ) -> Result<Found> {
        if let Some(foreign) =
            self.settings.given().find(|given| !family.settings().contains(given))
            && !self.allows_foreign_settings
        {
            let takers = FAMILIES.iter().filter(|other| other.settings().contains(&foreign));
            let nouns: Vec<_> = takers.map(|other| other.noun()).collect();
            let message = format!("{} applies only to {}", foreign.name, nouns.join(" or "));
            return Err(Error::input(message));
        }
        let source = ReadWith { name: name.map(String::from), settings: self.settings.clone() };
        Ok(Found { family, puzzle: AnyPuzzle::from_reader(puzzle, source), is_from_file: false })
    }
}

fn family_named(name: &str) -> Option<&'static dyn Registration> {
    FAMILIES.iter().copied().find(|family| family.listed().iter().any(|listed| listed.name == name))
}

/// Adds what other families advise to the error for a file that none of them knew.
fn with_advice_of_others(error: Error, source: &Source<'_>) -> Error {
    let advice = FAMILIES.iter().find_map(|family| family.advice_on_unknown(source));
    match advice {
        Some(advice) if error.kind() == ErrorKind::Input => {
            error.reworded(|message| format!("{message}; {advice}"))
        }
        _ => error,
    }
}
