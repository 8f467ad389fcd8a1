//! How much work it is to compile a puzzle, and the limits on that.
//!
//! All is counted without compiling, so that a puzzle past a limit is refused at once.

use mice_search::model::{Error, Result};
use mice_search::text::{LineCol, grouped};

use super::definition::Definition;
use super::picture::Picture;
use super::placement::count_likely_placements;
use super::rewrite::Rewrite;
use super::rule::{Forced, Rule};
use super::rule_set::RuleSet;
use super::surface::Surface;

/// The cells of all patterns, counted wherever they fit.
const MAX_PATTERN_CELLS: usize = 2_000_000;
/// The ways to lay all rules in several places on the board.
const MAX_PLACEMENTS: usize = 10_000_000;
/// The cells of their pictures, counted in each of those ways.
const MAX_PLACED_CELLS: usize = 100_000_000;
/// The cells that the goals and `never` look at.
const MAX_GOAL_CELLS: usize = 2_000_000;

/// A rewrite in one of its directions.
struct Turned<'a> {
    rewrite: &'a Rewrite,
    turn: usize,
    /// Where in the file an error for passing a limit points.
    place: LineCol,
}

/// The cells that compiling goes over.
pub(crate) struct Workload {
    /// The cells of all patterns, counted wherever they fit. Each place of a rule counts alone.
    pub pattern_cells: usize,
    /// The cells of all rules in several places, counted in each combination of places.
    pub placed_cells: usize,
    pub goal_cells: usize,
}

impl Workload {
    /// Fails at the rule that takes it past a limit.
    pub fn of(definition: &Definition) -> Result<Self> {
        let goal_cells = goal_cells(definition)?;
        // This limit bounds the work of counting placements, so it comes first.
        let pattern_cells = pattern_cells(definition)?;
        Ok(Self { pattern_cells, placed_cells: placed_cells(definition)?, goal_cells })
    }
}

/// The rewrites of all moves and forced rules, in each of their directions.
fn turned_rewrites(rules: &RuleSet) -> impl Iterator<Item = Turned<'_>> {
    let of_moves = rules.moves.iter().flat_map(turned_move);
    of_moves.chain(turned_forced(&rules.after, 0))
}

/// A move's rewrite and its forced rules, in each of its directions. The move is blamed for all.
fn turned_move(rule: &Rule) -> impl Iterator<Item = Turned<'_>> {
    let place = rule.place;
    rule.turns.iter().flat_map(move |&turn| {
        let step = rule.rewrite().map(|rewrite| Turned { rewrite, turn, place });
        let forced = turned_forced(&rule.after, turn).map(move |turned| Turned { place, ..turned });
        step.into_iter().chain(forced)
    })
}

/// Forced rules in each of their directions, all turned further along with their move.
fn turned_forced(list: &[Forced], further_turn: usize) -> impl Iterator<Item = Turned<'_>> {
    list.iter().flat_map(move |Forced { rewrite, turns, place }| {
        turns.iter().map(move |turn| Turned { rewrite, turn: turn + further_turn, place: *place })
    })
}

/// The cells of a turned picture, counted wherever it fits.
fn cells_everywhere(picture: &Picture, turn: usize, surface: &Surface) -> usize {
    surface.origins(picture, turn).count() * picture.cells.len()
}

fn pattern_cells(definition: &Definition) -> Result<usize> {
    let surface = Surface::of(&definition.start);
    let mut total = 0;
    for Turned { rewrite, turn, place } in turned_rewrites(definition.rules()) {
        for part in &rewrite.parts {
            total += cells_everywhere(&part.from, turn, &surface);
        }
        if total > MAX_PATTERN_CELLS {
            let most = grouped(MAX_PATTERN_CELLS);
            let limit = format!("{most} pattern cells over all spots and directions");
            return Err(
                Error::limit("too many rules for a board of this size", limit).within(place)
            );
        }
    }
    Ok(total)
}

fn placed_cells(definition: &Definition) -> Result<usize> {
    let rules = definition.rules();
    if !rules.rewrites().any(Rewrite::has_several_places) {
        return Ok(0);
    }
    let written = rules.written_symbols();
    let mut placements = 0_usize;
    let mut cells = 0_usize;
    for Turned { rewrite, turn, place } in turned_rewrites(rules) {
        if !rewrite.has_several_places() {
            continue;
        }
        let mut combinations = 1_usize;
        for part in &rewrite.parts {
            let count = count_likely_placements(part, turn, &definition.start, &written);
            combinations = combinations.saturating_mul(count);
        }
        placements = placements.saturating_add(combinations);
        cells = cells.saturating_add(combinations.saturating_mul(rewrite.changes().count()));
        if placements > MAX_PLACEMENTS || cells > MAX_PLACED_CELLS {
            return Err(too_many_placements().within(place));
        }
    }
    Ok(cells)
}

fn too_many_placements() -> Error {
    let problem = "this rule in several places can lie in too many ways; \
        join two of its pictures, or pin one to marks with `on`";
    let placements = grouped(MAX_PLACEMENTS);
    let cells = grouped(MAX_PLACED_CELLS);
    Error::limit(problem, format!("{placements} placements, with {cells} cells in all"))
}

fn goal_cells(definition: &Definition) -> Result<usize> {
    let surface = Surface::of(&definition.start);
    let board_cells = definition.start.pieces.cells.len();
    let mut pictured = 0;
    for forbidden in &definition.rules().never {
        pictured += cells_everywhere(&forbidden.picture, 0, &surface);
    }
    for (goal, _) in definition.goals.iter() {
        if goal.names_cells() {
            pictured += board_cells;
        }
        pictured += goal.rows.len() * board_cells;
        for picture in goal.anywhere.iter().chain(&goal.nowhere) {
            pictured += cells_everywhere(picture, 0, &surface);
        }
    }
    if pictured > MAX_GOAL_CELLS {
        let limit = format!("{} cells over all pictures and covers", grouped(MAX_GOAL_CELLS));
        let problem = if definition.rules().never.is_empty() {
            "too many goals for a board of this size"
        } else {
            "too many goals and `never` pictures for a board of this size"
        };
        return Err(Error::limit(problem, limit));
    }
    // A count looks at every cell too, but takes no room for that.
    Ok(pictured.max(definition.goals.len() * board_cells))
}
