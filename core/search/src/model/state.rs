//! A state of any puzzle, with its type erased. It can still be compared, hashed and printed.
//!
//! It holds either a state of a user's puzzle, or a *position*: the one type in which a family of
//! built-in puzzles shows its states.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::text::shortened;

/// A message shows at most this many characters of a state.
const MAX_BRIEF_LEN: usize = 200;

/// A position of an [`AnyPuzzle`](crate::AnyPuzzle).
///
/// It prints in its puzzle's notation, or for your own puzzle as `Debug` does.
#[derive(Clone)]
pub struct State(Arc<dyn Value>);

/// `Eq` and `Hash` in a form that a trait object can have.
trait Value: Any + Display + Send + Sync {
    fn inner(&self) -> &dyn Any;
    fn equals(&self, other: &State) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

/// A state, and the function that prints it.
struct Printable<T> {
    value: T,
    print: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
    /// Positions of two families are equal if they are written alike, as a row of mice and its rule
    /// file's are.
    is_position: bool,
}

impl<T> Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.print)(&self.value, f)
    }
}

impl<T: Eq + Hash + Send + Sync + 'static> Value for Printable<T> {
    fn inner(&self) -> &dyn Any {
        &self.value
    }

    fn equals(&self, other: &State) -> bool {
        match other.downcast_ref::<T>() {
            Some(other) => *other == self.value,
            None => self.is_position && self.to_string() == other.to_string(),
        }
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        if self.is_position {
            self.to_string().hash(&mut hasher)
        } else {
            self.value.hash(&mut hasher)
        }
    }
}

impl State {
    /// A state of a user's puzzle. Where that wraps an `AnyPuzzle`, its states are erased already.
    pub(crate) fn own<T: Debug + Eq + Hash + Send + Sync + 'static>(value: T) -> Self {
        if let Some(erased) = (&value as &dyn Any).downcast_ref::<Self>() {
            return erased.clone();
        }
        Self(Arc::new(Printable {
            value,
            print: |value, f| write!(f, "{value:?}"),
            is_position: false,
        }))
    }

    /// A position of a built-in puzzle.
    #[doc(hidden)]
    pub fn position<T: Display + Eq + Hash + Send + Sync + 'static>(value: T) -> Self {
        Self(Arc::new(Printable {
            value,
            print: |value, f| write!(f, "{value}"),
            is_position: true,
        }))
    }

    /// For your own puzzle, the state in its own type.
    pub fn downcast_ref<T: 'static>(&self) -> Option<&T> {
        // The state type of an `AnyPuzzle` is `State` itself.
        self.0.inner().downcast_ref().or_else(|| (self as &dyn Any).downcast_ref())
    }

    /// The state as the type that the caller's puzzle has: its own, or `State` itself.
    #[doc(hidden)]
    pub fn typed<T: Clone + 'static>(&self) -> T {
        self.downcast_ref::<T>().expect("a puzzle yields states of its own type").clone()
    }

    /// Short enough for a message.
    #[doc(hidden)]
    pub fn brief(&self) -> String {
        shortened(&self.to_string(), MAX_BRIEF_LEN).into_owned()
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
        self.0.hash_into(hasher);
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
