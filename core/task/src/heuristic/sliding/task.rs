//! A token task seen as tiles that slide along the edges of a graph, as in the fifteen puzzle.
//!
//! The *gap* is the symbol that every operator moves. A *slide* swaps a gap with one other token,
//! which is a *tile*. This file checks that a task has that form, and that additive pattern
//! databases would be strong on it.

use std::sync::Arc;

use mice_search::space::bits::Bits;

use crate::explanation::{Culprit, Obstacle};
use crate::heuristic::tokens::{Operator, TokenTask, Transfer};

/// A set of cells, with a bit for each.
pub(super) type Cells = u64;

/// Databases tell alike tiles apart, so they are weak where most tiles come in larger numbers than
/// this.
const FEW_ALIKE: usize = 4;

/// A tile whose place in the goal is known, up to swapping it with one that is alike.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub symbol: u8,
    /// One of `goals`, which no other tile has.
    pub home: usize,
    /// The goal cells of its symbol.
    pub goals: Cells,
}

/// A task that additive pattern databases can serve.
pub struct SlidingTask {
    pub(super) task: Arc<TokenTask>,
    /// The symbol of a gap.
    pub(super) gap: u8,
    /// The tiles that the goal places, sorted by symbol. No database counts the others.
    pub(super) tiles: Vec<Tile>,
    /// Where some tile can slide to from each cell.
    pub(super) slides: Vec<Cells>,
    /// Where the goal may have a gap.
    pub(super) gap_goals: Cells,
    /// The cost of the cheapest operator.
    pub(super) least_cost: u32,
    /// Whether [`gap_cursor`](super::gap_cursor) can search it.
    pub has_cursor: bool,
}

impl SlidingTask {
    /// It fails if the task is of another kind, or its databases would be weak.
    pub(crate) fn new(task: &Arc<TokenTask>) -> Result<Self, Obstacle> {
        if !task.is_exact {
            return Err(Culprit::Puzzle.because("has a rule with `unless`"));
        }
        if task.cell_count() > Cells::BITS as usize {
            return Err(Culprit::Puzzle.because("has over 64 cells"));
        }
        let no_gap = Culprit::Puzzle.because("has no gap that every move needs");
        let gap = *task.always_moved().first().ok_or(no_gap)?;
        let least_cost = task.operators.iter().map(|operator| operator.cost).min().ok_or(no_gap)?;

        let mut slides = vec![0; task.cell_count()];
        for (index, operator) in task.operators.iter().enumerate() {
            let Some(slide) = slide_of(operator, gap) else {
                return Err(Culprit::Operator(index).because("moves more than one tile"));
            };
            // The databases count moves, which says nothing of the cost if a move may be free.
            if operator.cost == 0 {
                return Err(Culprit::Operator(index).because("is free"));
            }
            slides[usize::from(slide.from)] |= 1 << slide.to;
        }

        let tiles = placed_tiles(task, gap);
        let with_few_twins =
            tiles.iter().filter(|tile| task.count(tile.symbol) <= FEW_ALIKE).count();
        if 2 * with_few_twins <= tiles.len() {
            return Err(Culprit::Goal.because("places few tiles that are unlike the others"));
        }

        let gap_goals =
            Cells::from_fn(task.cell_count() as u32, |cell| task.goal_allows(cell, gap));
        let has_cursor = suits_a_cursor(task, gap, least_cost, tiles.len());
        Ok(Self { task: Arc::clone(task), gap, tiles, slides, gap_goals, least_cost, has_cursor })
    }

    pub(super) fn cell_count(&self) -> usize {
        self.slides.len()
    }

    /// The hinted permutations that keep the slides and the goal, the identity aside.
    /// Each gives the image of every cell.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Vec<usize>> {
        self.task.permutations.iter().filter(|image| self.is_kept_by(image)).cloned()
    }

    /// Whether mapping each cell to its `image` keeps the slides, and the goal up to renaming
    /// tiles.
    fn is_kept_by(&self, image: &[usize]) -> bool {
        let image_of = |cells: Cells| cell_set(cells.ones().map(|cell| image[cell as usize]));
        let has_tile_for = |goals: Cells| self.tiles.iter().any(|tile| tile.goals == goals);
        let keeps_slides = (0..self.cell_count())
            .all(|cell| self.slides[image[cell]] == image_of(self.slides[cell]));
        let keeps_gap_goals = image_of(self.gap_goals) == self.gap_goals;
        let keeps_tile_goals = self.tiles.iter().all(|tile| has_tile_for(image_of(tile.goals)));
        keeps_slides && keeps_gap_goals && keeps_tile_goals
    }
}

/// The tile's move, if the operator only swaps a tile with a gap.
pub(super) fn slide_of(operator: &Operator, gap: u8) -> Option<&Transfer> {
    if operator.moving().count() != 2 {
        return None;
    }
    operator.moving().find(|transfer| !transfer.allows(gap))
}

/// The tiles of the symbols that have a goal cell for each token.
fn placed_tiles(task: &TokenTask, gap: u8) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for symbol in task.symbols().filter(|&symbol| symbol != gap) {
        let goals = cell_set(task.goal_cells(symbol));
        if goals.count_ones() as usize == task.count(symbol) {
            tiles.extend(task.goal_cells(symbol).map(|home| Tile { symbol, home, goals }));
        }
    }
    tiles
}

/// A cursor needs one gap, and moves that all cost the same and depend on no third cell.
fn suits_a_cursor(task: &TokenTask, gap: u8, least_cost: u32, placed_tiles: usize) -> bool {
    let is_plain =
        |operator: &Operator| operator.cost == least_cost && operator.transfers.len() == 2;
    // It keeps no table of states, so the moves of tiles that no database counts would multiply
    // unchecked.
    let most_tiles_are_placed = 4 * placed_tiles >= 3 * (task.cell_count() - 1);
    task.count(gap) == 1 && task.operators.iter().all(is_plain) && most_tiles_are_placed
}

fn cell_set(cells: impl Iterator<Item = usize>) -> Cells {
    cells.fold(0, |set, cell| set | (1 << cell))
}
