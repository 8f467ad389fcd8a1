"""The whole state graph, as an object to question."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from . import _native, _pictures
from ._built_in import BuiltIn
from ._game import Game
from ._options import Budget, File, Request, SearchStopped, Stats, request
from ._own import Puzzle
from ._positions import position_for
from ._puzzles import PuzzleLike, as_puzzle
from ._typing import Unpack


@dataclass(frozen=True, kw_only=True)
class FirstMove:
    """A move from the start: ``"shortest"``, ``"longer"`` or ``"lost"``, and the best length
    through it.
    """

    move: Any
    verdict: str
    length: int | None


class Analysis:
    """A puzzle's state graph with every distance to a goal. Only `least_cost` and `hint` go by
    cost.

    ``status`` is ``"complete"``, or ``"stopped"`` with a ``reason``; everything else then raises
    `SearchStopped`. Counts of paths are exact integers, or ``math.inf`` where a cycle allows. Where
    a state is asked for, a `Game` will do, and one that cannot be reached is a ValueError.
    """

    def __init__(self, puzzle: BuiltIn | Puzzle, handle: _native.Analysis) -> None:
        self.puzzle = puzzle
        self._handle = handle
        self._summary = json.loads(handle.summary())
        self.status: str = self._summary["status"]
        self.reason: str | None = self._summary.get("reason")
        self.stats = Stats(**self._summary["stats"])

    def _require_complete(self) -> None:
        if self.reason:
            raise SearchStopped(self.reason, self._handle.stop() or "")

    @property
    def _graph(self) -> _native.Analysis:
        self._require_complete()
        return self._handle

    def _summary_value(self, key: str) -> Any:
        self._require_complete()
        return self._summary[key]

    def _paths(self, key: str) -> int | float:
        count = self._summary_value(key)
        # int() alone refuses text of more than a few thousand digits.
        return math.inf if count == "infinite" else int(Decimal(count))

    def _state(self, state: Any) -> Any:
        if isinstance(state, Game):
            return state.state
        if isinstance(self.puzzle, Puzzle):
            return state
        return position_for(self.puzzle._handle, state)

    @property
    def state_count(self) -> int:
        """The reachable states, past the goal too."""
        return int(self._summary_value("state_count"))

    @property
    def move_count(self) -> int:
        """The moves from all of them."""
        return int(self._summary_value("move_count"))

    @property
    def shortest(self) -> int | None:
        """The length of a shortest solution."""
        return self.distance(self.puzzle.start)

    @property
    def least_cost(self) -> float | None:
        """The cost of a cheapest solution."""
        cost: float | None = self._summary_value("least_cost")
        return cost

    @property
    def shortest_solutions(self) -> int:
        """The solutions that have the fewest moves."""
        return int(self._paths("shortest_solutions"))

    @property
    def solutions(self) -> int | float:
        """The sequences of moves that end at their first goal."""
        return self._paths("solutions")

    @property
    def games(self) -> int | float:
        """The sequences played until a goal or no move."""
        return self._paths("games")

    @property
    def doomed(self) -> int:
        """The states from which no goal can be reached."""
        return int(self._summary_value("doomed"))

    @property
    def stuck(self) -> int:
        """The states that are no goal and have no move."""
        return int(self._summary_value("stuck"))

    @property
    def fatal_moves(self) -> int:
        """The moves from a live state that is no goal to a doomed one."""
        return int(self._summary_value("fatal_moves"))

    @property
    def first_moves(self) -> list[FirstMove]:
        """The verdict on each move from the start."""
        judged = zip(self._graph.first_moves(), self._summary_value("first_moves"), strict=True)
        return [
            FirstMove(move=move, verdict=found["verdict"], length=found["length"])
            for move, found in judged
        ]

    @property
    def farthest(self) -> list[Any]:
        """The reachable states that are farthest from a goal, without being doomed."""
        distance = self._summary_value("farthest_distance")
        return [] if distance is None else [state for state, _ in self._graph.states(distance)]

    def distance(self, state: Any) -> int | None:
        """The fewest moves from a state to a goal, or None if it is doomed."""
        return self._graph.distance(self._state(state))

    def hint(self, state: Any) -> Any:
        """The best move from a state, or None at a goal or a doomed state."""
        return self._graph.hint(self._state(state))

    def fatal_moves_from(self, state: Any) -> list[Any]:
        """The moves that lose from a live state."""
        return self._graph.fatal_moves(self._state(state))

    def distances(self) -> Iterator[tuple[Any, int | None]]:
        """Every state with its distance, in queue order from the start."""
        return self._graph.states(None)

    def edges(self, *, costs: bool = False) -> Iterator[tuple[Any, Any, dict[str, Any]]]:
        """Every ``(state, next state, {"move": move})``, as ``networkx.DiGraph`` takes them.

        With ``costs``, each dict also has the move's cost, under NetworkX's key ``"weight"``.
        """
        return self._labelled(self._graph.edges(), costs)

    def _labelled(
        self, edges: _native.Items, costs: bool
    ) -> Iterator[tuple[Any, Any, dict[str, Any]]]:
        """This generator holds ``self``, which keeps the puzzle alive while edges are listed."""
        for before, after, move, cost in edges:
            data = {"move": move}
            if costs:
                data["weight"] = cost
            yield before, after, data

    def _draw(self, name: File, options: Request) -> _native.Picture:
        return self._handle.draw(_pictures.Drawing(self.puzzle._handle, name, options))

    def draw(self, path: File, **budget: Unpack[Budget]) -> None:
        """Writes the graph to an .svg file, or to a .dot for Graphviz. If ``timeout`` or
        ``max_memory`` does not allow that, it raises `SearchStopped`.
        """
        self._require_complete()
        _pictures.save(self._draw, self.puzzle, path, budget)

    def _repr_svg_(self) -> str | None:
        return _pictures.notebook_svg(self._draw)

    def __repr__(self) -> str:
        keys = (
            "state_count",
            "shortest",
            "shortest_solutions",
            "solutions",
            "games",
            "doomed",
            "fatal_moves",
        )
        figures = self._handle.stop() or ", ".join(f"{key}={self._summary[key]}" for key in keys)
        return f"<Analysis: {figures}>"


def analyze(puzzle: PuzzleLike = "mice", **budget: Unpack[Budget]) -> Analysis:
    """Builds the state graph, and counts its solutions and dead ends without listing them.

    >>> analysis = analyze()
    >>> analysis.state_count, analysis.solutions, analysis.hint(">>>_<<<")
    (72, 2, '5-4')
    """
    puzzle = as_puzzle(puzzle)
    return Analysis(puzzle, _native.analyze(puzzle._handle, request(budget)))
