//! An answer whose steps were given one by one, so that each item must be one.

use mice_search::model::{Error, Halt, Meter};
use mice_search::text::quoted;

use super::Extracted;
use super::claim::claims_none;
use super::known_lines::KnownLines;
use super::passage::Kind;
use crate::marking::read::{LineReader, Script, Step, StepTable};
use crate::puzzles::WrittenMove;

/// Errors count the items as lines. Without a `reader`, each item is the name of a move.
pub(crate) fn extract_items(
    items: &[String],
    reader: Option<&LineReader<'_>>,
    meter: &mut Meter,
) -> Result<Extracted, Halt> {
    let mut steps = StepTable::new(&meter.memory);
    let mut known = KnownLines::default();
    for (item, number) in items.iter().zip(1..) {
        meter.tick(1)?;
        let Some(reader) = reader else {
            let step = steps.intern(Step::of_move(WrittenMove::Named(item.clone())));
            steps.push(&[step], number)?;
            continue;
        };
        let line = known.read(item.trim(), reader, &mut steps);
        if let Some(Kind::Steps { .. }) = line.kind {
            steps.push(&line.steps, number)?;
        } else if items.len() == 1 && claims_none(item) {
            return Ok(Extracted::ClaimOfNoSolution);
        } else if !item.trim().is_empty() {
            let problem = "is neither a move nor a board of this puzzle";
            return Err(Error::input(format!("item {number}: {} {problem}", quoted(item))).into());
        }
    }
    Ok(Extracted::steps(Script::of_all(steps)))
}
