//! The minimum-cost matching of pieces to the places that need one, where moves may destroy pieces.
//!
//! A *piece* is a value that operators move, other than the walker and the floor. A [`Need`] is a
//! goal cell that a piece must cover, or a hole that one must fill. It is *open* until it is
//! filled. With three crates and two holes, the estimate is the cheapest way to push two crates
//! into the holes, and the *spare* one to where it may stay.
//!
//! **Why it is sound.** No operator makes a counted piece. So each open [`Need`] takes up one of
//! those on the board, and every other piece must end where the goal allows it, or be destroyed.
//! A piece's distance is measured as if it were alone on the board, and an operator's cost is split
//! among the counted pieces that it moves or destroys, so the distances add up. A frozen piece
//! stays where it is. A cell from which a piece can end nowhere is a *dead square*.
//!
//! **What it needs.** A task without shifts, and pieces that are moved but never made.
//!
//! **Source.** As for `heuristic::matching`. A hole is a disjunctive action landmark (Helmert and
//! Domshlak, 2009).

use mice_search::model::{Halt, Meter};
use smallvec::SmallVec;

use super::handling::{Handled, Handling};
use super::needs::{Need, needs_for};
use super::piece_graph::PieceGraph;
use super::walks::Walks;
use crate::explanation::{Culprit, Obstacle};
use crate::heuristic::assignment::{IMPOSSIBLE, least_assignment};
use crate::heuristic::board::cells_holding;
use crate::heuristic::distance_table::{DistanceTable, PARTS_PER_COST};
use crate::heuristic::matching::MAX_ALIKE;
use crate::model::{Task, Value, Values, Var};

/// The needs for the pieces of one value, and the distances to them.
struct PieceTable {
    piece: Value,
    needs: Vec<Need>,
    /// It has a column for each need, and a last one for a piece to spare.
    distances: DistanceTable,
    /// Whether the start has more pieces than open needs. If not, no later state has.
    has_spares: bool,
}

impl PieceTable {
    fn is_dead(&self, side: usize) -> bool {
        let usable = self.needs.len() + usize::from(self.has_spares);
        self.distances.row(side)[..usable].iter().all(|&distance| distance == IMPOSSIBLE)
    }

    fn spare_column(&self) -> usize {
        self.needs.len()
    }

    /// The columns of the needs that are open, and that no frozen piece covers.
    #[inline]
    fn unmet_columns(&self, board: &[Value], frozen: &[Var]) -> SmallVec<[usize; 16]> {
        let mut columns = SmallVec::new();
        for (column, need) in self.needs.iter().enumerate() {
            let is_met_for_good = matches!(need, Need::Cover(cell) if frozen.contains(cell));
            if need.is_open(board) && !is_met_for_good {
                columns.push(column);
            }
        }
        columns
    }
}

/// The pieces that the matching counts.
struct CountedPieces {
    /// Each value, with the needs for it.
    pieces: Vec<(Value, Vec<Need>)>,
    /// Why there are none, if there are none.
    obstacle: Obstacle,
}

impl CountedPieces {
    /// Finds the pieces that are never made, and that the goal needs somewhere or forbids
    /// somewhere.
    fn find(
        task: &Task,
        handling: &Handling,
        allowed: &[Values],
        walks: &Walks,
        start: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut pieces = Vec::new();
        let mut obstacle = Culprit::Goal.because("needs no piece in any one place");
        for piece in task.values().iter() {
            let is_piece = piece != walks.walker && piece != walks.floor && handling.moves(piece);
            if !is_piece || cells_holding(start, piece).count() > MAX_ALIKE {
                continue;
            }
            if let Some(operator) = handling.maker_of(piece) {
                obstacle = Culprit::Operator(operator).because("makes new pieces");
                continue;
            }
            let needs = needs_for(piece, task, handling, allowed);
            let must_leave_some_cell =
                task.domains.iter().zip(allowed).any(|(&all, &good)| (all - good).contains(piece));
            if (must_leave_some_cell || !needs.is_empty()) && needs.len() <= MAX_ALIKE {
                pieces.push((piece, needs));
            }
            meter.tick(task.operators.len())?;
        }
        Ok(Self { pieces, obstacle })
    }
}

/// The matching heuristic, for the states that one start reaches.
pub(super) struct Supply {
    graph: PieceGraph,
    tables: Vec<PieceTable>,
    /// Why there are no tables, if there are none.
    obstacle: Obstacle,
}

impl Supply {
    /// `allowed` has the values that the goal allows in each cell.
    pub fn new(
        task: &Task,
        handling: &Handling,
        allowed: &[Values],
        walks: &Walks,
        start: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let CountedPieces { pieces, obstacle } =
            CountedPieces::find(task, handling, allowed, walks, start, meter)?;
        let counted = pieces.iter().map(|&(piece, _)| piece).collect();
        let graph = PieceGraph::new(counted, handling, walks.walker, start, meter)?;

        let mut tables = Vec::new();
        for (piece, needs) in pieces {
            let distances = graph.distances(piece, &needs, handling, allowed, meter)?;
            let open_needs = needs.iter().filter(|need| need.is_open(start)).count();
            let has_spares = cells_holding(start, piece).count() > open_needs;
            tables.push(PieceTable { piece, needs, distances, has_spares });
        }
        Ok(Self { graph, tables, obstacle })
    }

    /// Whether any pieces are counted.
    pub fn has_pieces(&self) -> Result<(), Obstacle> {
        if self.tables.is_empty() { Err(self.obstacle) } else { Ok(()) }
    }

    /// Whether the operator surely leaves a piece on a dead square.
    pub fn ends_on_a_dead_square(&self, operator: &Handled) -> bool {
        let step = self.graph.walker_step(operator);
        operator.moves.moving().any(|transfer| {
            let side = self.graph.sides.of(transfer.to, step.to);
            self.tables.iter().any(|table| transfer.is_only_of(table.piece) && table.is_dead(side))
        })
    }

    /// The estimate for a board whose `frozen` cells all hold what the goal allows.
    pub fn least_cost(&self, board: &[Value], frozen: &[Var]) -> f64 {
        let walker_cell = self.graph.walker_cell(board);
        let mut parts = 0;
        for table in &self.tables {
            let Some(least) = self.least_parts(table, board, walker_cell, frozen) else {
                return f64::INFINITY;
            };
            parts += least;
        }
        // Costs are whole numbers, so the bound may be rounded up.
        parts.div_ceil(PARTS_PER_COST) as f64
    }

    /// The cheapest matching of one table's pieces, in parts of a cost. `None` if there is none.
    fn least_parts(
        &self,
        table: &PieceTable,
        board: &[Value],
        walker_cell: u16,
        frozen: &[Var],
    ) -> Option<u64> {
        let mut columns = table.unmet_columns(board, frozen);
        let movable: SmallVec<[u16; 16]> = cells_holding(board, table.piece)
            .filter(|&cell| !frozen.contains(&cell.into()))
            .collect();
        if movable.len() < columns.len() {
            return None;
        }
        // The matrix must be square, so each piece to spare gets a column too.
        columns.resize(movable.len(), table.spare_column());

        let mut matrix = SmallVec::<[u32; 128]>::new();
        for &cell in &movable {
            let row = table.distances.row(self.graph.sides.of(cell, walker_cell));
            matrix.extend(columns.iter().map(|&column| row[column]));
        }
        let rows: SmallVec<[&[u32]; 16]> = matrix.chunks(movable.len().max(1)).collect();
        least_assignment(&rows)
    }

    pub fn bytes(&self) -> u64 {
        let in_tables: usize = self.tables.iter().map(|table| table.distances.bytes()).sum();
        (self.graph.sides.bytes() + in_tables) as u64
    }
}
