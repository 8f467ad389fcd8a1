//! A level as the search sees it. A move is a key, and a state is the words into which
//! `SearchLevel` packs a board: an array of a fixed size where they fit one, and else a box.

use std::cell::Cell;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use mice_puzzlescript::{Key, Machine, SearchLevel};
use mice_search::model::{Facts, Label, Move, Moves, Notation, ParseError};
use mice_search::model::{Puzzle, Result, State};
use mice_search::space::{DerivedSpace, Space, erase};

use super::analysis::Analysis;
use super::instance::{GameLevel, core_error};
use super::position::Position;

thread_local! {
    /// The interpreter that this thread used last. It is kept because it loads a state faster if
    /// that is like the one that it holds.
    static MACHINE: Cell<Option<Box<Machine>>> = const { Cell::new(None) };
}

/// Room for the words of a state.
trait Words: AsRef<[u64]> + Clone + Debug + Eq + Hash + Send + Sync + 'static {
    const IS_ON_HEAP: bool;

    fn of(state: &[u64]) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    const IS_ON_HEAP: bool = false;

    #[inline(always)]
    fn of(state: &[u64]) -> Self {
        std::array::from_fn(|index| state.get(index).copied().unwrap_or(0))
    }
}

impl Words for Box<[u64]> {
    const IS_ON_HEAP: bool = true;

    fn of(state: &[u64]) -> Self {
        state.into()
    }
}

/// The level, with states in the least room that holds them.
pub(super) fn space(level: &GameLevel) -> Arc<dyn Space> {
    let words = level.search().state_words();
    let level = Arc::new(level.clone());
    let space = match words {
        1 => erase(Packed::<[u64; 1]>::new(&level)),
        2 => erase(Packed::<[u64; 2]>::new(&level)),
        3..=4 => erase(Packed::<[u64; 4]>::new(&level)),
        5..=8 => erase(Packed::<[u64; 8]>::new(&level)),
        9..=16 => erase(Packed::<[u64; 16]>::new(&level)),
        _ => erase(Packed::<Box<[u64]>>::new(&level)),
    };
    Arc::new(DerivedSpace::new(Arc::clone(&space), move || space, Analysis(level)))
}

/// Visits each move from a state that has not been won.
#[inline]
pub(super) fn for_each_move(
    search: &SearchLevel,
    state: &[u64],
    mut visit: impl FnMut(Key, &[u64]),
) -> Result<()> {
    let own_machine = MACHINE.take().filter(|machine| search.owns(machine));
    let mut machine = own_machine.unwrap_or_else(|| Box::new(search.machine()));
    for &key in search.keys() {
        if let Some(next) = machine.move_from(state, key).map_err(core_error)? {
            visit(key, next);
        }
    }
    MACHINE.set(Some(machine));
    Ok(())
}

pub(super) fn described(key: Key) -> Move {
    Move { label: Label::Compass(key.name()), piece: None, places: None, cost: 1.0 }
}

/// A level whose states are stored as `W`.
#[derive(Clone)]
struct Packed<W> {
    level: Arc<GameLevel>,
    start: W,
}

impl<W: Words> Packed<W> {
    fn new(level: &Arc<GameLevel>) -> Self {
        Self { level: Arc::clone(level), start: W::of(&level.start_state()) }
    }

    fn position(&self, state: &W) -> State {
        State::position(Position {
            game: Arc::clone(&self.level.game),
            board: self.level.search().board_of(state.as_ref()),
            is_won: self.is_goal(state),
            decorated: None,
        })
    }

    /// `None` for a position of another game, or one that this level's states cannot hold.
    fn state_at(&self, position: &State) -> Option<W> {
        let position = Position::of(position)?;
        if !Arc::ptr_eq(&position.game, &self.level.game) {
            return None;
        }
        Some(W::of(&self.level.search().state_of(&position.board, position.is_won)?))
    }

    fn read(&self, text: &str) -> Result<W, ParseError> {
        let misread = |why| ParseError::new(0, why);
        let (board, is_won) = self.level.game.read_board(text).map_err(misread)?;
        let state = self.level.search().state_of(&board, is_won);
        Ok(W::of(&state.ok_or_else(|| misread("no keys lead to that board".to_owned()))?))
    }

    /// The admissible estimate, which is infinite for a dead state.
    fn least_keys(&self, state: &W) -> f64 {
        self.level.search().least_keys(state.as_ref()).map_or(f64::INFINITY, f64::from)
    }
}

impl<W: Words> Puzzle for Packed<W> {
    type State = W;
    type Move = Key;

    fn start(&self) -> W {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &W) -> bool {
        SearchLevel::is_won(state.as_ref())
    }

    fn moves(&self, state: &W, moves: &mut impl Moves<Self>) {
        if self.is_goal(state) {
            return;
        }
        let add = |key, next: &[u64]| moves.add(key, W::of(next));
        if let Err(error) = for_each_move(self.level.search(), state.as_ref(), add) {
            moves.fail(error);
        }
    }

    fn facts(&self) -> Facts<Self> {
        let search = self.level.search();
        let mut facts = Facts::new().closeness(|puzzle: &Self, state: &W| {
            puzzle.level.search().guess(state.as_ref()).into()
        });
        if search.has_bound() {
            facts = facts.heuristic(Self::least_keys);
            facts = facts.lost(|puzzle, state| puzzle.least_keys(state).is_infinite());
        }
        if W::IS_ON_HEAP {
            // The allocator adds about two words.
            facts.built_in.heap_bytes = Some((search.state_words() + 2) * size_of::<u64>());
        }
        facts.built_in.notation = Some(Notation {
            position: Self::position,
            state_at: Self::state_at,
            read: Self::read,
            describe: |_, _, &key| described(key),
        });
        facts
    }
}
