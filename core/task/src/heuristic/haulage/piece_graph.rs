//! The graph on which one piece travels, as if it were alone on the board with the walker.
//!
//! Its nodes are [sides](Sides): the piece's cell, and the part of the board in which the walker
//! is. Its edges are the operators that move or destroy the piece, each with the piece's share of
//! its cost. The matching reads the distances in it.

use mice_search::model::{Halt, Meter};

use super::handling::{Handled, Handling};
use super::needs::Need;
use crate::heuristic::board::cells_holding;
use crate::heuristic::distance_table::{Arrival, Arrivals, DistanceTable, PARTS_PER_COST};
use crate::heuristic::sides::Sides;
use crate::heuristic::tokens::Transfer;
use crate::model::{Value, Values};

pub(super) struct PieceGraph {
    /// The walker, if there is only one and every operator moves it. Otherwise it is not tracked:
    /// each cell has one side, and any cell will do for the walker's.
    tracked_walker: Option<Value>,
    pub sides: Sides,
    /// The pieces among which costs are split.
    counted: Values,
}

impl PieceGraph {
    pub fn new(
        counted: Values,
        handling: &Handling,
        walker: Value,
        start: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let moves = handling.operators.iter().map(|operator| &operator.moves);
        let can_be_tracked = cells_holding(start, walker).count() == 1
            && handling.maker_of(walker).is_none()
            && moves.clone().all(|operator| operator.move_of(walker).is_some());
        let tracked_walker = can_be_tracked.then_some(walker);
        let sides = Sides::new(start.len(), moves, tracked_walker, meter)?;
        Ok(Self { tracked_walker, sides, counted })
    }

    #[inline]
    pub fn walker_cell(&self, board: &[Value]) -> u16 {
        let cell = self.tracked_walker.and_then(|walker| cells_holding(board, walker).next());
        cell.unwrap_or(0)
    }

    /// Where an operator takes the walker from and to.
    pub fn walker_step(&self, operator: &Handled) -> Transfer {
        let step = self.tracked_walker.and_then(|walker| operator.moves.move_of(walker));
        step.copied().unwrap_or(Transfer { from: 0, to: 0, symbols: 0 })
    }

    /// The distances of a `piece` to each of its `needs`. A last column is for a piece to spare,
    /// which may be destroyed, or end in any cell where the goal has it among the `allowed` values.
    pub fn distances(
        &self,
        piece: Value,
        needs: &[Need],
        handling: &Handling,
        allowed: &[Values],
        meter: &mut Meter,
    ) -> Result<DistanceTable, Halt> {
        let staying_in = |cell| Arrival::by_staying(cell, &self.sides);
        let destroyed_by = |index: usize| self.destructions(piece, &handling.operators[index]);

        let mut targets = Vec::<Vec<Arrival>>::new();
        for need in needs {
            targets.push(match need {
                Need::Cover(cell) => staying_in(*cell).collect(),
                Need::Fill { operators, .. } => {
                    operators.iter().copied().flat_map(destroyed_by).collect()
                }
            });
        }
        let resting_places = (0..allowed.len()).filter(|&cell| allowed[cell].contains(piece));
        let mut for_spares = Vec::from_iter(resting_places.flat_map(staying_in));
        for_spares.extend((0..handling.operators.len()).flat_map(destroyed_by));
        targets.push(for_spares);

        DistanceTable::new(targets.len(), targets, &self.arrivals(piece, handling), meter)
    }

    /// For each side, the ways for a piece to be moved there.
    fn arrivals(&self, piece: Value, handling: &Handling) -> Vec<Arrivals> {
        let mut arrivals = vec![Arrivals::new(); self.sides.count()];
        for operator in &handling.operators {
            let step = self.walker_step(operator);
            for transfer in operator.moves.moving().filter(|transfer| transfer.allows(piece)) {
                let from = self.sides.of(transfer.from, step.from);
                let to = self.sides.of(transfer.to, step.to);
                arrivals[to].push(Arrival { from, parts: self.share_of(operator) });
            }
        }
        arrivals
    }

    /// The ways for a piece to be destroyed by an operator.
    fn destructions(&self, piece: Value, operator: &Handled) -> impl Iterator<Item = Arrival> {
        let losses = operator.losses.iter().filter(move |loss| loss.values.contains(piece));
        losses.map(|loss| Arrival {
            from: self.sides.of(loss.cell as u16, self.walker_step(operator).from),
            parts: self.share_of(operator),
        })
    }

    /// What each counted piece that an operator moves or destroys pays of its cost.
    fn share_of(&self, operator: &Handled) -> u64 {
        let moved = operator.moves.transfers.iter().map(|transfer| Values(transfer.symbols));
        let destroyed = operator.losses.iter().map(|loss| loss.values);
        let sharers = moved.chain(destroyed).filter(|values| values.intersects(self.counted));
        u64::from(operator.moves.cost) * PARTS_PER_COST / sharers.count().max(1) as u64
    }
}
