"""Starts, goals and the other settings of a reader, as the text that the core reads."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from . import _native
from ._options import Settings, settings

Position = str | Iterable[Any]
"""A state as text, or as the list or tuple whose printed form that is."""


def as_lists(table: Any) -> Any:
    """The cells of an array or a DataFrame as lists, and anything else as it is.

    To iterate over a DataFrame would give the labels of its columns.
    """
    return table.__array__().tolist() if hasattr(table, "__array__") else table


def position_text(position: Position | None) -> str | None:
    """A position as the core reads it.

    >>> position_text([">", "_", "<"])
    '>_<'
    >>> position_text(["AB", "C_"])
    'AB/C_'
    >>> position_text([["1", "12"], ["3", "0"]])
    '1 12/3 0'
    >>> position_text([[2, 1], [], [3]])
    '[2 1] [] [3]'
    """
    if position is None or isinstance(position, str):
        return position
    if not isinstance(position, Iterable):
        raise TypeError(f"a position is text, a list or a tuple, not {position!r}")
    parts = list(as_lists(position))
    if all(isinstance(part, str) for part in parts):
        # Several characters a part are the rows of a board; one is a cell.
        return "/".join(parts) if any(len(part) > 1 for part in parts) else "".join(parts)
    if all(isinstance(part, list | tuple) and part and isinstance(part[0], str) for part in parts):
        # Blanks keep cells of several characters apart, such as the tiles "1" and "12".
        return "/".join(" ".join(map(str, part)) for part in parts)
    return " ".join(
        f"[{position_text(part)}]" if isinstance(part, Iterable) else str(part) for part in parts
    )


def position_for(puzzle: _native.Puzzle, position: Position | None) -> str | None:
    """A position as this puzzle reads it. A list of names stays a list, since a name is no row."""
    if position is None or isinstance(position, str):
        return position
    if isinstance(position, Iterable) and puzzle.reads_json():
        return json.dumps(list(as_lists(position)), ensure_ascii=False, default=as_lists)
    return position_text(position)


def reading(
    start: Position | None,
    goal: Position | None,
    wall: object = None,
    neighbours: int | None = None,
    **others: object,
) -> Settings:
    """The settings by which a puzzle is read."""
    wall = wall.decode("latin-1") if isinstance(wall, bytes) else wall
    ends = {"start": position_text(start), "goal": position_text(goal)}
    return settings({**ends, "wall": wall, "neighbours": neighbours, **others})
