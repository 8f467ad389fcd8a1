"""The classics, each in its community's own notation."""

from __future__ import annotations

import operator

from ._built_in import BuiltIn
from ._positions import Position, reading


class Tiles(BuiltIn):
    """Sliding tiles, such as the fifteen puzzle. A move is the number of a tile.

    Args:
        rows: Without it, the start shows the size.
        columns: The default is as many.
        start: The numbers in reading order, flat or in rows, with 0 for the gap.
        goal: The default is 1, 2, 3 and so on, with the gap last.
        directions: What a bare ``left`` moves in an answer: the ``"tile"``, or the ``"gap"``.
    """

    __slots__ = ()

    def __init__(
        self,
        rows: int | None = None,
        columns: int | None = None,
        *,
        start: Position | None = None,
        goal: Position | None = None,
        directions: str | None = None,
    ) -> None:
        size = "x".join(str(operator.index(side)) for side in (rows, columns) if side is not None)
        self._make("parse", f"tiles:{size}", reading(start, goal, directions=directions))


class Rush(BuiltIn):
    """Rush Hour: bring the red car to the right edge. A move is written as ``B+2``.

    Args:
        board: A square, flat or in rows: a letter a vehicle, ``o`` or ``.`` for floor, and ``x``
            for a wall.
        goal: Another goal, as a board in which ``?`` matches anything.
        count: ``"moves"``, the default, or ``"steps"`` of one cell.
        car: The vehicle that must leave. The default is ``A``, or else ``X``; with both, the one in
            the exit row.
    """

    __slots__ = ()

    def __init__(
        self,
        board: Position | None = None,
        *,
        goal: Position | None = None,
        count: str | None = None,
        car: str | None = None,
    ) -> None:
        self._make("parse", "rush", reading(board, goal, count=count, car=car))


class Blocks(BuiltIn):
    """Sliding blocks, such as Klotski. A move is written as ``B down 2 left``.

    Args:
        board: Rows with a letter a piece, ``_`` or ``.`` for floor, and ``#`` for a wall.
        goal: A board in which ``?`` matches anything. The default is the only 2 by 2 piece at the
            bottom centre.
        count: ``"moves"`` of one piece along any path, the default; straight ``"slides"``; or
            ``"steps"`` of one cell.
    """

    __slots__ = ()

    def __init__(
        self,
        board: Position | None = None,
        *,
        goal: Position | None = None,
        count: str | None = None,
    ) -> None:
        self._make("parse", "blocks", reading(board, goal, count=count))


class Sokoban(BuiltIn):
    """Sokoban: push every box onto a goal. Moves are LURD, with pushes in capitals.

    Args:
        level: One level in XSB, as text or as rows. `load` takes one out of a file of many.
        count: ``"moves"``, the default, or ``"pushes"``.
        symbols: For a level in other letters than XSB's, those for a wall, the player, the player
            on a goal, a box, a box on a goal, a goal and floor, such as ``"+*%@$X-"``.
    """

    __slots__ = ()

    def __init__(
        self, level: Position | None = None, *, count: str | None = None, symbols: str | None = None
    ) -> None:
        self._make("parse", "sokoban", reading(level, None, count=count, symbols=symbols))
