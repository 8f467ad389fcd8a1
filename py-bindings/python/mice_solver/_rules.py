"""Rules from Python values."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ._built_in import BuiltIn
from ._positions import Position, as_lists, position_text


def _plain(value: object) -> object:
    """For `json`, which takes no mapping but a dict."""
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"rules hold text, whole numbers, lists and dicts, not {value!r}")


def _is_grid(picture: object) -> bool:
    return (
        isinstance(picture, list | tuple)
        and bool(picture)
        and all(isinstance(row, list | tuple) for row in picture)
    )


def _picture(key: str, picture: Any) -> Any:
    """Rows of cells as text, and anything else as it is."""
    picture = as_lists(picture)
    if not _is_grid(picture):
        return picture
    for row in picture:
        for cell in row:
            if len(str(cell)) != 1:
                raise ValueError(f"{key}: a cell is one character, not {cell!r}")
    return "/".join("".join(map(str, row)) for row in picture)


class Rules(BuiltIn):
    """A puzzle as patterns that apply anywhere on a board, at native speed.

    The arguments are the keys of a rule file. A move or goal that can never match gets a warning.

    Args:
        start: A picture: one character a cell, with rows split by ``/`` or new lines; or rows of
            cells.
        goal: A picture in which ``?`` matches anything, a list of them, or ``{"count": {"o": 1}}``.
        moves: Dicts with ``name``, ``from``, ``to`` and optionally ``directions``. In format 3,
            ``from`` and ``to`` may be lists, for a rule in several places.
        classes: Letters that stand for any of several symbols, as in ``{"m": "<>"}``.
        floor: In format 2, symbols for a piece on a marked square, as in ``{"*": "$."}``.
        after: In format 2, the rules that are forced after each move.
        edge: In format 3, the symbol that lies beyond the board, or ``"wrap"``.
        walls: In format 3, a picture of thin walls: ``|`` on the right of a cell, ``_`` below it,
            ``J`` for both, and ``.`` for none.
        cycles: In format 3, letters that turn a symbol into the next, as in ``{"~": "01"}``.
        never: In format 3, a picture that no move may leave on the board, or a list of them.
        look: In format 3, a colour or an emoji for each symbol, as in ``{"o": "orange"}``.
        about: In format 3, the rules in words, for pictures and pages.
        name: A title.
        format: The rule file format: 1, the default, 2 or 3.
    """

    __slots__ = ()

    def __init__(
        self,
        *,
        start: Position,
        goal: str | Mapping[str, Any] | Sequence[str | Mapping[str, Any] | Sequence[Any]],
        moves: Sequence[Mapping[str, Any]],
        classes: Mapping[str, str] | None = None,
        floor: Mapping[str, str] | None = None,
        after: Sequence[Mapping[str, Any]] | None = None,
        edge: str | None = None,
        walls: Position | None = None,
        cycles: Mapping[str, str] | None = None,
        never: str | Sequence[str] | None = None,
        look: Mapping[str, str] | None = None,
        about: str | None = None,
        name: str | None = None,
        format: int | None = None,
    ) -> None:
        keys = {
            "start": position_text(_picture("start", start)),
            "goal": _picture("goal", goal),
            "classes": classes,
            "floor": floor,
            "after": after,
            "edge": edge,
            "walls": position_text(_picture("walls", walls)),
            "cycles": cycles,
            "never": _picture("never", never),
            "look": look,
            "about": about,
            "name": name,
            "format": format,
            "moves": list(moves),
        }
        given = {key: value for key, value in keys.items() if value is not None}
        self._make("rule_values", json.dumps(given, default=_plain))
