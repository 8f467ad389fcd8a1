//! Lowers a rule puzzle to a ground task: every rule at every spot of one board.
//!
//! 1. `variants` turns each rule in each of its directions, which gives a `pattern`.
//! 2. `reach` finds the symbols that each cell can ever hold. A cell with several is a variable.
//! 3. `operators` grounds each pattern wherever it can match, and `actions` joins those into moves.
//! 4. `goals` gives the formulas of the goal and of `never`, and `hints` passes on what the board's
//!    geometry suggests.
//!
//! Edges and thin walls only decide where a pattern can lie, so the task knows nothing of them.
//!
//! What the task's numbers stand for stays behind, in a [`Grounding`].

mod actions;
mod alphabet;
mod goals;
mod grounding;
mod hints;
mod matching;
mod movers;
mod operators;
mod pattern;
mod pieces;
mod reach;
mod sites;
mod variants;

use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;
use mice_task::{Task, Values};

use self::alphabet::Alphabet;
pub(crate) use self::grounding::Grounding;
pub(crate) use self::matching::forbidden_picture;
pub(crate) use self::movers::RuleMove;
pub use self::pieces::{RigidPiece, alike_pieces, rigid_pieces};
use self::variants::Patterns;
use crate::syntax::{Definition, Workload};

/// About what the patterns, their sites and the search for domains take, for each pattern cell.
const WORKING_BYTES_PER_CELL: usize = 32;

/// A task for the definition's start, and for every other that fits its domains. Any symbol that
/// the start has in one of the `pooled` cells may stand in all of them.
pub(crate) fn lower(
    definition: &Definition,
    pooled: &[usize],
    meter: &mut Meter,
) -> Result<(Task, Grounding), Halt> {
    let mut memory = Reservation::new(&meter.memory);
    memory.add(Workload::of(definition)?.pattern_cells * WORKING_BYTES_PER_CELL)?;

    let alphabet = Alphabet::new(definition);
    let patterns = Patterns::new(definition, &alphabet, meter)?;
    let at_start = start_domains(definition, &alphabet, pooled);
    let domains = reach::reachable_domains(at_start, definition, &alphabet, &patterns, meter)?;

    let mut grounding = Grounding::new(definition, alphabet, patterns, domains);
    let (operators, sites) = operators::ground(&grounding, &mut memory, meter)?;
    grounding.sites = sites;
    let rules = definition.rules();
    let task = Task {
        domains: grounding.cells.iter().map(|&cell| grounding.domains[cell]).collect(),
        operators: Arc::new(operators),
        actions: actions::lower(&grounding),
        goal: goals::lower(&grounding, &mut memory, meter)?,
        forbidden: goals::lower_never(&grounding, &mut memory, meter)?,
        interchangeable: grounding.alike.iter().map(|set| grounding.alphabet.list(set)).collect(),
        has_costs: rules.is_weighted(),
        hints: hints::lower(&grounding),
    };
    Ok((task, grounding))
}

/// For each cell, the value that it begins with. A pooled cell gets those of the whole pool.
fn start_domains(definition: &Definition, alphabet: &Alphabet, pooled: &[usize]) -> Vec<Values> {
    let symbols = &definition.start.pieces.cells;
    let mut domains: Vec<_> = symbols.iter().map(|&symbol| alphabet.values(symbol)).collect();
    let pool = pooled.iter().fold(Values::NONE, |pool, &cell| pool | domains[cell]);
    for &cell in pooled {
        domains[cell] = pool;
    }
    domains
}
