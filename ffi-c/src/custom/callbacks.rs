//! Runs a user's callbacks as a [`Puzzle`].
//!
//! For each state, the search calls the user's `moves` function with a `mice_moves`. That function
//! calls `mice_moves_add` for each move, which arrives at `receive` and goes on to the search. A
//! failure must not unwind through C, so it is stored, and raised once the callback has returned.

use std::ffi::{c_int, c_void};
use std::fmt::{self, Display};

use mice_core::{Facts, Moves, Puzzle};
use smallvec::SmallVec;

use super::{mice_custom, mice_moves};
use crate::pointers::{given, mice_bytes, mice_text};
use crate::state::Bytes;
use crate::status::{Failure, Result, caught, mice_status};

/// A move as a callback gave it.
#[derive(Clone)]
pub struct CustomMove {
    name: SmallVec<[u8; 24]>,
    cost: f64,
}

impl Display for CustomMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.name))
    }
}

/// Leaves the search if a callback returned anything but 0.
fn require_success(code: c_int, callback: &str, state: &Bytes) {
    if code != 0 {
        let state = format!("{state:?}");
        let message = format!("the {callback} callback returned {code} at the state {state:.200}");
        Failure::new(mice_status::MICE_ERROR_CALLBACK, message).raise();
    }
}

impl mice_custom {
    /// What a callback writes to its last argument for a state.
    fn ask<T: Default>(
        &self,
        name: &str,
        callback: unsafe extern "C" fn(*mut c_void, *const c_void, *mut T) -> c_int,
        state: &Bytes,
    ) -> T {
        let mut answer = T::default();
        // SAFETY: the user gave this function for this pointer and for states of this size.
        let code = unsafe { callback(self.user.get(), state.as_ptr(), &raw mut answer) };
        require_success(code, name, state);
        answer
    }
}

impl Puzzle for mice_custom {
    type State = Bytes;
    type Move = CustomMove;

    fn start(&self) -> Bytes {
        self.start.clone()
    }

    fn is_goal(&self, state: &Bytes) -> bool {
        match self.goal_test {
            Some(test) => self.ask("goal", test, state),
            None => self.goal.as_ref() == Some(state),
        }
    }

    fn moves(&self, state: &Bytes, moves: &mut impl Moves<Self>) {
        let mut add = |name, next| {
            moves.add(name, next);
            moves.wants_more()
        };
        let mut sink = mice_moves {
            state_size: state.size(),
            add: &mut add,
            is_stopping: false,
            failure: None,
        };
        // SAFETY: the user gave this function for this pointer and for states of this size.
        let code = unsafe { (self.moves)(self.user.get(), state.as_ptr(), &raw mut sink) };
        if let Some(failure) = sink.failure {
            failure.raise();
        }
        if !sink.is_stopping {
            require_success(code, "moves", state);
        }
    }

    fn facts(&self) -> Facts<Self> {
        let mut facts = Facts::<Self>::new().one_at_a_time();
        if let Some(goal) = &self.goal {
            facts = facts.goals([goal.clone()]);
        }
        if let Some(heuristic) = self.heuristic {
            facts = facts.heuristic(move |custom, state| custom.ask("heuristic", heuristic, state));
        }
        if self.weighted {
            facts = facts.weighted(|_, _, made| made.cost);
        }
        if self.reversible {
            facts = facts.reversible();
        }
        facts
    }
}

impl mice_moves<'_> {
    /// Hands a move to the search, unless that has failed or is stopping, and says how it stands.
    pub(super) fn receive(&mut self, name: mice_text, next: mice_bytes, cost: f64) -> Result {
        if !self.is_stopping && self.failure.is_none() {
            let added = caught(|| {
                let made = CustomMove { name: given(name.bytes(), "name")?.into(), cost };
                let next = Bytes::new(next.get(self.state_size, "next")?);
                Ok((self.add)(made, next))
            });
            match added {
                Ok(wants_more) => self.is_stopping = !wants_more,
                Err(failure) => self.failure = Some(failure),
            }
        }
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        if self.is_stopping {
            return Err(Failure::new(mice_status::MICE_STOPPING, "the search is stopping"));
        }
        Ok(())
    }
}
