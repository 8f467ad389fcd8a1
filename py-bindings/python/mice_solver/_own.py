"""A user's own puzzle."""

from __future__ import annotations

import enum
import reprlib
import warnings
from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import KW_ONLY, dataclass
from typing import Any

from . import _native


class _Unset(enum.Enum):
    """Marks an argument that was not given. None cannot, since it may be a state."""

    UNSET = enum.auto()


def _identity_parts(state: object) -> list[object]:
    """The objects inside a state that equal only themselves."""
    parts = [state]
    found = []
    # The list grows as it is walked.
    for part in parts:
        if isinstance(part, tuple | frozenset):
            parts.extend(part)
        elif _native.is_compared_by_identity(part):
            found.append(part)
    return found


def _as_tuple(states: object, name: str, singular: str) -> tuple[Hashable, ...] | None:
    if states is None:
        return None
    if isinstance(states, str | bytes) or not isinstance(states, Iterable):
        raise TypeError(
            f"{name} is a collection of states, not {reprlib.repr(states)}; one is {singular}"
        )
    return tuple(states)


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Your own puzzle, over any hashable states that are compared by equality.

    Give ``start`` or ``starts``, and ``successors`` or ``moves``. Give one of ``goal``, ``goals``
    and ``is_goal``, except for `distances` and `census`. An exception in a callback comes out of
    the search unchanged.

    Args:
        start: The first state.
        starts: Several, of which `solve`, `distances` and `best_states` take the best.
        successors: Yields the states one move away, or with ``weighted`` ``(state, cost)``. A move
            is then named by the state that it reaches.
        moves: Yields ``(move, state)``, or with ``weighted`` ``(move, state, cost)``.
        goal: The state to reach.
        goals: Several, of which any will do.
        is_goal: Tests a state.
        heuristic: Never exceeds the cheapest cost to a goal. With one, ``auto`` runs ``astar``.
        weighted: Moves have costs, from 0 up, which ``auto``, ``astar`` and ``idastar`` minimise.
            Ints add up exactly, below ``2**100``.
        reversible: Every move can be undone by one move. With ``goal``, ``auto`` searches from both
            ends.
        predecessors: Yields the states from which one move leads here, to the same effect.
    """

    start: Hashable = _Unset.UNSET
    _: KW_ONLY
    starts: Iterable[Hashable] | None = None
    successors: Callable[[Any], Iterable[Hashable]] | None = None
    moves: Callable[[Any], Iterable[tuple[Any, ...]]] | None = None
    goal: Hashable = _Unset.UNSET
    goals: Iterable[Hashable] | None = None
    is_goal: Callable[[Any], object] | None = None
    heuristic: Callable[[Any], float] | None = None
    weighted: bool = False
    reversible: bool = False
    predecessors: Callable[[Any], Iterable[Hashable]] | None = None

    def __post_init__(self) -> None:
        if (self.start is _Unset.UNSET) == (self.starts is None):
            raise TypeError("give either start (a state) or starts (several)")
        if (self.successors is None) == (self.moves is None):
            raise TypeError("give either successors or moves")
        goals_given = [
            self.goal is not _Unset.UNSET,
            self.goals is not None,
            self.is_goal is not None,
        ]
        if sum(goals_given) > 1:
            raise TypeError("give either goal (a state), goals (several) or is_goal (a test)")

        # The class is frozen, and an iterator would be used up.
        object.__setattr__(self, "starts", _as_tuple(self.starts, "starts", singular="start"))
        object.__setattr__(self, "goals", _as_tuple(self.goals, "goals", singular="goal"))
        if not self._starts:
            raise ValueError("starts is empty")

        for name in ("successors", "moves", "is_goal", "heuristic", "predecessors"):
            callback = getattr(self, name)
            if callback is not None and not callable(callback):
                raise TypeError(f"{name} must be callable, not {reprlib.repr(callback)}")
        self._check_the_goal()
        # Refuses an unfit start or goal here, where the mistake was made.
        _native.Puzzle.own(self)
        self._warn_of_identities()

    def _check_the_goal(self) -> None:
        start = self._starts[0]
        if callable(self.goal) and not isinstance(self.goal, type(start)):
            raise TypeError(
                f"goal is a state, but {self.goal!r} is a function; pass a test as is_goal"
            )
        if isinstance(self.goal, Set) and not isinstance(start, Set):
            raise TypeError(
                "goal is one state, but this is a set and the start is not; pass several as goals="
            )

    def _warn_of_identities(self) -> None:
        """A goal is unlikely to be met if it holds an object without ``__eq__`` that no start
        holds.
        """
        in_goals = _identity_parts(self._goals)
        if not in_goals:
            return
        in_starts = set(map(id, _identity_parts(self._starts)))
        strangers = [part for part in in_goals if id(part) not in in_starts]
        if strangers:
            warnings.warn(
                f"{reprlib.repr(strangers[0])} is compared by identity, so only a state that holds "
                "this very object can equal the goal",
                stacklevel=4,
            )

    @property
    def _starts(self) -> tuple[Hashable, ...]:
        return (self.start,) if self.starts is None else tuple(self.starts)

    @property
    def _goals(self) -> tuple[Hashable, ...]:
        return tuple(self.goals or ()) if self.goal is _Unset.UNSET else (self.goal,)

    @property
    def _has_a_goal(self) -> bool:
        return self.goal is not _Unset.UNSET or self.goals is not None or self.is_goal is not None

    def _require_a_goal(self) -> None:
        if not self._has_a_goal:
            raise TypeError(
                "give the puzzle a goal, goals or is_goal; only distances and census need none"
            )

    @property
    def _handle_needing_no_goal(self) -> _native.Puzzle:
        """The native puzzle, even if no goal was given. It refers to this object only weakly, so
        whoever keeps it must keep this too.
        """
        if self.starts is not None:
            raise TypeError(
                "this needs one start; only solve, solve_many, "
                "distances and best_states take starts"
            )
        return _native.Puzzle.own(self)

    @property
    def _handle(self) -> _native.Puzzle:
        self._require_a_goal()
        return self._handle_needing_no_goal

    def __repr__(self) -> str:
        if self.starts is None:
            parts = [reprlib.repr(self.start)]
        else:
            parts = [f"starts={reprlib.repr(self.starts)}"]
        if self.is_goal:
            parts.append(f"is_goal={self.is_goal!r}")
        elif self.goals is not None:
            parts.append(f"goals={reprlib.repr(self.goals)}")
        elif self._has_a_goal:
            parts.append(f"goal={reprlib.repr(self.goal)}")
        return f"Puzzle({', '.join(parts)})"
