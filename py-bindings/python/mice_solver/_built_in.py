"""The base class of the puzzles that run at native speed.

Such a puzzle wraps a *handle*, which is the native module's puzzle. A handle cannot be pickled, so
the puzzle also keeps the *recipe* that made it, and a pickle follows the recipe again. A recipe is
one of:

- the name of a reader in `_native.Puzzle` and its arguments, as ``("parse", "mice:4", settings)``
- another puzzle with a new start and goal, as ``(puzzle, start, goal)``
"""

from __future__ import annotations

from typing import Any, TypeVar

from . import _native
from ._positions import Position, position_for

_Kind = TypeVar("_Kind", bound="BuiltIn")
_LONGEST_START_SHOWN = 60


class BuiltIn:
    """A puzzle that runs at native speed. Its states are text.

    Two are equal if their rules, start and goal are. They are hashable, and they pickle.
    """

    __slots__ = ("_file", "_handle", "_recipe")
    _handle: _native.Puzzle
    _recipe: tuple[Any, ...]
    # What it was loaded from, which no picture may overwrite.
    _file: str | None

    def __init__(self) -> None:
        raise TypeError("use Mice, Coins, Hanoi, Maze, Rules, parse or load")

    @classmethod
    def _from_recipe(cls: type[_Kind], source: BuiltIn | str, *arguments: Any) -> _Kind:
        """A new puzzle, made without the class's own ``__init__``."""
        puzzle = cls.__new__(cls)
        puzzle._make(source, *arguments)
        return puzzle

    def _make(self, source: BuiltIn | str, *arguments: Any) -> None:
        """Makes the handle by a recipe."""
        self._recipe = (source, *arguments)
        if isinstance(source, BuiltIn):
            self._handle = source._handle.with_ends(*arguments)
            self._file = source._file
        else:
            self._handle = getattr(_native.Puzzle, source)(*arguments)
            self._file = None

    @property
    def start(self) -> str:
        """The first state."""
        return str(self._handle.start())

    @property
    def goal(self) -> str | None:
        """The state to reach, or None where several will do, as with a pattern or a maze with
        several goals.
        """
        return self._handle.goal()

    def with_ends(
        self: _Kind, *, start: Position | None = None, goal: Position | None = None
    ) -> _Kind:
        """The same puzzle with another start, another goal, or both."""
        new_start = position_for(self._handle, start)
        new_goal = position_for(self._handle, goal)
        changed = type(self)._from_recipe(self, new_start, new_goal)
        if isinstance(self._recipe[0], BuiltIn):
            # The recipe skips this puzzle, since a long chain would be too deep to pickle.
            source, old_start, old_goal = self._recipe
            changed._recipe = (
                source,
                old_start if new_start is None else new_start,
                old_goal if new_goal is None else new_goal,
            )
        return changed

    def __eq__(self, other: object) -> bool:
        return self._handle == other._handle if isinstance(other, BuiltIn) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.start)

    def __getstate__(self) -> tuple[tuple[Any, ...], str | None]:
        return self._recipe, self._file

    def __setstate__(self, state: tuple[tuple[Any, ...], str | None]) -> None:
        recipe, file = state
        self._make(*recipe)
        self._file = file

    def __repr__(self) -> str:
        start = self.start
        if len(start) > _LONGEST_START_SHOWN:
            start = start[:_LONGEST_START_SHOWN] + "…"
        return f"<{self._handle.title()}, from {start}>"
