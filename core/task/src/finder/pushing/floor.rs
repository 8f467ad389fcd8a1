//! The graph on which the walker walks, and the ways in which it can move a piece.

use smallvec::SmallVec;

pub type Cell = u16;

/// The most neighbours that a cell may have.
pub const SIDES: usize = 4;

/// An operator that moves one piece, with the walker next to it before and after. It is a push, or
/// in a backward search a pull. It needs `to` and `end` to hold no other piece.
#[derive(Clone, Copy)]
pub struct Shove {
    pub operator: u32,
    /// The piece's cell before and after.
    pub from: Cell,
    pub to: Cell,
    /// The walker's cell before and after.
    pub stand: Cell,
    pub end: Cell,
}

impl Shove {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, stand: self.end, end: self.stand, ..self }
    }
}

/// Cells, walks and shoves. Every walk can be undone.
pub struct Floor {
    /// A missing neighbour is [`Self::wall`].
    neighbours: Vec<[Cell; SIDES]>,
    /// By the piece's cell.
    shoves: Vec<SmallVec<[Shove; SIDES]>>,
    /// A random number for each cell. Those of a set of cells combine into its Zobrist hash.
    keys: Vec<u64>,
}

impl Floor {
    /// `None` if a cell has too many neighbours, a walk cannot be undone, or the walker is not next
    /// to the piece that it shoves.
    pub fn new(cell_count: usize, walks: &[(Cell, Cell)], shoves: &[Shove]) -> Option<Self> {
        let wall = cell_count as Cell;
        let mut neighbours = vec![[wall; SIDES]; cell_count];
        for &(from, to) in walks {
            let sides = &mut neighbours[usize::from(from)];
            let side = sides.iter().position(|&side| side == wall || side == to)?;
            sides[side] = to;
        }

        let is_next_to = |cell: Cell, other: Cell| neighbours[usize::from(cell)].contains(&other);
        let can_be_undone = walks.iter().all(|&(from, to)| is_next_to(to, from));
        let is_beside_piece =
            |shove: &Shove| is_next_to(shove.from, shove.stand) && is_next_to(shove.to, shove.end);
        if !can_be_undone || !shoves.iter().all(is_beside_piece) {
            return None;
        }
        Some(Self::with_shoves(neighbours, shoves.iter().copied()))
    }

    fn with_shoves(neighbours: Vec<[Cell; SIDES]>, all: impl Iterator<Item = Shove>) -> Self {
        let mut shoves = vec![SmallVec::new(); neighbours.len()];
        for shove in all {
            shoves[usize::from(shove.from)].push(shove);
        }
        let mut random = fastrand::Rng::with_seed(0);
        let keys = neighbours.iter().map(|_| random.u64(..)).collect();
        Self { neighbours, shoves, keys }
    }

    /// The floor on which time runs backward.
    pub fn reversed(&self) -> Self {
        let shoves = self.shoves.iter().flatten().map(|shove| shove.reversed());
        Self::with_shoves(self.neighbours.clone(), shoves)
    }

    pub fn cell_count(&self) -> usize {
        self.neighbours.len()
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.wall()
    }

    /// One past the last cell. It stands for all that is not floor.
    pub fn wall(&self) -> Cell {
        self.neighbours.len() as Cell
    }

    #[inline(always)]
    pub fn neighbours(&self, cell: Cell) -> [Cell; SIDES] {
        self.neighbours[usize::from(cell)]
    }

    /// The side of `cell` on which its `neighbour` lies.
    #[inline(always)]
    pub fn side(&self, cell: Cell, neighbour: Cell) -> usize {
        self.neighbours(cell).iter().position(|&side| side == neighbour).unwrap_or(0)
    }

    #[inline(always)]
    pub fn shoves(&self, cell: Cell) -> &[Shove] {
        &self.shoves[usize::from(cell)]
    }

    /// The hash of some pieces in any order, and of the cell that stands for the walker's region.
    #[inline]
    pub fn hash(&self, pieces: &[Cell], walker: Cell) -> u64 {
        let of_walker = self.keys[usize::from(walker)].rotate_left(29);
        pieces.iter().fold(of_walker, |hash, &cell| hash ^ self.keys[usize::from(cell)])
    }

    /// This value for every cell, and for the wall.
    pub fn map<T: Clone>(&self, value: T) -> CellMap<T> {
        CellMap(vec![value; self.cell_count() + 1])
    }

    /// True for these cells, and for the wall.
    pub fn blocked_by(&self, pieces: &[Cell]) -> CellMap<bool> {
        let mut blocked = self.map(false);
        blocked.block_only(pieces);
        blocked
    }
}

/// A value for each cell, and last one for the wall.
#[derive(Clone)]
pub struct CellMap<T>(Vec<T>);

impl<T: Clone> CellMap<T> {
    #[inline]
    pub fn fill(&mut self, value: T) {
        self.0.fill(value);
    }
}

impl CellMap<bool> {
    /// Makes it true for these cells and the wall, and false for all others.
    #[inline]
    pub fn block_only(&mut self, pieces: &[Cell]) {
        self.0.fill(false);
        let wall = self.0.len() - 1;
        self.0[wall] = true;
        for &cell in pieces {
            self[cell] = true;
        }
    }
}

impl<T> std::ops::Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> std::ops::IndexMut<Cell> for CellMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}
