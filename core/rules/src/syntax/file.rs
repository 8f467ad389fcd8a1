//! Reads a rule file, and says where it is wrong.

use std::sync::Arc;

use mice_search::model::{Error, Result};
use mice_search::text::{LineCol, grouped};
use toml::de::DeTable;

use super::board::Board;
use super::definition::Definition;
use super::format::{Format, KnownKeys};
use super::goal_reader::{read_goals, read_never};
use super::letters::{read_classes, read_cycles, read_edge, read_floor};
use super::look::{lend_class_looks, read_about, read_looks};
use super::move_reader::MoveReader;
use super::rule_set::RuleSet;
use super::source::{Entries, Source, integer};
use super::surface::Walls;

const MAX_BYTES: usize = 1 << 20;
const TOP: LineCol = LineCol { line: 1, column: 1 };
const FILE_KEYS: KnownKeys = KnownKeys {
    always: &["start", "goal", "moves", "classes", "name", "format"],
    from_format_2: &["floor", "after"],
    from_format_3: &["edge", "walls", "cycles", "never", "about", "look"],
};

/// Reads a whole rule file, in the format that it names.
pub fn read_rule_file(text: &str) -> Result<Definition> {
    let root = parse(text)?;
    let mut source = Source::new(text);
    // A newer format may have keys that this version does not know, so it is looked at first.
    source.format = read_format(&source, &root)?;

    let entries = source.entries(&root, TOP, FILE_KEYS)?;
    let start = entries.required("start")?;
    let goals = entries.required("goal")?;
    let rules = Arc::new(read_rules(&source, &entries)?);
    let start = source.string(start, |text| Board::read(text, &rules))?;
    if let Some(problem) = rules.walls.as_ref().and_then(|walls| walls.misfit(&start.pieces)) {
        return Err(source.error(entries.required("walls")?, problem));
    }
    let goals = read_goals(&source, goals, &start)?;
    Ok(Definition { start, goals: goals.into() })
}

/// Reads rules in the newest format, without a start or a goal.
pub fn read_rule_set(text: &str) -> Result<RuleSet> {
    let root = parse(text)?;
    let source = Source::new(text);
    read_rules(&source, &source.entries(&root, TOP, FILE_KEYS)?)
}

fn parse(text: &str) -> Result<DeTable<'_>> {
    if text.len() > MAX_BYTES {
        let limit = format!("{} bytes", grouped(MAX_BYTES));
        return Err(Error::limit("the rule file is too large", limit));
    }
    match DeTable::parse(text) {
        Ok(root) => Ok(root.into_inner()),
        Err(error) => {
            let place = LineCol::of(text, error.span().map_or(0, |span| span.start));
            Err(place.error(format_args!("not valid TOML: {}", error.message())))
        }
    }
}

fn read_format<'a>(source: &Source<'a>, root: &DeTable<'a>) -> Result<Format> {
    let entry = root.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("format"));
    let Some((_, value)) = entry else { return Ok(Format::One) };
    let newest = Format::NEWEST as i64;
    match integer(value) {
        Some(1) => Ok(Format::One),
        Some(2) => Ok(Format::Two),
        Some(3) => Ok(Format::Three),
        Some(newer) if newer > newest => {
            let problem = format!(
                "format {newer} is newer than this version reads ({newest}); upgrade mice_solver"
            );
            Err(source.error(value, problem))
        }
        _ => Err(source.error(value, "format must be the number 1, 2 or 3")),
    }
}

/// Each key is read with the help of those before it.
fn read_rules<'a>(source: &Source<'a>, entries: &Entries<'a, '_>) -> Result<RuleSet> {
    let mut rules = RuleSet::new(source.format.label_style(), source.format.max_cells());
    read_appearance(source, entries, &mut rules)?;
    let listed_moves = entries.required("moves")?;
    read_board_keys(source, entries, &mut rules)?;

    let reader = MoveReader { source, rules: &rules };
    let mut moves = Vec::new();
    for value in source.list(listed_moves)? {
        moves.push(reader.rule(value)?);
    }
    rules.after = reader.forced_rules(entries)?;
    rules.moves = moves;
    if let Some(value) = entries.get("never") {
        rules.never = read_never(source, value, &rules)?;
    }
    lend_class_looks(&mut rules.looks, &rules.classes);
    Ok(rules)
}

/// The keys that change no answer.
fn read_appearance<'a>(
    source: &Source<'a>,
    entries: &Entries<'a, '_>,
    rules: &mut RuleSet,
) -> Result<()> {
    if let Some(value) = entries.get("name") {
        rules.name = Some(source.string(value, |name| Ok(name.to_owned()))?);
    }
    if let Some(value) = entries.get("about") {
        rules.about = Some(source.string(value, read_about)?);
    }
    if let Some(value) = entries.get("look") {
        rules.looks = read_looks(source, value)?;
    }
    Ok(())
}

/// The keys that say what letters mean, and what the board is like.
fn read_board_keys<'a>(
    source: &Source<'a>,
    entries: &Entries<'a, '_>,
    rules: &mut RuleSet,
) -> Result<()> {
    if let Some(value) = entries.get("classes") {
        rules.classes = read_classes(source, value)?;
    }
    if let Some(value) = entries.get("cycles") {
        rules.cycles = read_cycles(source, value, &rules.classes)?;
    }
    if let Some(value) = entries.get("floor") {
        rules.floor = read_floor(source, value, rules)?;
    }
    if let Some(value) = entries.get("edge") {
        rules.edge = source.string(value, |text| read_edge(text, rules))?;
    }
    if let Some(value) = entries.get("walls") {
        rules.walls = Some(source.string(value, |text| Walls::read(text, rules.max_cells))?);
    }
    Ok(())
}
