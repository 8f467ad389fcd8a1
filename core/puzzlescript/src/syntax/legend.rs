//! The section LEGEND: `a = b`, `a = b or c`, and `a = b and c`.

use super::forks;
use super::lines::{Line, quoted};
use super::names::{Compound, Names, Noun};
use crate::model::{Error, Result, limits};

pub(super) fn read(lines: &[Line], names: &mut Names) -> Result<()> {
    for line in lines {
        let text = line.text();
        if !text.is_empty() {
            define(line, split_entry(line, &text)?, names)?;
        }
    }
    Ok(())
}

/// An entry as it is written: `name = parts`, with one `joiner` between all the parts.
struct Entry<'a> {
    name: &'a str,
    parts: Vec<&'a str>,
    /// `and` or `or`. It is `None` if there is only one part.
    joiner: Option<&'a str>,
}

fn split_entry<'a>(line: &Line, text: &'a str) -> Result<Entry<'a>> {
    let malformed = || {
        let message = "an entry of the legend is `A = B`, `A = B or C` or `A = B and C`";
        forks::or_else(line, text, message.to_owned())
    };
    let (name, definition) = text.split_once('=').ok_or_else(malformed)?;
    let name = name.trim_end();
    let words: Vec<&str> = definition.split_whitespace().collect();
    if name.is_empty() || name.contains(char::is_whitespace) || words.len().is_multiple_of(2) {
        return Err(malformed());
    }

    // Names and joiners alternate, as in `b or c or d`.
    let parts = words.iter().step_by(2).copied().collect();
    let joiners: Vec<&str> = words.iter().skip(1).step_by(2).copied().collect();
    if let Some(odd) = joiners.iter().find(|&&word| word != "and" && word != "or") {
        let message = format!("expected `and` or `or`, found {}", quoted(odd));
        return Err(forks::or_else(line, odd, message));
    }
    if joiners.iter().any(|joiner| *joiner != joiners[0]) {
        return Err(line.error("one entry of the legend cannot mix `and` with `or`"));
    }
    Ok(Entry { name, parts, joiner: joiners.first().copied() })
}

/// Defines another name for an object, a *property* with `or`, or an *aggregate* with `and`.
fn define(line: &Line, entry: Entry, names: &mut Names) -> Result<()> {
    let Entry { name, parts, joiner } = entry;
    let parts: Vec<Noun> =
        parts.iter().map(|word| names.look_up(line, word)).collect::<Result<_>>()?;
    let is_aggregate = match (joiner, parts[0]) {
        (None, Noun::Object(_)) => return names.define(line, name, parts[0]),
        // A second name for a property is a property of its own, which a rule binds separately.
        (Some("or"), _) | (None, Noun::Property(_)) => false,
        _ => true,
    };

    let mut members = Vec::new();
    for part in &parts {
        let is_other_kind = match part {
            Noun::Object(_) => false,
            Noun::Property(_) => is_aggregate,
            Noun::Aggregate(_) => !is_aggregate,
        };
        if is_other_kind {
            return Err(line.error(format_args!(
                "{} mixes names that are defined with `and` and with `or`",
                quoted(name)
            )));
        }
        members.extend_from_slice(names.members(part));
        if members.len() > limits::MEMBERS {
            return Err(Error::limit(line.number, "too many objects in one name", limits::MEMBERS));
        }
    }

    let index = names.compounds.len();
    let noun = if is_aggregate { Noun::Aggregate(index) } else { Noun::Property(index) };
    let compound = Compound { name: name.to_owned(), line: line.number, members, is_aggregate };
    names.compounds.push(compound);
    names.define(line, name, noun)
}
