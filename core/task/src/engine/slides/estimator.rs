//! What the expander asks of an estimate.

/// Holds one state of at most `N` pieces at a time, and estimates it and its children.
pub(super) trait Estimator<const N: usize>: Clone + Send + 'static {
    /// Takes up a state, and returns its estimate.
    fn set_state(&mut self, state: &[u8; N]) -> u32;

    /// Gives the estimate once this piece of that state has moved to some cell.
    fn after_move_of(&self, piece: usize) -> impl FnMut(u8) -> u32;
}
