//! A puzzle as a depth-first search without a table sees it.

/// One board that is changed in place, with its estimate kept up to date. It counts moves, which all cost the same.
pub(crate) trait Cursor: Send {
    fn fork(&self) -> Box<dyn Cursor>;
    fn move_cost(&self) -> u32;
    /// `None` if no goal can be reached.
    fn estimate(&self) -> Option<u32>;
    /// Also begins to fetch what `expand` will read.
    fn make(&mut self, operator: u32);
    fn undo(&mut self, operator: u32);
    /// Adds the moves after which a goal may be reached within `left` moves in all, the last in move order
    /// first. Of those it leaves out the one that undoes `last`.
    fn expand(&self, last: Option<u32>, left: u32, operators: &mut Vec<u32>) -> Expansion;
}

pub(crate) enum Expansion {
    Goal,
    /// The least by which a move that was left out went past the bound, or `u32::MAX`.
    Excess(u32),
}
