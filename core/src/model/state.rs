//! A state of any puzzle.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::puzzle::Puzzle;
use crate::space::TypedSpace;
use crate::text::shortened;

/// A position of an [`AnyPuzzle`](crate::AnyPuzzle).
///
/// It prints in its puzzle's notation, or for your own puzzle as `Debug` does.
#[derive(Clone)]
pub struct State(Arc<dyn Value>);

pub(crate) struct Bound<P: Puzzle> {
    pub of: Arc<TypedSpace<P>>,
    pub state: P::State,
}

trait Value: Any + Display + Send + Sync {
    fn inner(&self) -> &dyn Any;
    fn equals(&self, other: &State) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<P: Puzzle> Display for Bound<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.of.facts.notation {
            Some(notation) => (notation.write)(&self.of.puzzle, &self.state, f),
            None => write!(f, "{:?}", self.state),
        }
    }
}

impl<P: Puzzle> Value for Bound<P> {
    fn inner(&self) -> &dyn Any {
        &self.state
    }

    fn equals(&self, other: &State) -> bool {
        self.of.adopt(other).is_some_and(|other| *other == self.state)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        // Built-in puzzles may pack one board in different ways.
        if self.of.facts.notation.is_some() { self.to_string().hash(&mut hasher) } else { self.state.hash(&mut hasher) }
    }
}

impl State {
    pub(crate) fn new<P: Puzzle>(bound: Bound<P>) -> Self {
        Self(Arc::new(bound))
    }

    pub(crate) fn bound<P: Puzzle>(&self) -> Option<&Bound<P>> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// For your own puzzle, the state in its own type.
    pub fn downcast_ref<T: 'static>(&self) -> Option<&T> {
        self.0.inner().downcast_ref()
    }

    /// The state as the type that the caller's puzzle has: its own, or `State` itself.
    pub(crate) fn typed<T: Clone + 'static>(&self) -> T {
        let state = (self as &dyn Any).downcast_ref().or_else(|| self.downcast_ref::<T>());
        state.expect("a puzzle yields states of its own type").clone()
    }

    /// Short enough for a message.
    pub(crate) fn brief(&self) -> String {
        shortened(&self.to_string(), 200).into_owned()
    }
}

impl Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() { f.pad(&self.0.to_string()) } else { self.0.fmt(f) }
    }
}

impl Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.feed(hasher);
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
