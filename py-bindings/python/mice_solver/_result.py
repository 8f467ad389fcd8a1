"""What `solve` returns.

A `Result` reads the native report lazily, through four cached properties: `_summary`, `_text`,
`_way` and `best`. The report cannot be pickled, so a pickle holds those four in its place.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from . import _native, _pictures
from ._built_in import BuiltIn
from ._options import Budget, File, Request, Stats, read_stats
from ._own import Puzzle
from ._solution import Solution
from ._typing import Unpack


@dataclass(frozen=True, kw_only=True)
class Closest:
    """The visited state nearest to the goal, its distance by the puzzle's own measure, and the way
    there.
    """

    state: Any
    distance: float
    path: Solution


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a puzzle's input was read. What does not apply to its family is None.

    Attributes:
        form: The notation, such as ``"Rush Hour"``. For a maze it is ``"blocks"``, ``"digits"``,
            ``"drawn walls"``, ``"Moving AI map"``, ``"image"`` or ``"an array"``.
        start: The start, as it prints.
        goal: The goal, as it prints or in words. A maze has `goals` instead.
        goal_from: ``"given"`` or ``"default"``; in a maze, as for `start_from`.
        leaning_right: The letter of the mice that lean right, in a row of letters.
        leaning_left: The other letter.
        car: The Rush Hour vehicle that must leave.
        symbols: The seven letters of a Sokoban level.
        wall: The characters or the token taken for wall; in an image, ``"dark"`` or ``"light"``.
        outside: What lies round an image's maze that is not a rectangle.
        start_from: Where a maze's start came from: ``"mark"``, ``"opening"``, ``"header"`` or
            ``"given"``.
        goals: A maze's first hundred goals.
        goal_count: How many goals a maze has.
    """

    form: str
    start: str
    goal: str | None = None
    goal_from: str
    leaning_right: str | None = None
    leaning_left: str | None = None
    car: str | None = None
    symbols: str | None = None
    wall: str | None = None
    outside: str | None = None
    start_from: str | None = None
    goals: list[str] | None = None
    goal_count: int | None = None


class Result:
    """How a search ended. It is true if it is solved, prints as a sentence, and pickles.

    Attributes:
        status: ``"solved"``, ``"unsolvable"`` (proved) or ``"stopped"`` (see `reason`).
        puzzle: What was solved.

    Without a solution, `length`, `cost`, `moves`, `states` and `cells` are None. A stopped search
    may still have a `best`.
    """

    def __init__(self, puzzle: BuiltIn | Puzzle, report: _native.Report) -> None:
        self.puzzle = puzzle
        self.status = report.status()
        # None after unpickling. The cached properties below then have their values already.
        self._report: _native.Report | None = report
        if isinstance(puzzle, Puzzle):
            # The garbage collector cannot see a user's objects inside the report. So everything is
            # read from it now, as for a pickle, and it is dropped.
            self.__dict__ = self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        """All that is ever asked of the native report, in its place."""
        return {
            "puzzle": self.puzzle,
            "status": self.status,
            "_report": None,
            "_summary": self._summary,
            "_text": self._text,
            "_way": self._way,
            "best": self.best,
        }

    @cached_property
    def _summary(self) -> dict[str, Any]:
        assert self._report is not None
        return dict(json.loads(self._report.summary()))

    @cached_property
    def _text(self) -> str:
        assert self._report is not None
        return self._report.text()

    @cached_property
    def _way(self) -> Solution | None:
        """The solution, or else the way to the closest state."""
        assert self._report is not None
        path = self._report.path()
        if path is None:
            return None
        return Solution(self.puzzle, path, self._report.constructed_by())

    @cached_property
    def best(self) -> Solution | None:
        """The cheapest solution that a stopped search had found."""
        assert self._report is not None
        path = self._report.best()
        return None if path is None else Solution(self.puzzle, path)

    @property
    def lower_bound(self) -> float | None:
        """No solution costs less. It is None only if the puzzle is unsolvable."""
        return self._summary.get("lower_bound")

    @property
    def solution(self) -> Solution | None:
        """The solution, if there is one."""
        return self._way if self else None

    @property
    def length(self) -> int | None:
        """The number of moves."""
        if self._report is not None:
            return self._report.length()
        return None if self.solution is None else self.solution.length

    @property
    def cost(self) -> float | None:
        """The sum of the moves' costs, which is an exact int if it is whole."""
        return None if self.solution is None else self.solution.cost

    @property
    def optimal(self) -> bool:
        """Whether there is a solution, and it is proved that none costs less."""
        return self.solution is not None and self.solution.optimal

    @property
    def moves(self) -> Sequence[Any] | None:
        """The moves, as a lazy sequence that compares equal to a list."""
        return None if self.solution is None else self.solution.moves

    @property
    def states(self) -> Sequence[Any] | None:
        """The states, the start first, likewise."""
        return None if self.solution is None else self.solution.states

    @property
    def cells(self) -> list[tuple[int, int]] | None:
        """For a maze, the states as ``(row, column)``."""
        return None if self.solution is None else self.solution.cells

    @property
    def reason(self) -> str | None:
        """Why it stopped: timeout, max-states, max-depth, max-memory, max-disk, cancelled or
        stuck.
        """
        return self._summary.get("reason")

    @property
    def why(self) -> str | None:
        """Why it is unsolvable, where the rules show that without a search; or why it is not
        proved optimal, where the search saw your heuristic overestimate.
        """
        return self._summary.get("why")

    @property
    def no_solution_within(self) -> int | None:
        """What a stopped search did prove: no solution has this many moves or fewer."""
        return self._summary.get("no_solution_within")

    @property
    def closest(self) -> Closest | None:
        """The nearest state, if ``closest=True`` was given and no solution was found."""
        if self or self._way is None:
            return None
        return Closest(
            state=self._way.states[-1],
            distance=self._summary["closest"]["distance"],
            path=self._way,
        )

    @property
    def remark(self) -> str | None:
        """A sentence on where the path ends: at the nearest state, or at one of a maze's several
        goals. For a PuzzleScript game, on the rules that its solution never uses.
        """
        return self._summary.get("remark")

    @property
    def unused_rules(self) -> list[int] | None:
        """For a PuzzleScript game, the lines of the rules that the solution never uses."""
        return self._summary.get("unused_rules")

    @property
    def reading(self) -> Reading | None:
        """How the input of a built-in puzzle was read."""
        return Reading(**fields) if (fields := self._summary.get("reading")) else None

    @property
    def stats(self) -> Stats:
        """What the search spent."""
        return read_stats(self._summary["stats"])

    def _draw(self, name: File, options: Request) -> _native.Picture:
        if self._report is not None:
            return self._report.draw(_pictures.Drawing(self.puzzle._handle, name, options))
        path = self.best or self._way
        if path is None:
            raise ValueError(f"there is no path to draw: {self}")
        return path._draw(name, options)

    def draw(self, path: File, **budget: Unpack[Budget]) -> None:
        """Writes a page to play (.html), an animation (.svg), or a maze with its path (.svg or
        .png). If ``timeout`` or ``max_memory`` does not allow that, it raises `SearchStopped`.
        """
        _pictures.save(self._draw, self.puzzle, path, budget)

    def _repr_html_(self) -> str | None:
        path = self.best or self._way
        return None if path is None else path._notebook_page(self._text)

    def _repr_svg_(self) -> str | None:
        return _pictures.notebook_svg(self._draw)

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return (self.puzzle, self._text, self._way) == (other.puzzle, other._text, other._way)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Result: {self._text}>"
