//! A puzzle together with its facts.

use std::borrow::Cow;
use std::sync::Arc;

use super::erased::Capabilities;
use crate::model::{Error, Facts, Move, Puzzle, Result, State};

/// No path is long enough for costs of this size to add up to infinity.
const MAX_COST: f64 = 1e290;

/// A puzzle in its own types, behind the [`Space`](super::Space) that the search sees.
pub(super) struct TypedSpace<P: Puzzle> {
    pub puzzle: P,
    pub facts: Arc<Facts<P>>,
    /// What the facts come to. A search asks for this many times.
    pub capabilities: Capabilities,
    /// Replaces the puzzle's own start.
    other_start: Option<P::State>,
}

pub(crate) fn rank_out_of_range() -> Error {
    Error::input("the puzzle gave a rank that is not below the count it declared")
}

impl<P: Puzzle> TypedSpace<P> {
    pub fn new(puzzle: P, facts: Facts<P>) -> Self {
        let capabilities = Capabilities::of(&facts);
        Self { puzzle, facts: Arc::new(facts), capabilities, other_start: None }
    }

    /// The same puzzle and facts from another start.
    pub fn starting_at(&self, start: P::State) -> Self {
        Self {
            puzzle: self.puzzle.clone(),
            facts: Arc::clone(&self.facts),
            capabilities: self.capabilities,
            other_start: Some(start),
        }
    }

    pub fn start_state(&self) -> P::State {
        self.other_start.clone().unwrap_or_else(|| self.puzzle.start())
    }

    pub fn is_built_in(&self) -> bool {
        self.capabilities.built_in
    }

    /// A state with its type erased.
    pub fn erased(&self, state: P::State) -> State {
        match &self.facts.built_in.notation {
            Some(notation) => (notation.position)(&self.puzzle, &state),
            None => State::own(state),
        }
    }

    /// The state in this puzzle's own type, if it is one of this puzzle's.
    pub fn unerased<'a>(&self, state: &'a State) -> Option<Cow<'a, P::State>> {
        match &self.facts.built_in.notation {
            Some(notation) => {
                // A position of another family, such as a rule file's, is read as it prints.
                let of_another_family = || (notation.read)(&self.puzzle, &state.to_string()).ok();
                (notation.state_at)(&self.puzzle, state).or_else(of_another_family).map(Cow::Owned)
            }
            None => state.downcast_ref().map(Cow::Borrowed),
        }
    }

    /// A state, short enough for a message.
    pub fn brief(&self, state: &P::State) -> String {
        self.erased(state.clone()).brief()
    }

    /// What a move costs. It is an error if no search could add that up.
    #[inline]
    pub fn cost(&self, state: &P::State, name: &P::Move) -> Result<f64> {
        let cost = self.facts.declared.cost_of(&self.puzzle, state, name);
        if (0.0..=MAX_COST).contains(&cost) {
            Ok(cost)
        } else {
            Err(self.bad_cost(state, name, cost))
        }
    }

    #[cold]
    fn bad_cost(&self, state: &P::State, name: &P::Move, cost: f64) -> Error {
        Error::input(format_args!(
            "the move {name} from {} costs {cost:?}, but a cost must be finite, not negative, and \
             within the limit of {MAX_COST:e}",
            self.brief(state)
        ))
    }

    /// A move from `state`, with its type erased.
    pub fn describe(&self, state: &P::State, name: P::Move) -> Move {
        match &self.facts.built_in.notation {
            Some(notation) => (notation.describe)(&self.puzzle, state, &name),
            None => {
                let cost = self.facts.declared.cost_of(&self.puzzle, state, &name);
                Move::own(name, cost)
            }
        }
    }

    /// The move with this index in the move order, and where it leads.
    pub fn nth_move(&self, state: &P::State, choice: u32) -> Result<Option<(P::Move, P::State)>> {
        let mut index = 0;
        let mut chosen = None;
        self.puzzle.for_each_move(state, |name, next| {
            if index == choice {
                chosen = Some((name, next));
            }
            index += 1;
        })?;
        Ok(chosen)
    }
}
