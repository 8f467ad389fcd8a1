"""A user's own puzzle."""

from __future__ import annotations

import enum
import reprlib
import warnings
from collections.abc import Callable, Hashable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from . import _native


class _Unset(enum.Enum):
    """None can be a goal, so it cannot stand for no goal."""

    UNSET = enum.auto()


def _identity_parts(state: object) -> list[object]:
    """The objects inside a state that equal only themselves."""
    parts, found = [state], []
    for part in parts:
        if isinstance(part, tuple | frozenset):
            parts.extend(part)
        elif _native.is_compared_by_identity(part):
            found.append(part)
    return found


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Your own puzzle, over any hashable states that are compared by equality.

    Give ``successors`` or ``moves``, and ``goal`` or ``is_goal``. An exception in a callback comes
    out of the search unchanged.

    Args:
        start: The first state.
        successors: Yields the states one move away. A move is then named by the state that it reaches.
        moves: Yields ``(move, state)``, or with ``weighted`` ``(move, state, cost)``.
        goal: The state to reach.
        is_goal: Tests a state.
        heuristic: Never exceeds the cheapest cost to a goal. With one, ``auto`` runs ``astar``.
        weighted: Moves have costs, from 0 up, which ``auto``, ``astar`` and ``idastar`` minimise.
        reversible: Every move can be undone by one move. With ``goal``, ``auto`` searches from both ends.
        predecessors: Yields the states from which one move leads here, to the same effect.
    """

    start: Hashable
    _: KW_ONLY
    successors: Callable[[Any], Iterable[Hashable]] | None = None
    moves: Callable[[Any], Iterable[tuple[Any, ...]]] | None = None
    goal: Hashable = _Unset.UNSET
    is_goal: Callable[[Any], object] | None = None
    heuristic: Callable[[Any], float] | None = None
    weighted: bool = False
    reversible: bool = False
    predecessors: Callable[[Any], Iterable[Hashable]] | None = None

    def __post_init__(self) -> None:
        if (self.successors is None) == (self.moves is None):
            raise TypeError("give either successors or moves")
        if (self.goal is _Unset.UNSET) == (self.is_goal is None):
            raise TypeError("give either goal (a state) or is_goal (a test)")
        if callable(self.goal) and not isinstance(self.goal, type(self.start)):
            raise TypeError(f"goal is a state, but {self.goal!r} is a function; pass a test as is_goal")
        if self.weighted and self.moves is None:
            raise TypeError("weighted=True needs moves, which yields (move, state, cost)")
        for name in ("successors", "moves", "is_goal", "heuristic", "predecessors"):
            if getattr(self, name) is not None and not callable(getattr(self, name)):
                raise TypeError(f"{name} must be callable, not {reprlib.repr(getattr(self, name))}")
        # Refuses an unfit start or goal here, where the mistake was made.
        _native.Puzzle.own(self)
        in_start = set(map(id, _identity_parts(self.start)))
        if strangers := [part for part in _identity_parts(self.goal) if id(part) not in in_start]:
            advice = "only a state that holds this very object can equal the goal"
            warnings.warn(f"{reprlib.repr(strangers[0])} is compared by identity, so {advice}", stacklevel=3)

    @property
    def _handle(self) -> _native.Puzzle:
        """It refers to this object only weakly, and holds no callback."""
        return _native.Puzzle.own(self)

    def __repr__(self) -> str:
        goal = f"is_goal={self.is_goal!r}" if self.is_goal else f"goal={reprlib.repr(self.goal)}"
        return f"Puzzle({reprlib.repr(self.start)}, {goal})"
