//! Rules by the name of an example, or from a file.

use std::borrow::Cow;
use std::sync::Arc;

use mice_search::model::Result;
use mice_search::text::is_fence;

use super::examples::{EXAMPLES, Example};
use super::family::Rules;
use crate::puzzles::arguments::refuse_arguments;
use crate::puzzles::family::Family;
use crate::puzzles::registration::{Fit, Listed, Registration, Source};
use crate::puzzles::settings::Settings;

const LINES_SAMPLED: usize = 5000;

pub(crate) struct RulesFamily;

impl Registration for RulesFamily {
    fn noun(&self) -> &'static str {
        "a rule file"
    }

    fn listed(&self) -> Vec<Listed> {
        let listed = |&Example { name, description, shortest, rules }| Listed {
            name,
            description,
            shortest,
            example: None,
            rules: Some(rules),
        };
        EXAMPLES.iter().map(listed).collect()
    }

    fn by_name(&self, name: &str, arguments: &str, _: &Settings) -> Result<Arc<dyn Family>> {
        refuse_arguments(arguments)?;
        let example = EXAMPLES.iter().find(|example| example.name == name);
        Ok(Arc::new(Rules::read(example.expect("the name is a listed one").rules)?))
    }

    /// A maze may have a title such as `format = blocks`, so one key alone decides nothing.
    fn fit(&self, source: &Source<'_>, _: &Settings) -> Fit {
        if source.extension == "toml" {
            return Fit::Certain;
        }
        let entries: Vec<_> =
            source.first_lines(LINES_SAMPLED).into_iter().filter_map(entry).collect();
        if entries.len() > 1 && entries.iter().any(Entry::is_of_a_rule_file) {
            Fit::Likely
        } else {
            Fit::No
        }
    }

    fn read(&self, source: &Source<'_>, _: &Settings) -> Result<Arc<dyn Family>> {
        Ok(Arc::new(Rules::read(&unfenced(source.text()?))?))
    }
}

/// A line that looks like TOML.
struct Entry<'a> {
    /// In lower case.
    key: String,
    value: &'a str,
}

impl Entry<'_> {
    /// Whether it has a key of rule files, with the right type of value.
    fn is_of_a_rule_file(&self) -> bool {
        match self.key.as_str() {
            "moves" | "classes" => self.value.starts_with(['[', '{']),
            "from" => self.value.starts_with(['"', '\'']),
            "format" => self.value.starts_with(|first: char| first.is_ascii_digit()),
            _ => false,
        }
    }
}

/// Both `a.b = 1` and `[a]` make `a` a table, so they read as `a = {`.
fn entry(line: &str) -> Option<Entry<'_>> {
    const TABLE: &str = "{";
    let line = line.trim();
    let (path, value) = match line.strip_prefix('[') {
        Some(header) => (header.trim_start_matches('[').split(']').next()?, TABLE),
        None => line.split_once('=')?,
    };
    let (key, value) = match path.split_once('.') {
        Some((first_key, _)) => (first_key, TABLE),
        None => (path, value),
    };
    let key = key.trim().trim_matches(['"', '\'']);
    if key.is_empty() || !key.chars().all(char::is_alphabetic) {
        return None;
    }
    Some(Entry { key: key.to_lowercase(), value: value.trim() })
}

/// What a Markdown code fence holds, on the lines where it stood. A fence after the first key is
/// part of a picture.
fn unfenced(text: &str) -> Cow<'_, str> {
    let Some(opening) = text.lines().take_while(|line| entry(line).is_none()).position(is_fence)
    else {
        return text.into();
    };
    let inside: Vec<_> =
        text.lines().skip(opening + 1).take_while(|line| !is_fence(line)).collect();
    ("\n".repeat(opening + 1) + &inside.join("\n")).into()
}
