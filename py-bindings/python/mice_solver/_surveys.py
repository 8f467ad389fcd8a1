"""Counting states, and comparing strategies."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from . import _native
from ._built_in import BuiltIn
from ._heuristics import Heuristic, with_heuristic
from ._options import Budget, Request, Stats, Tolerance, request
from ._own import Puzzle
from ._puzzles import PuzzleLike, as_puzzle
from ._typing import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Census:
    """How many states lie at each distance from the start.

    ``status`` is ``"complete"``, or ``"stopped"`` with a ``reason`` and only the finished layers.
    """

    status: str
    reason: str | None
    state_count: int
    layers: list[int]
    stats: Stats = field(compare=False)
    _text: str

    def __repr__(self) -> str:
        return f"<Census: {self._text}>"


def census(puzzle: PuzzleLike = "mice", **budget: Unpack[Budget]) -> Census:
    """Visits every reachable state, in as little memory as can be.

    >>> census("mice:1").layers
    [1, 2, 2, 1]
    """
    puzzle = as_puzzle(puzzle)
    handle = puzzle._handle_needing_no_goal if isinstance(puzzle, Puzzle) else puzzle._handle
    summary, text = _native.census(handle, request(budget))
    found = json.loads(summary)
    return Census(
        status=found["status"],
        reason=found.get("reason"),
        state_count=found["state_count"],
        layers=found["layers"],
        stats=Stats(**found["stats"]),
        _text=text,
    )


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How one strategy did. ``heuristic`` says which estimate it went by, if any. The other fields
    mean what they do in a `Result`.
    """

    strategy: str
    heuristic: str | None
    status: str
    reason: str | None
    length: int | None
    cost: float | None
    lower_bound: float | None
    optimal: bool
    stats: Stats


def _by_name(
    heuristics: Iterable[Heuristic] | Mapping[str, Heuristic],
) -> list[tuple[str, Heuristic]]:
    if isinstance(heuristics, Mapping):
        return list(heuristics.items())
    return [(getattr(each, "__name__", str(each)), each) for each in heuristics]


def _rows(
    puzzle: BuiltIn | Puzzle, strategies: list[str] | None, options: Request, heuristic: str | None
) -> list[Comparison]:
    """One row for each strategy. Those that go by a heuristic call it by this name."""
    rows = json.loads(_native.compare(puzzle._handle, strategies, options))
    for row in rows:
        row["stats"] = Stats(**row["stats"])
        if heuristic is not None and row["heuristic"] is not None:
            row["heuristic"] = heuristic
    return [Comparison(**row) for row in rows]


def compare(
    puzzle: PuzzleLike = "mice",
    *,
    strategies: Iterable[str] | None = None,
    heuristics: Iterable[Heuristic] | Mapping[str, Heuristic] | None = None,
    tolerance: Tolerance = None,
    **budget: Unpack[Budget],
) -> list[Comparison]:
    """Runs strategies side by side, each within the budget or else five seconds.

    Args:
        puzzle: As for `solve`.
        strategies: The default is all that suit the puzzle.
        heuristics: Each as for `solve`, in a list or by name in a dict. A strategy that goes by a
            heuristic has a row for each. The rows of the first heuristic come first.
        tolerance: For auto and astar, as for `solve`.
        **budget: As for `solve`.
    """
    if isinstance(strategies, str) or isinstance(heuristics, str):
        raise TypeError("strategies and heuristics are lists, even of one")
    chosen = as_puzzle(puzzle)
    names = None if strategies is None else list(strategies)
    options = request(budget, tolerance=tolerance)
    named = [] if heuristics is None else _by_name(heuristics)
    if not named:
        return _rows(chosen, names, options, None)

    rows: list[Comparison] = []
    for name, heuristic in named:
        guided_puzzle, guided_options = with_heuristic(chosen, heuristic, options)
        latest = _rows(guided_puzzle, names, guided_options, name)
        rows += latest
        # A blind strategy would only repeat its row.
        names = [row.strategy for row in latest if row.heuristic is not None]
    return rows
