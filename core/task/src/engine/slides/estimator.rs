//! What the expander asks of an estimate.

/// Holds one state of at most `N` pieces at a time, and estimates it and its children.
pub(super) trait Estimator<const N: usize>: Clone + Send + 'static {
    /// Takes up a state, and returns its estimate.
    fn set_state(&mut self, state: &[u8; N]) -> u32;

    /// The estimate once a piece of that state has moved.
    fn after_move(&self, piece: usize, to: u8) -> u32;
}
