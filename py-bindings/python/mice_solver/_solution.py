"""A solution, or another way from the start.

For a built-in puzzle it wraps a native *path*, and replays moves and states from that on demand. A
path cannot be pickled, and would hide a user's own objects from the garbage collector. So a pickle,
and the solution of a user's puzzle, hold enough to make the path again when it is needed.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from . import _native, _pictures
from ._built_in import BuiltIn
from ._game import Game
from ._options import Budget, File, Request, request
from ._own import Puzzle
from ._sequence import Replayed
from ._typing import Unpack


class Solution:
    """A way from the start.

    Attributes:
        length: The number of moves.
        cost: The sum of their costs, which is an exact int if it is whole.
        optimal: Whether it is proved that no solution costs less.
    """

    def __init__(
        self, puzzle: BuiltIn | Puzzle, path: _native.Path, constructed_by: str | None = None
    ) -> None:
        self.puzzle = puzzle
        self.length = path.length()
        self.cost = path.cost()
        self.optimal = path.is_optimal()
        # The strategy that makes this solution without a search, if one does. Such a solution may
        # have billions of moves, so a pickle holds only this.
        self._constructed_by = constructed_by
        # What a pickle holds in place of a built-in puzzle's path.
        self._move_names: list[str] | None = None
        if isinstance(puzzle, BuiltIn):
            self._path = path
            return
        # In lists, the garbage collector can see a user's objects.
        self.moves = list(Replayed(path, of_states=False))
        self.states = list(Replayed(path, of_states=True))
        if puzzle.starts is not None:
            self.puzzle = dataclasses.replace(puzzle, start=self.states[0], starts=None)

    @cached_property
    def _path(self) -> _native.Path:
        """Made again where it was not kept: after pickling, or for a user's own puzzle."""
        if self._constructed_by:
            options = request({}, strategy=self._constructed_by)
            path = _native.solve(self.puzzle._handle, options).path()
            assert path is not None
            return path
        game = Game(self.puzzle)
        if self._move_names is not None:
            for name in self._move_names:
                game.play(name)
        else:
            # A user's moves need not have names of their own.
            for step in zip(self.moves, self.states[1:], strict=True):
                game._handle.play_nth(game._handle.successors().index(step))
        return game._handle.path()

    @cached_property
    def moves(self) -> Sequence[Any]:
        """The moves, as a lazy sequence that compares equal to a list."""
        return Replayed(self._path, of_states=False)

    @cached_property
    def states(self) -> Sequence[Any]:
        """The states, the start first, likewise."""
        return Replayed(self._path, of_states=True)

    @cached_property
    def cells(self) -> list[tuple[int, int]] | None:
        """For a maze, the states as ``(row, column)``."""
        return self._path.cells() if isinstance(self.puzzle, BuiltIn) else None

    def maze_text(self) -> str:
        """A maze with this path drawn in it."""
        return self._path.maze_text()

    def _draw(self, name: File, options: Request) -> _native.Picture:
        return self._path.draw(_pictures.Drawing(self.puzzle._handle, name, options))

    def draw(self, path: File, **budget: Unpack[Budget]) -> None:
        """Writes a page to play (.html), an animation (.svg), or a maze with this path (.svg or
        .png). If ``timeout`` or ``max_memory`` does not allow that, it raises `SearchStopped`.
        """
        _pictures.save(self._draw, self.puzzle, path, budget)

    def _notebook_page(self, verdict: str) -> str | None:
        if isinstance(self.puzzle, BuiltIn) and self.puzzle._handle.is_maze():
            image = _pictures.notebook_image(self._draw, "png", "The maze with its path")
        else:
            image = _pictures.notebook_image(_pictures.start_of(self.puzzle), "svg", "The start")
        return _pictures.notebook_page(self._draw, verdict, image)

    def _repr_html_(self) -> str | None:
        return self._notebook_page(f"Length {self.length:,}, cost {self.cost:,}.")

    def _repr_svg_(self) -> str | None:
        return _pictures.notebook_svg(self._draw)

    def __getstate__(self) -> dict[str, Any]:
        state = self.__dict__.copy()
        state.pop("_path", None)
        if isinstance(self.puzzle, BuiltIn):
            state.pop("moves", None)
            state.pop("states", None)
            if not self._constructed_by and self._move_names is None:
                state["_move_names"] = [str(move) for move in self.moves]
        return state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return (self.puzzle, self.length, self.moves) == (other.puzzle, other.length, other.moves)

    def __repr__(self) -> str:
        return f"<Solution of length {self.length:,}: {self.moves!r}>"
