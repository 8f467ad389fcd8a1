//! What each slot of a level can ever hold. A *slot* is one layer of one cell, and its *content* is
//! a kind of object with a movement.
//!
//! [`fixpoint`] computes these sets. They may be too large, but every real content is among them.
//! So a rule that cannot match them is dropped, and a slot that has only one kind needs no room in
//! a state. This file holds the sets and answers questions about them, and [`changes`] tells what a
//! rule can do to them.

mod changes;
mod fixpoint;

pub(crate) use self::changes::Change;
use super::cell_set::CellSet;
use crate::model::{Board, Content, Game, Grid, Kind, Kinds, Movement, Segment, Test};

pub(crate) struct Reach {
    pub grid: Grid,
    layers: Vec<LayerReach>,
    /// By a number of steps and then by a direction, the cells that lie at least so far from the
    /// edge.
    room: Vec<[CellSet; 4]>,
}

struct LayerReach {
    /// By content, the cells that can hold it.
    cells: Vec<CellSet>,
    /// By kind, the cells that can hold it with any movement.
    cells_of_kind: Vec<CellSet>,
    /// The contents that some cell can hold.
    contents: Vec<Content>,
}

impl LayerReach {
    /// Only what the board itself has in a layer.
    fn only(game: &Game, board: &Board, layer: usize) -> Self {
        let grid = board.grid;
        let kinds = game.kinds_in(layer);
        let mut cells_of_kind = vec![CellSet::none(grid); kinds];
        for cell in 0..grid.cells() {
            cells_of_kind[usize::from(board.get(layer, cell))].insert(cell);
        }
        let mut cells = vec![CellSet::none(grid); Content::table_len(kinds)];
        let mut contents = Vec::new();
        for (kind, set) in (0..).zip(&cells_of_kind).filter(|(_, set)| !set.is_empty()) {
            cells[Content::still(kind).index()] = set.clone();
            contents.push(Content::still(kind));
        }
        Self { cells, cells_of_kind, contents }
    }
}

impl Reach {
    pub fn of(game: &Game, board: &Board) -> Self {
        fixpoint::close(Self::only(game, board), game)
    }

    /// Only the board itself.
    fn only(game: &Game, board: &Board) -> Self {
        let grid = board.grid;
        let layers =
            (0..board.layers()).map(|layer| LayerReach::only(game, board, layer)).collect();

        let segments = game.rules.iter().flat_map(|rule| rule.patterns.iter().flatten());
        let longest = segments.map(Vec::len).max().unwrap_or(0).max(2);
        let with_room = |steps: usize, direction: Movement| {
            CellSet::of(grid, (0..grid.cells()).filter(|&cell| grid.room(cell, direction) >= steps))
        };
        let room = (0..longest)
            .map(|steps| Movement::DIRECTIONS.map(|direction| with_room(steps, direction)))
            .collect();
        Self { grid, layers, room }
    }

    /// The contents that a layer can have in some cell.
    pub fn contents(&self, layer: usize) -> &[Content] {
        &self.layers[layer].contents
    }

    /// How many kinds a layer has, counting that of an empty slot.
    pub fn kinds_in(&self, layer: usize) -> usize {
        self.layers[layer].cells_of_kind.len()
    }

    pub fn cells_with(&self, layer: usize, content: Content) -> &CellSet {
        &self.layers[layer].cells[content.index()]
    }

    /// The kinds that a slot can hold, in order.
    pub fn kinds_at(&self, layer: usize, cell: usize) -> Vec<Kind> {
        let sets = (0..).zip(&self.layers[layer].cells_of_kind);
        sets.filter(|(_, set)| set.contains(cell)).map(|(kind, _)| kind).collect()
    }

    /// The cells that can pass a test.
    pub fn passing(&self, test: &Test) -> CellSet {
        let layer = &self.layers[test.layer];
        let Kinds::AnyOf(kinds) = &test.kinds else {
            return self.cells_where(test.layer, |content| test.accepts(content));
        };
        let mut cells = CellSet::none(self.grid);
        for &kind in kinds {
            cells.add(match test.movement {
                Some(movement) => &layer.cells[Content::new(kind, movement).index()],
                None => &layer.cells_of_kind[usize::from(kind)],
            });
        }
        cells
    }

    /// The cells that can fail a test.
    pub fn failing(&self, test: &Test) -> CellSet {
        self.cells_where(test.layer, |content| !test.accepts(content))
    }

    fn cells_where(&self, layer: usize, is_wanted: impl Fn(Content) -> bool) -> CellSet {
        let mut cells = CellSet::none(self.grid);
        for &content in self.contents(layer).iter().filter(|&&content| is_wanted(content)) {
            cells.add(self.cells_with(layer, content));
        }
        cells
    }

    /// The cells that have `steps` more beyond them in a direction.
    fn with_room(&self, steps: usize, direction: Movement) -> &CellSet {
        // `Movement` has `Still` before the four directions.
        &self.room[steps][direction as usize - 1]
    }

    /// The cells where a match of a segment, a run of cells of a rule, can begin.
    pub fn starts(&self, segment: &Segment, direction: Movement) -> CellSet {
        let mut starts = self.with_room(segment.len() - 1, direction).clone();
        for (index, cell) in (0..).zip(segment) {
            for test in &cell.tests {
                let back = -index * self.grid.step(direction);
                starts = starts.intersection(&self.passing(test).shifted(back));
                if starts.is_empty() {
                    return starts;
                }
            }
        }
        starts
    }
}
