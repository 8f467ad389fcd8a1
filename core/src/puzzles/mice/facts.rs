//! What is true of the mice, however a row is stored.

use std::borrow::Cow;

use mice_search::model::{Facts, Move, Notation, ParseError, Piece, Puzzle, Result, Shift, State};
use mice_search::space::bits::Bits;
use mice_search::space::{Images, Key};

use super::board::{Board, Play, Row};
use super::{march, row};

/// A way to store rows as states.
pub(super) trait Layout: Puzzle<Move = Shift> {
    type Bits: Bits;

    fn board(&self) -> &Board<Self::Bits>;
    fn row<'a>(&self, state: &'a Self::State) -> Cow<'a, Row<Self::Bits>>;
    fn state(&self, row: Row<Self::Bits>) -> Self::State;
    /// Makes a legal move in place.
    fn apply(&self, state: &mut Self::State, shift: Shift);
}

/// The facts that do not depend on the layout.
pub(super) fn facts<P: Layout>(puzzle: &P) -> Facts<P> {
    let Board { mice, goal, .. } = puzzle.board();
    let longest_move = (mice.jump + 1).min(mice.start.len() as u32);
    let goal_advance = advance(goal);
    // Admissible, since no move advances further than the longest.
    let estimate = move |puzzle: &P, state: &P::State| {
        let remaining = goal_advance - advance(&puzzle.row(state));
        (remaining as f64 / f64::from(longest_move)).ceil()
    };
    let mut facts = Facts::<P>::new()
        .goals([puzzle.state(goal.clone())])
        .advances(longest_move, |_, shift| distance(shift))
        .heuristic(estimate)
        .closeness(misplaced);
    if mice.has_one_gap_and_short_jumps() {
        facts = facts.lost(|puzzle, state| puzzle.board().is_walled_off(&puzzle.row(state)));
    }
    facts.declared.predecessors = Some(Box::new(predecessors));

    facts.built_in.notation = Some(Notation {
        position,
        state_at: |puzzle, position| state_at(puzzle, position.downcast_ref::<String>()?).ok(),
        read: |puzzle, text| state_at(puzzle, &puzzle.board().mice.read_row(text)?),
        describe: |_, _, &shift| describe(shift),
    });

    facts.built_in.shortcut = Some(|puzzle| march::shortcut(&puzzle.board().mice));
    facts.built_in.rule_of_thumb = Some(|puzzle| march::construction(&puzzle.board().mice));
    facts.built_in.apply = Some(P::apply);
    facts
}

/// Adds the symmetry of the mice: read from right to left, with every mouse turned round, a row has
/// the same moves. `mirror` does that to a key, given the number of slots.
pub(super) fn mirrored<P: Layout, K: Key>(
    facts: Facts<P>,
    mirror: impl Fn(K, u32) -> K + Copy + Send + Sync + 'static,
) -> Facts<P> {
    facts.symmetric_by(move |puzzle, must_keep_goal| {
        let Board { mice, goal, .. } = puzzle.board();
        let slots = mice.goal.len() as u32;
        let keeps_goal =
            (0..slots).all(|slot| goal.lefts.get(slot) == goal.rights.get(slots - 1 - slot));
        if must_keep_goal && !keeps_goal {
            return None;
        }
        Some(Box::new(Images(move |key| [mirror(key, slots)])))
    })
}

/// How many slots a mouse moves.
#[inline(always)]
pub(super) fn distance(shift: &Shift) -> u32 {
    (shift.from.wrapping_sub(shift.to) as i32).unsigned_abs()
}

/// How far the mice have come in all. It rises by the distance of every move.
fn advance<B: Bits>(row: &Row<B>) -> i64 {
    let sum_of_slots = |mice: &B| mice.ones().map(i64::from).sum::<i64>();
    sum_of_slots(&row.rights) - sum_of_slots(&row.lefts)
}

/// How many slots differ from the goal.
fn misplaced<P: Layout>(puzzle: &P, state: &P::State) -> f64 {
    puzzle.board().mismatches(&puzzle.row(state)).ones().count() as f64
}

fn predecessors<P: Layout>(
    puzzle: &P,
    state: &P::State,
    add: &mut dyn FnMut(P::State) -> bool,
) -> Result<()> {
    let row = puzzle.row(state);
    puzzle.board().each_move(&row, Play::Backward, |_, before| add(puzzle.state(before)));
    Ok(())
}

/// Outside the search, a row is held as it prints.
fn position<P: Layout>(puzzle: &P, state: &P::State) -> State {
    let row = puzzle.row(state);
    let slots = puzzle.board().mice.start.len() as u32;
    let text: String = (0..slots).map(|slot| row.at(slot)).collect();
    State::position(text)
}

/// The state of a printed row, if that has this puzzle's pieces.
fn state_at<P: Layout>(puzzle: &P, row: &str) -> Result<P::State, ParseError> {
    let start = &puzzle.board().mice.start;
    if row::counts(row) != row::counts(start) {
        let given = row::pieces(row);
        let wanted = row::pieces(start);
        let why = format!("the row has {given}, but the puzzle has {wanted}");
        return Err(ParseError::new(0, why));
    }
    Ok(puzzle.state(Row::new(row)))
}

fn describe(shift: Shift) -> Move {
    let mouse = if shift.to < shift.from { '<' } else { '>' };
    Move::shifting(Piece::Symbol(mouse), shift)
}
