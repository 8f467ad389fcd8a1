"""Iterators over solutions, and over the steps of a search."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from . import _native, _pictures
from ._built_in import BuiltIn
from ._heuristics import Heuristic, with_heuristic
from ._options import Budget, File, Request, SearchStopped, Tolerance, request
from ._own import Puzzle
from ._puzzles import PuzzleLike, as_puzzle
from ._result import Result
from ._solution import Solution
from ._typing import Unpack


def solutions(
    puzzle: PuzzleLike = "mice", *, shortest: bool = False, **budget: Unpack[Budget]
) -> Iterator[Solution]:
    """Every solution that repeats no state, or every ``shortest`` one, lazily and in move order.

    In a puzzle with costs, the shortest are the cheapest.

    With ``max_depth`` these are the solutions within it. The iterator raises `SearchStopped` if
    that leaves none, or if another budget cuts the list short. A timeout runs on while the iterator
    waits.

    >>> [solution.length for solution in solutions("mice:3,0")]
    [3, 2, 2]
    """
    chosen = as_puzzle(puzzle)
    listing = _native.Solutions(chosen._handle, shortest, request(budget))

    def iterate() -> Iterator[Solution]:
        while path := listing.step():
            yield Solution(chosen, path)
        if stop := listing.stop():
            raise SearchStopped(*stop)

    return iterate()


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of a search.

    Attributes:
        step: Its number, from 1.
        state: The state that was taken from the frontier.
        parent: The state from which it was reached, unless the search began at it or was going
            backward.
        depth: The moves by which it was reached.
        g: What that way costs. A strategy that counts moves takes each to cost 1.
        h: The estimate of the rest, or 0 where the strategy uses none.
        f: The figure that the strategy goes by: g + h, with h weighted under a tolerance, or h
            alone for greedy.
        frontier: The first hundred states that wait afterwards, the next one first.
        frontier_size: How many wait.
    """

    step: int
    state: Any
    parent: Any = field(repr=False)
    depth: int
    g: float
    h: float
    f: float
    frontier: list[Any]
    frontier_size: int


class Trace(Iterator[Step]):
    """The steps of a search. Once they have run out, ``result`` is its `Result`."""

    def __init__(self, puzzle: BuiltIn | Puzzle, options: Request) -> None:
        self.result: Result | None = None
        self._puzzle = puzzle
        self._options = options
        self._handle = _native.Trace(puzzle._handle, options)
        self._lock = threading.RLock()

    def __next__(self) -> Step:
        with self._lock:
            return self._advance()

    def _advance(self) -> Step:
        if step := self._handle.step():
            return Step(**step)
        try:
            report = self._handle.finish()
        except StopIteration as error:
            # It would pass for the end of the steps.
            raise RuntimeError("a callback raised StopIteration") from error
        if report:
            self.result = Result(self._puzzle, report)
        raise StopIteration

    def _draw(self, name: File, budget: Request) -> _native.Picture:
        options = self._options._replace(
            settings=self._options.settings + budget.settings,
            progress=budget.progress or self._options.progress,
        )
        return _native.draw_trace(_pictures.Drawing(self._puzzle._handle, name, options))

    def draw(self, path: File, **budget: Unpack[Budget]) -> None:
        """Writes the first 300 steps to an .svg file, as a tree numbered in order of expansion.

        The search is made again for that, so it does not matter how many steps have been taken.
        """
        _pictures.save(self._draw, self._puzzle, path, budget)

    def _repr_svg_(self) -> str | None:
        return _pictures.notebook_svg(self._draw)


def trace(
    puzzle: PuzzleLike = "mice",
    *,
    strategy: str = "auto",
    tolerance: Tolerance = None,
    heuristic: Heuristic | None = None,
    **budget: Unpack[Budget],
) -> Trace:
    """Each step of a search with its frontier, lazily. Callbacks run on another thread.

    The arguments are as for `solve`.

    >>> next(trace("mice:1", strategy="bfs"))
    Step(step=1, state='>_<', depth=0, g=0, h=0, f=0, frontier=['><_', '_><'], frontier_size=2)
    """
    options = request(budget, strategy=strategy, tolerance=tolerance)
    return Trace(*with_heuristic(as_puzzle(puzzle), heuristic, options))
