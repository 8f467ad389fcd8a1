"""Mazes from text, lists and arrays."""

from __future__ import annotations

import itertools
import os
import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import _native
from ._built_in import BuiltIn
from ._cell_costs import as_doubles
from ._options import Settings
from ._positions import Position, as_lists, reading

# The format letters of `struct` for each kind of cell.
_INTEGERS = "?bBhHiIlLqQ"
_FLOATS = "efd"
_WALL_NEEDED = "wall= is required, since matrices (1 is wall) and images (0 is wall) disagree on it"


class Maze(BuiltIn):
    """A maze. Its states are ``"row,col"``, from 0 at the top left.

    Args:
        source: Text in any form that a file may have, a file's bytes, a list of rows, or a
            two-dimensional array such as NumPy's.
        costs: In place of ``source``: rows or an array of what it costs to enter each cell, from 0
            up, with ``inf`` for a wall. By default the start is the first cell that is no wall, and
            the goal the last.
        wall: The value of a wall, required for numbers (NaN matches any NaN); or in text, exactly
            which characters are wall; or in an image, ``"dark"`` or ``"light"``.
        start: ``(row, column)``, where the maze has no mark or border opening for it.
        goal: Likewise.
        neighbours: 4, or 8 to add diagonal moves, which cost √2 times as much and cut no corner.
        outside: ``"wall"`` or ``"floor"``: what lies round an image's maze that is not a rectangle.
    """

    __slots__ = ()

    def __init__(
        self,
        source: Any = None,
        *,
        costs: Any = None,
        wall: object = None,
        start: Position | None = None,
        goal: Position | None = None,
        neighbours: int | None = None,
        outside: str | None = None,
    ) -> None:
        def settings(wall: object) -> Settings:
            return reading(start, goal, wall, neighbours, outside=outside)

        if costs is not None:
            if source is not None or wall is not None:
                raise TypeError(
                    "costs take the place of source and wall; a cell that costs math.inf is a wall"
                )
            self._make("cost_grid", *as_doubles(costs), settings(wall=None))
            return
        maze = _converted(source, wall)
        if isinstance(maze, _Grid):
            self._make("grid", *maze, settings(wall=None))
        elif isinstance(maze, bytes):
            self._make("maze", maze, settings(wall))
        else:
            self._make("maze_rows", maze, settings(wall))


class _Grid(NamedTuple):
    """Cells of one size, with the value that makes one a wall."""

    rows: int
    columns: int
    cells: bytes
    wall: bytes
    # In the letters of `struct`.
    format: str


_Converted = bytes | list[list[str]] | _Grid
"""What the core reads: a file's bytes, rows of words, or a grid."""


def _converted(source: Any, wall: object) -> _Converted:
    if isinstance(source, str):
        if "\n" not in source and os.path.isfile(source):
            raise ValueError(f"a string is a maze's text, never a path; use load({source!r})")
        return source.encode()
    if isinstance(source, bytes | bytearray):
        return bytes(source)
    if (numbers := _array_of_numbers(source)) is not None:
        return _from_array(numbers, wall)
    if not isinstance(source, Iterable):
        raise TypeError(
            f"a maze is text, a list of rows or an array, not {source!r}; load() reads files"
        )
    return _from_rows(list(as_lists(source)), wall)


def _array_of_numbers(source: Any) -> memoryview | None:
    try:
        view = memoryview(source)
    except (TypeError, ValueError):
        return None
    is_complex = "Z" in view.format
    return view if view.format[-1] in _INTEGERS + _FLOATS and not is_complex else None


def _from_array(view: memoryview, wall: object) -> _Grid:
    if view.shape is None or len(view.shape) != 2:
        raise ValueError(f"a maze has two dimensions, but this array has the shape {view.shape}")
    if wall is None:
        raise TypeError(_WALL_NEEDED)
    packed_wall = _packed(wall, view.format)
    if packed_wall is None:
        raise ValueError(f"wall={wall!r} is no value that this array can hold")
    rows, columns = view.shape
    _native.check_maze_size(rows, columns)
    return _Grid(rows, columns, view.tobytes(), packed_wall, view.format)


def _packed(value: Any, format: str) -> bytes | None:
    """A value as a cell of this format, if one can hold it."""
    try:
        if format[-1] in _FLOATS:
            return struct.pack(format, value)
        packed = struct.pack(format, int(value))
        return packed if struct.unpack(format, packed)[0] == value else None
    except (struct.error, TypeError, ValueError, OverflowError):
        return None


def _cell_text(cell: object) -> str:
    return cell.decode("latin-1") if isinstance(cell, bytes) else str(cell)


def _from_rows(rows: list[Any], wall: object) -> _Converted:
    """Reads lines as ``"#S "`` or ``b"#S "``, or cells as ``["#", "S"]`` or ``[1, 0]``."""
    if all(isinstance(row, str) for row in rows):
        return [[row] for row in rows]
    # With a number for the wall, each byte is a cell.
    if all(isinstance(row, bytes) for row in rows) and not isinstance(wall, int):
        return b"\n".join(row.rstrip(b"\r\n") for row in rows)

    for index, row in enumerate(rows):
        if not hasattr(row, "__len__"):
            raise TypeError(f"row {index} is {row!r}, not a list of cells")
        if len(row) != len(rows[0]):
            raise ValueError(f"row {index} has {len(row)} cells, but row 0 has {len(rows[0])}")
    kinds = {type(cell) for row in rows for cell in row}
    if any(issubclass(kind, str | bytes) for kind in kinds):
        return [list(map(_cell_text, row)) for row in rows]
    if any(issubclass(kind, Iterable) for kind in kinds):
        raise ValueError("a maze has two dimensions, but these rows hold lists")
    return _from_rows_of_numbers(rows, wall)


def _from_rows_of_numbers(rows: list[Any], wall: object) -> _Grid:
    if wall is None:
        raise TypeError(_WALL_NEEDED)
    if isinstance(wall, Iterable):
        raise ValueError(f"wall={wall!r} can equal no cell of these rows; give one number")
    cells = itertools.chain.from_iterable(rows)
    # Only NaN differs from itself.
    if wall != wall:
        walls = bytes(bool(cell != cell) for cell in cells)
    else:
        walls = bytes(bool(cell == wall) for cell in cells)
    return _Grid(len(rows), len(rows[0]), cells=walls, wall=b"\1", format="B")
