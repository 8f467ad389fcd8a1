//! The minimum-cost matching of alike tokens to their goal cells.
//!
//! A *token* is what one cell holds, such as a box. The *mover* is the one token that every
//! operator moves, if there is one, such as the player. Distances are kept for each *side*: a
//! token's cell, together with the part of the board in which the mover is.
//!
//! **Why it is sound.** A token's distance to a goal cell is measured as if it were alone on the
//! board with the mover, so other tokens can only lengthen its way. An operator's cost is split
//! among the counted tokens that it moves (cost partitioning), so their distances add up. Every
//! solution takes alike tokens to different goal cells, and so costs at least the cheapest way to
//! pair them off. If there is no way, the board is lost. In particular, a cell from which a token
//! can reach no goal cell is a *dead square*.
//!
//! **What it needs.** Any token task will do. It counts the symbols that [`counted_symbols`] names.
//!
//! **Source.** Junghanns and Schaeffer, "Sokoban: Evaluating standard single-agent search
//! techniques in the presence of deadlock" (1998).

use mice_search::model::{Halt, Meter};
use smallvec::SmallVec;

use super::assignment::{IMPOSSIBLE, least_assignment};
use super::board::{cells_holding, symbol_set};
use super::distance_table::{Arrival, Arrivals, DistanceTable, PARTS_PER_COST};
use super::sides::Sides;
use super::tokens::{Estimate, Symbols, TokenTask};

/// A matching of more tokens takes longer than the states that it saves.
pub(super) const MAX_ALIKE: usize = 128;

/// The symbols whose distances are counted: those with a goal cell, and with a token for each.
///
/// To count the mover or the empty floor would only thin out the costs.
pub(super) fn counted_symbols(task: &TokenTask) -> Vec<u8> {
    let always_moved = task.always_moved();
    let most_tokens = MAX_ALIKE.min(task.cell_count() / 2);
    let is_counted = |&symbol: &u8| {
        let tokens = task.count(symbol);
        let goal_cells = task.goal_cells(symbol).count();
        !always_moved.contains(&symbol)
            && tokens <= most_tokens
            && (1..=tokens).contains(&goal_cells)
    };
    task.symbols().filter(is_counted).collect()
}

/// The distances of one symbol's tokens, with a column for each goal cell. Where there are more
/// tokens than goal cells, columns of zeros make up the number.
struct SymbolTable {
    symbol: u8,
    /// The symbol has one token, which needs no matching.
    is_lone: bool,
    distances: DistanceTable,
}

impl SymbolTable {
    fn new(
        task: &TokenTask,
        symbol: u8,
        sides: &Sides,
        arrivals: &[Arrivals],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let targets = task.goal_cells(symbol).map(|cell| Arrival::by_staying(cell, sides));
        let distances = DistanceTable::new(task.count(symbol), targets, arrivals, meter)?;
        Ok(Self { symbol, is_lone: task.count(symbol) == 1, distances })
    }
}

/// For each side, the ways for a token of `symbol` to arrive there. An operator's cost is split
/// among the `counted` tokens that it moves.
fn arrivals(
    task: &TokenTask,
    symbol: u8,
    counted: Symbols,
    mover: Option<u8>,
    sides: &Sides,
) -> Vec<Arrivals> {
    let mut arrivals = vec![Arrivals::new(); sides.count()];
    for operator in &task.operators {
        // Without a mover each cell has one side, so any cell will do for it.
        let step = mover.and_then(|mover| operator.move_of(mover));
        let mover_from = step.map_or(0, |step| step.from);
        let mover_to = step.map_or(0, |step| step.to);
        let sharers = operator.moving().filter(|transfer| transfer.symbols & counted != 0).count();
        for transfer in operator.moving().filter(|transfer| transfer.allows(symbol)) {
            let from = sides.of(transfer.from, mover_from);
            let to = sides.of(transfer.to, mover_to);
            let parts = u64::from(operator.cost) * PARTS_PER_COST / sharers as u64;
            arrivals[to].push(Arrival { from, parts });
        }
    }
    arrivals
}

/// The matching heuristic of one task.
pub(super) struct Matching {
    mover: Option<u8>,
    sides: Sides,
    /// One for each counted symbol.
    tables: Vec<SymbolTable>,
}

impl Matching {
    pub fn new(task: &TokenTask, meter: &mut Meter) -> Result<Self, Halt> {
        let mover = task.mover();
        let sides = Sides::new(task.cell_count(), &task.operators, mover, meter)?;
        let symbols = counted_symbols(task);
        let counted = symbol_set(symbols.iter().copied());
        let mut tables = Vec::new();
        for symbol in symbols {
            let arrivals = arrivals(task, symbol, counted, mover, &sides);
            tables.push(SymbolTable::new(task, symbol, &sides, &arrivals, meter)?);
        }
        Ok(Self { mover, sides, tables })
    }

    /// Whether a token in `cell` can reach no goal cell, with the mover in `mover_cell`.
    pub fn is_dead(&self, symbol: u8, cell: u16, mover_cell: u16) -> bool {
        let Some(table) = self.tables.iter().find(|table| table.symbol == symbol) else {
            return false;
        };
        let distances = table.distances.row(self.sides.of(cell, mover_cell));
        distances.iter().all(|&distance| distance == IMPOSSIBLE)
    }

    /// The estimate for a board on which `cells_of` tells where the tokens of a symbol are.
    #[inline]
    pub fn least_cost<I: Iterator<Item = u16>>(
        &self,
        mover_cell: u16,
        cells_of: impl Fn(u8) -> I,
    ) -> f64 {
        let mut parts = 0;
        for table in &self.tables {
            let mut rows = cells_of(table.symbol)
                .map(|cell| table.distances.row(self.sides.of(cell, mover_cell)));
            let least = if table.is_lone {
                let distance = rows.next().map_or(0, |row| row[0]);
                (distance != IMPOSSIBLE).then_some(distance.into())
            } else {
                least_assignment(&rows.collect::<SmallVec<[_; 16]>>())
            };
            let Some(least) = least else { return f64::INFINITY };
            parts += least;
        }
        // Costs are whole numbers, so the bound may be rounded up.
        parts.div_ceil(PARTS_PER_COST) as f64
    }

    pub fn bytes(&self) -> u64 {
        let in_tables: usize = self.tables.iter().map(|table| table.distances.bytes()).sum();
        (self.sides.bytes() + in_tables) as u64
    }
}

impl Estimate for Matching {
    fn estimate(&self, board: &[u8]) -> f64 {
        let mover_cell = self.mover.and_then(|mover| cells_holding(board, mover).next());
        self.least_cost(mover_cell.unwrap_or(0), |symbol| cells_holding(board, symbol))
    }
}
