"""Mice, coins and Hanoi, and reading any built-in puzzle by its name or from a file."""

from __future__ import annotations

import contextlib
import json
import operator
import os
import reprlib
import warnings

from . import _native
from ._built_in import BuiltIn
from ._options import File
from ._own import Puzzle
from ._positions import Position, position_for, reading


class Mice(BuiltIn):
    """Mice that lean right, then gaps, then mice that lean left. They must swap sides.

    Args:
        right: How many lean right.
        left: How many lean left; the default is as many.
        gaps: The free slots between them.
        jump: The most mice that one can jump.
        over: ``"any"``, or ``"other"`` to jump only the other kind.
        start: Any row instead, such as ``">>_<><"``.
        goal: The default is the start's pieces sorted.
        base: In answers, the number of the first slot: 0 or 1. The default is 1, unless the answer
            names a slot 0.
    """

    __slots__ = ()

    def __init__(
        self,
        right: int = 3,
        left: int | None = None,
        *,
        gaps: int = 1,
        jump: int = 1,
        over: str = "any",
        start: Position | None = None,
        goal: Position | None = None,
        base: int | None = None,
    ) -> None:
        right = operator.index(right)
        left = right if left is None else operator.index(left)
        rules = f"gaps={operator.index(gaps)},jump={operator.index(jump)},over={over}"
        self._make("parse", f"mice:{right},{left},{rules}", reading(start, goal, base=base))


class Coins(BuiltIn):
    """Duane Bailey's puzzle: reverse a row of coins, by moving top coins to neighbouring squares.

    ``start`` and ``goal`` are written as ``"[4 1] [3] [2] [] []"``, as such lists, or as
    ``"QNPD_"``. ``base`` is as for `Mice`.
    """

    __slots__ = ()

    def __init__(
        self,
        coins: int = 4,
        *,
        start: Position | None = None,
        goal: Position | None = None,
        base: int | None = None,
    ) -> None:
        self._make("parse", f"coins:{operator.index(coins)}", reading(start, goal, base=base))


class Hanoi(BuiltIn):
    """The Tower of Hanoi, from the first peg to the last. ``moves`` is ``"any"`` or
    ``"adjacent"``, and ``base`` is as for `Mice`.
    """

    __slots__ = ()

    def __init__(
        self,
        discs: int = 3,
        *,
        pegs: int = 3,
        moves: str = "any",
        start: Position | None = None,
        goal: Position | None = None,
        base: int | None = None,
    ) -> None:
        self._make(
            "parse",
            f"hanoi:{operator.index(discs)},pegs={operator.index(pegs)},moves={moves}",
            reading(start, goal, base=base),
        )


PuzzleLike = str | BuiltIn | Puzzle


def parse(
    text: str,
    *,
    start: Position | None = None,
    goal: Position | None = None,
    count: str | None = None,
    car: str | None = None,
    symbols: str | None = None,
    base: int | None = None,
    directions: str | None = None,
) -> BuiltIn:
    """The puzzle of a name such as ``"mice:4,5"`` or ``"klotski"``, or of a row of mice.

    The keywords are as for `Mice`, `Tiles`, `Rush` and `Sokoban`.
    """
    if not isinstance(start, str | None) or not isinstance(goal, str | None):
        # How a list is written as text depends on the puzzle, so that is read first. If the name is
        # wrong, the reader below says so.
        with contextlib.suppress(ValueError):
            named = _native.Puzzle.parse(text, reading(None, None))
            start, goal = position_for(named, start), position_for(named, goal)
    given = reading(
        start, goal, count=count, car=car, symbols=symbols, base=base, directions=directions
    )
    return BuiltIn._from_recipe("parse", text, given)


def load(
    path: File,
    *,
    start: Position | None = None,
    goal: Position | None = None,
    wall: object = None,
    neighbours: int | None = None,
    level: int | None = None,
    count: str | None = None,
    outside: str | None = None,
    car: str | None = None,
    symbols: str | None = None,
    base: int | None = None,
    directions: str | None = None,
) -> BuiltIn:
    """Reads a maze, a rule file, a Sokoban file, a PuzzleScript game or a row of mice.

    The keywords are as for `Maze` and `parse`; ``level`` chooses one of a file's levels, from 1.
    """
    name = os.fspath(path)
    data = _native.read_file(name)
    given = reading(
        start,
        goal,
        wall,
        neighbours,
        level=level,
        count=count,
        outside=outside,
        car=car,
        symbols=symbols,
        base=base,
        directions=directions,
    )
    try:
        reader = "rules" if name.lower().endswith(".toml") else "content"
        puzzle = BuiltIn._from_recipe(reader, data, given)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    puzzle._file = os.path.realpath(name)
    for warning in puzzle._handle.warnings():
        warnings.warn(f"{name}: {warning}", stacklevel=2)
    return puzzle


def names() -> dict[str, str]:
    """The puzzles that are known by name, each with its description."""
    return {listed["name"]: listed["description"] for listed in json.loads(_native.catalogue())}


def as_puzzle(puzzle: PuzzleLike) -> BuiltIn | Puzzle:
    """The puzzle itself, or the one that a string names."""
    if isinstance(puzzle, (BuiltIn, Puzzle)):
        return puzzle
    if not isinstance(puzzle, str):
        raise TypeError(
            "expected a puzzle, a name or a row of mice, not "
            f"{reprlib.repr(puzzle)}; load() reads files"
        )
    try:
        return BuiltIn._from_recipe("parse", puzzle, [])
    except ValueError as error:
        if os.path.isfile(puzzle):
            raise ValueError(
                f"a string is a name or a row, never a path; use load({puzzle!r})"
            ) from error
        raise
