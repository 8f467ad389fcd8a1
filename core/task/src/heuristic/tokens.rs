//! A token task: the relaxation of a task whose operators only rearrange values.
//!
//! Here a variable is called a *cell*, a state a *board*, and a value a *symbol*. Every cell holds
//! one *token*, an empty cell too. So the push `@$_` to `_@$` is three transfers: the player and
//! the box each go one cell on, and the empty token goes back two.

use smallvec::SmallVec;

/// A set of symbols.
pub type Symbols = u128;

/// The token in one cell must be one of `symbols`, and goes to another cell or stays.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub from: u16,
    pub to: u16,
    pub symbols: Symbols,
}

impl Transfer {
    pub fn allows(&self, symbol: u8) -> bool {
        self.symbols >> symbol & 1 == 1
    }

    pub fn is_only_of(&self, symbol: u8) -> bool {
        self.symbols == 1 << symbol
    }
}

/// A permutation of the tokens in a few cells.
pub struct Operator {
    pub cost: u32,
    pub transfers: SmallVec<[Transfer; 3]>,
}

impl Operator {
    /// The transfers whose token leaves its cell.
    pub fn moving(&self) -> impl Iterator<Item = &Transfer> + Clone {
        self.transfers.iter().filter(|transfer| transfer.from != transfer.to)
    }

    /// The transfer that moves a token of this symbol and no other.
    pub fn move_of(&self, symbol: u8) -> Option<&Transfer> {
        self.moving().find(|transfer| transfer.is_only_of(symbol))
    }
}

/// What the heuristics know of a task.
pub struct TokenTask {
    /// The task's hint of which cells are close: two numbers for each, such as its row and column.
    pub potentials: Vec<[usize; 2]>,
    /// The task's hint of where to look for symmetries: permutations of the cells.
    pub permutations: Vec<Vec<usize>>,
    pub operators: Vec<Operator>,
    /// Whether the operators are the task's moves, in move order. Otherwise every move is a series
    /// of them that costs no more.
    pub is_exact: bool,
    /// The symbols that the goal allows in each cell.
    pub goal: Vec<Symbols>,
    /// How many tokens there are of each symbol.
    pub counts: Vec<usize>,
}

impl TokenTask {
    /// Where the goal has a cell for every token of a symbol, no other cell can hold one.
    pub fn tightened(mut self) -> Self {
        let mut placed: Symbols = 0;
        for symbol in 0..self.counts.len() as u8 {
            if self.goal_cells(symbol).count() == self.count(symbol) {
                placed |= 1 << symbol;
            }
        }
        for allowed in &mut self.goal {
            if !allowed.is_power_of_two() {
                *allowed &= !placed;
            }
        }
        self
    }

    pub fn cell_count(&self) -> usize {
        self.goal.len()
    }

    /// The symbols of which there are tokens.
    pub fn symbols(&self) -> impl Iterator<Item = u8> {
        (0..self.counts.len() as u8).filter(|&symbol| self.count(symbol) > 0)
    }

    pub fn count(&self, symbol: u8) -> usize {
        self.counts[usize::from(symbol)]
    }

    pub fn goal_allows(&self, cell: usize, symbol: u8) -> bool {
        self.goal[cell] >> symbol & 1 == 1
    }

    pub fn is_goal(&self, board: impl IntoIterator<Item = u8>) -> bool {
        board.into_iter().enumerate().all(|(cell, symbol)| self.goal_allows(cell, symbol))
    }

    /// The cells in which the goal wants this symbol and no other.
    pub fn goal_cells(&self, symbol: u8) -> impl Iterator<Item = usize> {
        (0..self.cell_count()).filter(move |&cell| self.goal[cell] == 1 << symbol)
    }

    /// The symbols of which every operator moves a token, the rarest first.
    pub fn always_moved(&self) -> Vec<u8> {
        let is_always_moved =
            |&symbol: &u8| self.operators.iter().all(|operator| operator.move_of(symbol).is_some());
        let mut symbols = Vec::from_iter(self.symbols().filter(is_always_moved));
        symbols.sort_by_key(|&symbol| self.count(symbol));
        symbols
    }

    /// The one token that every operator moves: a player, or a gap.
    pub fn mover(&self) -> Option<u8> {
        let rarest = *self.always_moved().first()?;
        (self.count(rarest) == 1).then_some(rarest)
    }

    /// In how many ways the tokens can be laid out: the multinomial coefficient of the counts.
    pub fn arrangements(&self) -> f64 {
        let mut ways = 1.0;
        let mut placed = 0.0;
        for &count in &self.counts {
            for nth_alike in 1..=count {
                placed += 1.0;
                ways *= placed / nth_alike as f64;
            }
        }
        ways
    }
}

/// A lower bound on the cost from a board to the goal. It is infinite only where no goal can be
/// reached.
pub trait Estimate: Send + Sync {
    fn estimate(&self, board: &[u8]) -> f64;

    /// The same, but it may settle for any lower bound that exceeds `limit`.
    fn estimate_up_to(&self, board: &[u8], _limit: f64) -> f64 {
        self.estimate(board)
    }
}
