"""Rules from Python values."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from ._puzzles import BuiltIn, Position, position_text


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(str(key))} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, str | int):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    raise TypeError(f"rules hold text, whole numbers, lists and dicts, not {value!r}")


def _is_grid(picture: object) -> bool:
    return isinstance(picture, list | tuple) and bool(picture) and all(isinstance(row, list | tuple) for row in picture)


def _picture(key: str, picture: Any) -> Any:
    """Rows of cells as text, and anything else as it is."""
    if not _is_grid(picture):
        return picture
    for cell in (cell for row in picture for cell in row if len(str(cell)) != 1):
        raise ValueError(f"{key}: a cell is one character, not {cell!r}")
    return "/".join("".join(map(str, row)) for row in picture)


class Rules(BuiltIn):
    """A puzzle as patterns that apply anywhere on a board, at native speed.

    The arguments are the keys of a rule file. A move or goal that can never match gets a warning.

    Args:
        start: A picture: one character a cell, with rows split by ``/`` or new lines; or rows of cells.
        goal: A picture in which ``?`` matches anything, a list of them, or ``{"count": {"o": 1}}``.
        moves: Dicts with ``name``, ``from``, ``to`` and optionally ``directions``.
        classes: Letters that stand for any of several symbols, as in ``{"m": "<>"}``.
        name: A title.
        format: The rule file format, which is 1.
    """

    __slots__ = ()

    def __init__(
        self,
        *,
        start: Position,
        goal: str | Mapping[str, Any] | Sequence[str | Mapping[str, Any] | Sequence[Any]],
        moves: Sequence[Mapping[str, Any]],
        classes: Mapping[str, str] | None = None,
        name: str | None = None,
        format: int | None = None,
    ) -> None:
        ends = {"start": position_text(_picture("start", start)), "goal": _picture("goal", goal)}
        given = {**ends, "classes": classes, "name": name, "format": format}
        lines = [(key, f"{key} = {_toml(value)}") for key, value in given.items() if value is not None]
        lines += [
            ("moves", "moves = ["),
            *((f"moves[{index}]", _toml(move) + ",") for index, move in enumerate(moves)),
            ("moves", "]"),
        ]

        def by_argument(message: str) -> str:
            """The user wrote no file, so a place in it is named by its argument."""
            return re.sub(r"^line (\d+), column \d+", lambda place: lines[int(place[1]) - 1][0], message)

        try:
            self._make("rules", "\n".join(text for _, text in lines).encode(), [])
        except ValueError as error:
            raise ValueError(by_argument(str(error))) from None
        for warning in self._handle.warnings():
            warnings.warn(by_argument(warning), stacklevel=2)
