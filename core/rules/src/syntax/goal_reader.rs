//! Reads the goals of a rule file, and the pictures of `never`, which are matched as goals are.

use mice_search::model::{ParseError, Result};
use mice_search::text::LineCol;
use toml::de::DeTable;

use super::board::Board;
use super::format::{Format, KnownKeys};
use super::goal::{Goal, row_misfit};
use super::letters::read_matched_letter;
use super::picture::{EMPTY, Picture};
use super::rule_set::{Forbidden, RuleSet};
use super::source::{Source, Value, integer};

const GOAL_KEYS: KnownKeys = KnownKeys {
    always: &["count"],
    from_format_2: &["cover"],
    from_format_3: &["anywhere", "nowhere", "rows"],
};

/// One goal or a list, each with its place in the file.
pub(super) fn read_goals<'a>(
    source: &Source<'a>,
    list: &Value<'a>,
    start: &Board,
) -> Result<Vec<(Goal, Option<LineCol>)>> {
    let mut goals = Vec::new();
    for value in source.list(list)? {
        let goal = match value.get_ref().as_table() {
            Some(table) => read_table(source, table, source.place(value), start)?,
            None => {
                Goal::picture(source.string(value, |text| read_goal_picture(text, &start.rules))?)
            }
        };
        if let Some(problem) = goal.misfit(&start.pieces) {
            return Err(source.error(value, problem));
        }
        goals.push((goal, Some(source.place(value))));
    }
    if goals.is_empty() {
        return Err(source.error(list, "the list of goals is empty; add one"));
    }
    Ok(goals)
}

/// A goal sees only pieces, so a symbol of the floor stands for its piece, unless it is a piece
/// itself.
pub(crate) fn read_goal_picture(text: &str, rules: &RuleSet) -> Result<Picture, ParseError> {
    rules.refuse_cycles(text)?;
    let mut picture = Picture::read(text, rules.max_cells)?;
    for pair in &rules.floor {
        if !picture.cells.contains(&pair.symbol) {
            continue;
        }
        let mut parts = rules.rewrites().flat_map(|rewrite| &rewrite.parts);
        let is_piece = parts.any(|part| part.to.cells.contains(&pair.symbol))
            || rules.is_in_cycle(pair.symbol)
            || rules.floor.iter().any(|other| other.piece == pair.symbol);
        if !is_piece {
            picture.replace(pair.symbol, pair.piece);
        }
    }
    Ok(picture)
}

pub(super) fn read_never<'a>(
    source: &Source<'a>,
    list: &Value<'a>,
    rules: &RuleSet,
) -> Result<Vec<Forbidden>> {
    let mut never = Vec::new();
    for value in source.list(list)? {
        let picture = source.string(value, |text| read_goal_picture(text, rules))?;
        never.push(Forbidden { picture, place: source.place(value) });
    }
    Ok(never)
}

/// A goal with keys, which must all hold.
fn read_table<'a>(
    source: &Source<'a>,
    table: &DeTable<'a>,
    place: LineCol,
    start: &Board,
) -> Result<Goal> {
    let rules = &start.rules;
    let entries = source.entries(table, place, GOAL_KEYS)?;
    if table.is_empty() {
        if source.format >= Format::Three {
            let keys = "`count`, `cover`, `anywhere`, `nowhere` or `rows`";
            return Err(place.error(format_args!("the goal is empty; give it {keys}")));
        }
        entries.required("count")?;
    }

    let mut goal = Goal::default();
    if let Some(value) = entries.get("cover") {
        goal.cover = read_cover(source, value, rules)?;
    }
    if let Some(value) = entries.get("count") {
        goal.counts =
            read_by_letter(source, value, "{ o = 1 }", |count| read_count(source, count))?;
        for &(letter, _) in &goal.counts {
            let refused = rules.refuse_cycles(&String::from(letter));
            refused.map_err(|refusal| refusal.error.within(source.place(value)))?;
        }
    }
    if let Some(value) = entries.get("anywhere") {
        goal.anywhere = read_pictures(source, value, |text| read_goal_picture(text, rules))?;
    }
    if let Some(value) = entries.get("nowhere") {
        goal.nowhere = read_pictures(source, value, |text| read_goal_picture(text, rules))?;
    }
    if let Some(value) = entries.get("rows") {
        goal.rows = read_pictures(source, value, |text| read_row(text, start))?;
    }
    Ok(goal)
}

/// A picture, or a list that is not empty.
fn read_pictures<'a>(
    source: &Source<'a>,
    list: &Value<'a>,
    read: impl Fn(&str) -> Result<Picture, ParseError>,
) -> Result<Vec<Picture>> {
    let values = source.list(list)?;
    if values.is_empty() {
        return Err(source.error(list, "the list of pictures is empty; add one"));
    }
    values.iter().map(|value| source.string(value, &read)).collect()
}

fn read_row(text: &str, start: &Board) -> Result<Picture, ParseError> {
    let row = read_goal_picture(text, &start.rules)?;
    match row_misfit(&row, &start.pieces) {
        Some(problem) => Err(ParseError::new(0, problem)),
        None => Ok(row),
    }
}

fn read_count(source: &Source<'_>, value: &Value<'_>) -> Result<u32> {
    let count = integer(value).and_then(|count| count.try_into().ok());
    count.ok_or_else(|| source.error(value, "a count must be a whole number from 0 up"))
}

fn read_cover<'a>(
    source: &Source<'a>,
    value: &Value<'a>,
    rules: &RuleSet,
) -> Result<Vec<(char, char)>> {
    let example = r#"{ "." = "$" }"#;
    let read_letter =
        |letter: &Value<'a>| source.string(letter, |text| read_matched_letter(text, rules));
    let cover = read_by_letter(source, value, example, read_letter)?;
    for &(mark, _) in &cover {
        if mark != EMPTY && rules.floor.iter().all(|pair| pair.mark != mark) {
            let problem = format!(
                r#"`{mark}` is no mark; add it to `floor`, as in {{ "{mark}" = "_{mark}" }}"#
            );
            return Err(source.error(value, problem));
        }
    }
    Ok(cover)
}

/// A table from letters to values, which must not be empty.
fn read_by_letter<'a, T>(
    source: &Source<'a>,
    value: &Value<'a>,
    example: &str,
    read: impl Fn(&Value<'a>) -> Result<T>,
) -> Result<Vec<(char, T)>> {
    let table = source.table(value, example)?;
    if table.is_empty() {
        let problem = format!("nothing is counted or covered; write {example}, say");
        return Err(source.error(value, problem));
    }
    table.iter().map(|(key, value)| Ok((source.letter(key)?, read(value)?))).collect()
}
