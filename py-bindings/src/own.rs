//! A user's own puzzle, as callbacks over hashable objects.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use mice_core::{Facts, Moves, Puzzle};
use pyo3::exceptions::{PyReferenceError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyWeakrefReference};

use crate::call::call_back;

/// Ends an endless generator of moves where no budget does, as in a game.
const MAX_MOVES_PER_STATE: usize = 5_000_000;

fn shown(object: &Bound<'_, PyAny>) -> String {
    format!("{:.200}", format!("{object:?}"))
}

/// An object with its hash, which is asked for once.
pub struct OwnState {
    pub object: Py<PyAny>,
    hash: isize,
}

/// Members of an `Enum` and `None` are the only ones of their value, so for them identity is equality.
#[pyfunction]
pub fn is_compared_by_identity(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    crate::exit::guard_thread();
    let py = object.py();
    let compare = intern!(py, "__eq__");
    let is_default = object.get_type().getattr(compare)?.is(py.get_type::<PyAny>().getattr(compare)?);
    Ok(is_default && !object.is_none() && !object.is_instance(&py.import("enum")?.getattr("Enum")?)?)
}

impl OwnState {
    pub fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        crate::exit::guard_thread();
        let hash = object.hash().map_err(|error| {
            // An exception in the user's own `__hash__` has a traceback, and stays as it is.
            if !error.is_instance_of::<PyTypeError>(object.py()) || error.traceback(object.py()).is_some() {
                return error;
            }
            let advice = "use tuples for lists, and frozensets for sets";
            PyTypeError::new_err(format!(
                "the state {} is not hashable ({}); {advice}",
                shown(&object),
                error.value(object.py())
            ))
        })?;
        let is_plain = object.is_exact_instance_of::<PyTuple>()
            || object.is_exact_instance_of::<PyString>()
            || object.is_exact_instance_of::<pyo3::types::PyInt>();
        if !is_plain && is_compared_by_identity(&object)? {
            let advice = "give its class __eq__ and __hash__, as @dataclass(frozen=True) does";
            return Err(PyTypeError::new_err(format!(
                "the state {} is compared only by identity, so no two would ever be equal; {advice}",
                shown(&object)
            )));
        }
        Ok(Self { object: object.unbind(), hash })
    }
}

impl Clone for OwnState {
    fn clone(&self) -> Self {
        call_back(|py| Ok(Self { object: self.object.clone_ref(py), hash: self.hash }))
    }
}

impl PartialEq for OwnState {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object) || call_back(|py| self.object.bind(py).eq(&other.object)))
    }
}

impl Eq for OwnState {}

impl Hash for OwnState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl Debug for OwnState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        call_back(|py| Ok(Debug::fmt(self.object.bind(py), f)))
    }
}

pub struct OwnMove {
    pub name: Py<PyAny>,
    cost: f64,
}

impl Clone for OwnMove {
    fn clone(&self) -> Self {
        call_back(|py| Ok(Self { name: self.name.clone_ref(py), cost: self.cost }))
    }
}

impl Display for OwnMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        call_back(|py| Ok(Display::fmt(self.name.bind(py), f)))
    }
}

/// What a `mice_solver.Puzzle` declares.
struct Definition {
    /// The puzzle alone holds its callbacks, where the garbage collector sees them. So whatever in the
    /// package keeps a native handle must keep the puzzle too.
    puzzle: Py<PyWeakrefReference>,
    names_its_moves: bool,
    has_heuristic: bool,
    has_predecessors: bool,
    weighted: bool,
    reversible: bool,
}

#[derive(Clone)]
pub struct Own {
    start: OwnState,
    goal: Option<OwnState>,
    definition: Arc<Definition>,
}

/// Calls `callback(state)`, and `visit` on what it yields, for as long as that returns true.
#[inline]
fn each_yielded<'py>(
    callback: &Bound<'py, PyAny>,
    state: &OwnState,
    mut visit: impl FnMut(Bound<'py, PyAny>) -> PyResult<bool>,
) -> PyResult<()> {
    let (py, yielded) = (callback.py(), callback.call1((&state.object,))?);
    if let Ok(list) = yielded.cast_exact::<PyList>() {
        for item in list {
            if !visit(item)? {
                break;
            }
        }
        return Ok(());
    }
    let items = yielded.try_iter().map_err(|error| match yielded.hasattr(intern!(py, "__iter__")) {
        Ok(false) => {
            let (callback, state) = (shown(callback), shown(state.object.bind(py)));
            PyTypeError::new_err(format!(
                "{callback} returned {} for the state {state}; return a list, or yield",
                shown(&yielded)
            ))
        }
        _ => error,
    })?;
    for (count, item) in items.enumerate() {
        if count == MAX_MOVES_PER_STATE {
            return Err(PyValueError::new_err(format!(
                "the state {} has too many moves: the limit is {count}",
                shown(state.object.bind(py))
            )));
        }
        if !visit(item?)? {
            break;
        }
    }
    Ok(())
}

impl Own {
    pub fn new(puzzle: &Bound<'_, PyAny>) -> PyResult<Self> {
        let has = |name| puzzle.getattr(name).map(|callback| !callback.is_none());
        let state = |name| OwnState::new(puzzle.getattr(name)?);
        let definition = Definition {
            puzzle: PyWeakrefReference::new(puzzle)?.unbind(),
            names_its_moves: has("moves")?,
            has_heuristic: has("heuristic")?,
            has_predecessors: has("predecessors")?,
            weighted: puzzle.getattr("weighted")?.extract()?,
            reversible: puzzle.getattr("reversible")?.extract()?,
        };
        let goal = if has("is_goal")? { None } else { Some(state("goal")?) };
        Ok(Self { start: state("start")?, goal, definition: Arc::new(definition) })
    }

    #[inline]
    fn callback<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        let puzzle = self.definition.puzzle.bind(name.py()).upgrade();
        puzzle.ok_or_else(|| PyReferenceError::new_err("the puzzle no longer exists"))?.getattr(name)
    }

    fn read_move(&self, item: &Bound<'_, PyAny>, from: &OwnState) -> PyResult<(OwnMove, OwnState)> {
        let (weighted, at) = (self.definition.weighted, || shown(from.object.bind(item.py())));
        let parts =
            item.cast::<PyTuple>().ok().cloned().or_else(|| item.cast::<PyList>().ok().map(PyListMethods::to_tuple));
        let Some(parts) = parts.filter(|parts| parts.len() == 2 + usize::from(weighted)) else {
            let shape = if weighted {
                "(move, state, cost)"
            } else {
                "(move, state), or with weighted=True (move, state, cost)"
            };
            return Err(PyTypeError::new_err(format!(
                "moves must yield {shape}, but for the state {} it yielded {}",
                at(),
                shown(item)
            )));
        };
        let name = parts.get_item(0)?;
        let bad_cost = || {
            format!(
                "the move {} from the state {} has a cost that is not a finite number from 0 up: {}",
                shown(&name),
                at(),
                shown(item)
            )
        };
        let cost: f64 =
            if weighted { parts.get_item(2)?.extract().map_err(|_| PyTypeError::new_err(bad_cost()))? } else { 1.0 };
        if !(cost >= 0.0 && cost.is_finite()) {
            return Err(PyValueError::new_err(bad_cost()));
        }
        Ok((OwnMove { name: name.unbind(), cost }, OwnState::new(parts.get_item(1)?)?))
    }

    fn estimate(&self, state: &OwnState) -> f64 {
        call_back(|py| {
            let estimate = self.callback(intern!(py, "heuristic"))?.call1((&state.object,))?;
            let not_a_number = |_| {
                PyTypeError::new_err(format!(
                    "the heuristic gave {} for the state {}, not a number",
                    shown(&estimate),
                    shown(state.object.bind(py))
                ))
            };
            estimate.extract().map_err(not_a_number)
        })
    }

    fn predecessors(&self, state: &OwnState, add: &mut dyn FnMut(OwnState) -> bool) {
        call_back(|py| {
            each_yielded(&self.callback(intern!(py, "predecessors"))?, state, |before| Ok(add(OwnState::new(before)?)))
        });
    }
}

impl Puzzle for Own {
    type State = OwnState;
    type Move = OwnMove;

    fn start(&self) -> OwnState {
        self.start.clone()
    }

    fn is_goal(&self, state: &OwnState) -> bool {
        match &self.goal {
            Some(goal) => goal == state,
            None => call_back(|py| self.callback(intern!(py, "is_goal"))?.call1((&state.object,))?.is_truthy()),
        }
    }

    fn moves(&self, state: &OwnState, moves: &mut impl Moves<Self>) {
        let is_named = self.definition.names_its_moves;
        call_back(|py| {
            let callback = self.callback(if is_named { intern!(py, "moves") } else { intern!(py, "successors") })?;
            each_yielded(&callback, state, |item| {
                let (name, next) = match is_named {
                    true => self.read_move(&item, state)?,
                    false => (OwnMove { name: item.clone().unbind(), cost: 1.0 }, OwnState::new(item)?),
                };
                moves.add(name, next);
                Ok(moves.wants_more())
            })
        });
    }

    fn facts(&self) -> Facts<Self> {
        let (mut facts, definition) = (Facts::<Self>::new().one_at_a_time(), &self.definition);
        if let Some(goal) = &self.goal {
            facts = facts.goals([goal.clone()]);
        }
        if definition.has_heuristic {
            facts = facts.heuristic(Self::estimate);
        }
        if definition.has_predecessors {
            facts = facts.predecessors_while(Self::predecessors);
        }
        if definition.weighted {
            facts = facts.weighted(|_, _, name| name.cost);
        }
        if definition.reversible { facts.reversible() } else { facts }
    }
}
