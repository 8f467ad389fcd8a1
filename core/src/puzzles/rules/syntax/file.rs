//! Reads a rule file in format 1, and says where it is wrong.

use std::collections::BTreeMap;
use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::definition::{ANY, DIRECTIONS, Definition, Goal, Picture, Rule};
use crate::model::{Error, ParseError, Result};
use crate::text::{LineCol, grouped, quoted, unknown};

const FORMAT: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_RULES: usize = 4096;
const KEYS: [&str; 6] = ["start", "goal", "moves", "classes", "name", "format"];

type Value<'a> = Spanned<DeValue<'a>>;

/// A table's entries by their keys in lower case, with the place of the table for those that are missing.
struct Fields<'a, 'b> {
    offset: usize,
    values: BTreeMap<String, &'b Value<'a>>,
}

struct File<'a> {
    text: &'a str,
    /// The offset at which each line begins.
    lines: Vec<usize>,
}

impl<'a> File<'a> {
    fn place(&self, offset: usize) -> LineCol {
        let line = self.lines.partition_point(|&start| start <= offset);
        let start = self.lines[line - 1];
        LineCol { line, ..LineCol::of(&self.text[start..], offset - start) }
    }

    fn error<T>(&self, at: &Spanned<T>, message: impl Display) -> Error {
        self.place(at.span().start).error(message)
    }

    fn fields<'b>(&self, table: &'b DeTable<'a>, offset: usize, known: &[&str]) -> Result<Fields<'a, 'b>> {
        let mut values = BTreeMap::new();
        for (key, value) in table {
            let name = key.get_ref().to_lowercase();
            if !known.contains(&name.as_str()) {
                return Err(self.error(key, unknown("key", key.get_ref(), known)));
            } else if values.insert(name, value).is_some() {
                return Err(self.error(key, format_args!("{} is given twice; remove one", quoted(key.get_ref()))));
            }
        }
        Ok(Fields { offset, values })
    }

    fn required<'b>(&self, fields: &Fields<'a, 'b>, key: &str) -> Result<&'b Value<'a>> {
        fields
            .values
            .get(key)
            .copied()
            .ok_or_else(|| self.place(fields.offset).error(format_args!("`{key}` is missing; add it")))
    }

    fn table<'b>(&self, value: &'b Value<'a>, example: &str) -> Result<&'b DeTable<'a>> {
        value.get_ref().as_table().ok_or_else(|| self.error(value, format_args!("expected a table such as {example}")))
    }

    /// Reads a string, and places an error within it where the string has no escapes.
    fn string<T>(&self, value: &Value<'_>, read: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T> {
        let found = value.get_ref().type_str();
        let text = value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.error(value, format_args!("expected text in quotes, not this {found}")))?;
        read(text).map_err(|error| {
            let within = self.text[value.span()].rfind(text).map_or(0, |start| start + error.offset);
            error.error.within(self.place(value.span().start + within))
        })
    }

    fn integer(value: &Value<'_>) -> Option<i64> {
        value.get_ref().as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
    }

    /// A list, or one value in place of a list of one.
    fn list<'b>(value: &'b Value<'a>) -> &'b [Value<'a>] {
        value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list)
    }

    fn letter<T: AsRef<str>>(&self, key: &Spanned<T>) -> Result<char> {
        let mut letters = key.get_ref().as_ref().chars();
        let letter = letters.next().filter(|&letter| letters.next().is_none() && is_symbol(letter));
        letter.ok_or_else(|| {
            self.error(
                key,
                format_args!(
                    "{} must be one character, other than `?`, `/` or a space",
                    quoted(key.get_ref().as_ref())
                ),
            )
        })
    }

    fn check_format(&self, root: &DeTable<'a>) -> Result<()> {
        let Some((_, value)) = root.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("format")) else {
            return Ok(());
        };
        match Self::integer(value) {
            Some(FORMAT) => Ok(()),
            Some(newer) if newer > FORMAT => Err(self.error(
                value,
                format_args!("format {newer} is newer than this version reads ({FORMAT}); upgrade mice_solver"),
            )),
            _ => Err(self.error(value, format_args!("format must be the number {FORMAT}"))),
        }
    }

    fn classes(&self, value: &Value<'a>) -> Result<BTreeMap<char, Vec<char>>> {
        let table = self.table(value, r#"{ m = "<>" }"#)?;
        let letters = table.keys().map(|key| self.letter(key)).collect::<Result<Vec<_>>>()?;
        let members = |text: &str| {
            let members = || text.char_indices().filter(|(_, letter)| !letter.is_whitespace());
            match members().find(|(_, letter)| !is_symbol(*letter) || letters.contains(letter)) {
                Some((offset, letter)) => Err(ParseError::new(
                    offset,
                    format_args!("`{letter}` cannot be in a class; list only symbols of the board"),
                )),
                None if members().next().is_none() => {
                    Err(ParseError::new(0, "the class is empty; list the symbols that it stands for"))
                }
                None => Ok(members().map(|(_, letter)| letter).collect()),
            }
        };
        letters.iter().zip(table.values()).map(|(&letter, value)| Ok((letter, self.string(value, members)?))).collect()
    }

    fn goal(&self, value: &Value<'a>, start: &Picture) -> Result<Goal> {
        let Some(table) = value.get_ref().as_table() else {
            let goal = Goal::Picture(self.string(value, Picture::read)?);
            return goal.misfit(start).map_or(Ok(goal), |problem| Err(self.error(value, problem)));
        };
        let counts = self.required(&self.fields(table, value.span().start, &["count"])?, "count")?;
        let count = |(key, value)| {
            let count = Self::integer(value).and_then(|count| count.try_into().ok());
            Ok((self.letter(key)?, count.ok_or_else(|| self.error(value, "a count must be a whole number from 0 up"))?))
        };
        match self.table(counts, "{ o = 1 }")? {
            table if table.is_empty() => Err(self.error(counts, "nothing is counted; write { o = 1 }, say")),
            table => table.iter().map(count).collect::<Result<_>>().map(Goal::Count),
        }
    }

    fn turns(&self, value: &Value<'a>) -> Result<Vec<usize>> {
        let mut turns = Vec::new();
        for item in Self::list(value) {
            let listed =
                self.string(item, |word| match DIRECTIONS.iter().position(|known| known.eq_ignore_ascii_case(word)) {
                    Some(turn) => Ok(turn..turn + 1),
                    None if word.eq_ignore_ascii_case("all") => Ok(0..4),
                    None => {
                        Err(ParseError::new(0, unknown("direction", word, &["right", "down", "left", "up", "all"])))
                    }
                })?;
            turns.extend(listed.filter(|turn| !turns.contains(turn)).collect::<Vec<_>>());
        }
        if turns.is_empty() {
            Err(self.error(value, "no direction is listed; give one, or leave `directions` out"))
        } else {
            Ok(turns)
        }
    }

    fn rule(&self, value: &Value<'a>, classes: &BTreeMap<char, Vec<char>>) -> Result<Rule> {
        let table = self.table(value, r#"{ name = "step", from = ">_", to = "_>" }"#)?;
        let fields = self.fields(table, value.span().start, &["name", "from", "to", "directions"])?;
        let name = self.string(self.required(&fields, "name")?, |name| match name.trim() {
            "" => Err(ParseError::new(0, "the name is empty; give the move one")),
            _ => Ok(name.to_owned()),
        })?;
        let from = self.string(self.required(&fields, "from")?, Picture::read)?;
        let to = self.string(self.required(&fields, "to")?, |text| {
            let to = Picture::read(text)?;
            if !to.is_shaped_as(&from) {
                return Err(ParseError::new(
                    0,
                    format_args!("`to` is {} but `from` is {}; give them one shape", to.shape(), from.shape()),
                ));
            }
            match text.char_indices().find(|(_, letter)| classes.contains_key(letter) && !from.cells.contains(letter)) {
                Some((offset, letter)) => Err(ParseError::new(
                    offset,
                    format_args!("`to` writes the class `{letter}`, which `from` does not bind; use it in `from` too"),
                )),
                None => Ok(to),
            }
        })?;
        let turns = fields.values.get("directions").map_or(Ok(vec![0]), |value| self.turns(value))?;
        Ok(Rule { name, from, to, turns, place: self.place(value.span().start) })
    }
}

fn is_symbol(letter: char) -> bool {
    !(letter == ANY || letter == '/' || letter.is_whitespace())
}

pub(crate) fn read_rule_file(text: &str) -> Result<Definition> {
    if text.len() > MAX_BYTES {
        return Err(Error::limit("the rule file is too large", format_args!("{} bytes", grouped(MAX_BYTES))));
    }
    let file = File {
        text,
        lines: std::iter::once(0).chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect(),
    };
    let not_toml = |error: toml::de::Error| {
        LineCol::of(text, error.span().map_or(0, |span| span.start))
            .error(format_args!("not valid TOML: {}", error.message()))
    };
    let root = DeTable::parse(text).map_err(not_toml)?;
    // A newer format may have keys that this version does not know, so it is looked at first.
    file.check_format(root.get_ref())?;
    let fields = file.fields(root.get_ref(), 0, &KEYS)?;
    let mut definition = Definition {
        name: fields.values.get("name").map(|value| file.string(value, |name| Ok(name.to_owned()))).transpose()?,
        classes: fields.values.get("classes").map(|value| file.classes(value)).transpose()?.unwrap_or_default(),
        start: Picture { width: 1, cells: Vec::new() },
        goals: Vec::new(),
        rules: Vec::new(),
    };
    definition.start = file.string(file.required(&fields, "start")?, |text| definition.read_board(text))?;
    let (goals, moves) = (file.required(&fields, "goal")?, file.required(&fields, "moves")?);
    if File::list(goals).is_empty() {
        return Err(file.error(goals, "the list of goals is empty; add one"));
    } else if let Some(extra) = [goals, moves].iter().find_map(|list| File::list(list).get(MAX_RULES)) {
        return Err(Error::limit("the list is too long", grouped(MAX_RULES)).within(file.place(extra.span().start)));
    }
    let goal = |value| Ok((file.goal(value, &definition.start)?, Some(file.place(value.span().start))));
    definition.goals = File::list(goals).iter().map(goal).collect::<Result<_>>()?;
    definition.rules =
        File::list(moves).iter().map(|value| file.rule(value, &definition.classes)).collect::<Result<_>>()?;
    Ok(definition)
}
