//! A user's own puzzle, as callbacks over states of a fixed size.

mod callbacks;

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

use mice_core::{AnyPuzzle, Error};

use self::callbacks::CustomMove;
use crate::pointers::{UserData, given, mice_bytes, mice_text, put_handle};
use crate::puzzle::mice_puzzle;
use crate::state::Bytes;
use crate::status::{Failure, barrier, mice_status};

const MAX_STATE_SIZE: usize = 1 << 20;

/// Your own puzzle, while it is being described.
///
/// States are compared byte for byte, so clear any padding. Callbacks get them aligned for any
/// type. They run on the thread that called the library, and return 0; anything else ends that call
/// with MICE_ERROR_CALLBACK. They must not throw or longjmp.
#[derive(Clone)]
pub struct mice_custom {
    start: Bytes,
    user: UserData,
    moves: unsafe extern "C" fn(*mut c_void, *const c_void, *mut mice_moves) -> c_int,
    /// At most one of the two is set.
    goal: Option<Bytes>,
    goal_test: mice_goal_fn,
    heuristic: mice_heuristic_fn,
    weighted: bool,
    reversible: bool,
}

/// Receives the moves from one state. It is valid only during the callback.
pub struct mice_moves<'a> {
    state_size: usize,
    /// Hands a move to the search, and says whether that wants more.
    add: &'a mut dyn FnMut(CustomMove, Bytes) -> bool,
    /// The search wants no more moves, so what the callback returns is of no account.
    is_stopping: bool,
    /// A move that was lost must fail the search, even if the callback goes on.
    failure: Option<Failure>,
}

/// Calls mice_moves_add for every legal move from `state`, always in the same order.
pub type mice_moves_fn = Option<
    unsafe extern "C" fn(user: *mut c_void, state: *const c_void, moves: *mut mice_moves) -> c_int,
>;
/// Says whether `state` is a goal.
pub type mice_goal_fn = Option<
    unsafe extern "C" fn(user: *mut c_void, state: *const c_void, is_goal: *mut bool) -> c_int,
>;
/// Gives at most the cheapest cost from `state` to a goal.
pub type mice_heuristic_fn = Option<
    unsafe extern "C" fn(user: *mut c_void, state: *const c_void, estimate: *mut f64) -> c_int,
>;

/// Adds a move. The name and the next state are copied. The cost counts only in a weighted puzzle.
///
/// MICE_STOPPING says that the search has reached a budget. The callback should then return, with
/// any value: further moves are dropped, and the search ends as stopped.
#[unsafe(no_mangle)]
pub extern "C" fn mice_moves_add(
    moves: Option<&mut mice_moves>,
    name: mice_text,
    next: mice_bytes,
    cost: f64,
) -> mice_status {
    barrier(|| given(moves, "moves")?.receive(name, next, cost))
}

/// Begins a puzzle whose states have `state_size` bytes, from 1 to 1 MB. `start` is copied. `user`
/// goes to every callback; it may be NULL, and must outlive every puzzle, game and analysis made
/// from this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mice_custom_new(
    state_size: usize,
    start: mice_bytes,
    moves: mice_moves_fn,
    user: *mut c_void,
    out: Option<&mut MaybeUninit<*mut mice_custom>>,
) -> mice_status {
    put_handle(out, || {
        if !(1..=MAX_STATE_SIZE).contains(&state_size) {
            let message =
                format!("a state of {state_size} bytes: the limit is 1 to {MAX_STATE_SIZE}");
            return Err(Failure::limit(message));
        }
        let start = Bytes::new(start.get(state_size, "start")?);
        let moves = given(moves, "moves")?;
        let user = UserData::new(user);
        Ok(mice_custom {
            start,
            user,
            moves,
            goal: None,
            goal_test: None,
            heuristic: None,
            weighted: false,
            reversible: false,
        })
    })
}

/// Makes this state the goal. It is copied.
#[unsafe(no_mangle)]
pub extern "C" fn mice_custom_set_goal(
    custom: Option<&mut mice_custom>,
    goal: mice_bytes,
) -> mice_status {
    barrier(|| {
        let custom = given(custom, "custom")?;
        custom.goal = Some(Bytes::new(goal.get(custom.start.size(), "goal")?));
        custom.goal_test = None;
        Ok(())
    })
}

/// Makes every state that passes this test a goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mice_custom_set_goal_test(
    custom: Option<&mut mice_custom>,
    test: mice_goal_fn,
) -> mice_status {
    barrier(|| {
        let custom = given(custom, "custom")?;
        custom.goal_test = Some(given(test, "test")?);
        custom.goal = None;
        Ok(())
    })
}

/// Gives the puzzle a heuristic, or with NULL none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mice_custom_set_heuristic(
    custom: Option<&mut mice_custom>,
    heuristic: mice_heuristic_fn,
) -> mice_status {
    barrier(|| {
        given(custom, "custom")?.heuristic = heuristic;
        Ok(())
    })
}

/// Says whether the moves' costs count. They must then be finite and not negative.
#[unsafe(no_mangle)]
pub extern "C" fn mice_custom_set_weighted(
    custom: Option<&mut mice_custom>,
    weighted: bool,
) -> mice_status {
    barrier(|| {
        given(custom, "custom")?.weighted = weighted;
        Ok(())
    })
}

/// Says whether every move can be undone by one move.
#[unsafe(no_mangle)]
pub extern "C" fn mice_custom_set_reversible(
    custom: Option<&mut mice_custom>,
    reversible: bool,
) -> mice_status {
    barrier(|| {
        given(custom, "custom")?.reversible = reversible;
        Ok(())
    })
}

/// Frees a description. Puzzles made from it stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn mice_custom_free(custom: Option<Box<mice_custom>>) {
    drop(custom);
}

/// Makes the puzzle. It needs a goal or a goal test.
#[unsafe(no_mangle)]
pub extern "C" fn mice_puzzle_from_custom(
    custom: Option<&mice_custom>,
    out: Option<&mut MaybeUninit<*mut mice_puzzle>>,
) -> mice_status {
    put_handle(out, || match given(custom, "custom")? {
        mice_custom { goal: None, goal_test: None, .. } => {
            Err(Error::input("the puzzle needs a goal or a goal test").into())
        }
        custom => Ok(mice_puzzle(AnyPuzzle::new(custom))),
    })
}
