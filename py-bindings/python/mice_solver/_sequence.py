"""The moves or states of a solution, made as they are asked for.

A solution may have billions of moves, so they are not stored. A native *cursor* replays them from
the start, and can only go forward.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from . import _native

# How many items a repr lists.
_SHOWN = 30
# A sequence up to this length becomes a list when it is first indexed.
_LONGEST_KEPT = 1000
# A cursor only goes forward, so going backward replays a stretch at a time.
_ITEMS_REVERSED_AT_ONCE = 100_000


class _Bookmark(NamedTuple):
    """Where the last access ended, so that ascending indices do not replay from the start."""

    cursor: _native.Cursor
    moves_made: int


class Replayed(Sequence[Any]):
    """A sequence that compares equal to a list. A long one holds only a cursor."""

    def __init__(self, path: _native.Path, *, of_states: bool) -> None:
        self._path = path
        self._of_states = of_states
        self._count = path.length() + 1 if of_states else path.length()
        self._kept: list[Any] | None = None
        self._bookmark: _Bookmark | None = None

    def __len__(self) -> int:
        return self._count

    def __bool__(self) -> bool:
        return self._count > 0

    def _cursor_before(self, index: int) -> _Bookmark:
        """The bookmark, or a new cursor if that is past the index."""
        bookmark = self._bookmark
        # Two iterations at once must not share a cursor.
        self._bookmark = None
        if bookmark is not None and bookmark.moves_made <= index:
            return bookmark
        return _Bookmark(self._path.cursor(), moves_made=0)

    def _at(self, indices: range) -> Iterator[Any]:
        """The items at ascending indices."""
        cursor, moves_made = self._cursor_before(indices.start)
        for index in indices:
            cursor.skip(index - moves_made)
            if self._of_states:
                moves_made = index
                yield cursor.state()
            else:
                moves_made = index + 1
                yield cursor.step()
        self._bookmark = _Bookmark(cursor, moves_made)

    def __iter__(self) -> Iterator[Any]:
        return self._at(range(self._count))

    def __reversed__(self) -> Iterator[Any]:
        for end in range(self._count, 0, -_ITEMS_REVERSED_AT_ONCE):
            yield from reversed(self[max(0, end - _ITEMS_REVERSED_AT_ONCE) : end])

    def __getitem__(self, index: Any) -> Any:
        if self._kept is None and self._count <= _LONGEST_KEPT:
            self._kept = list(self)
        if self._kept is not None:
            return self._kept[index]
        try:
            wanted = range(self._count)[index]
        except IndexError:
            raise IndexError(f"index {index} is out of range for {self._count} items") from None
        if isinstance(wanted, int):
            (item,) = self._at(range(wanted, wanted + 1))
            return item
        if wanted.step > 0:
            return list(self._at(wanted))
        ascending = list(self._at(wanted[::-1]))
        return ascending[::-1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | tuple | Replayed):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __add__(self, other: Sequence[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Sequence[Any]) -> list[Any]:
        return [*other, *self]

    def __reduce__(self) -> tuple[type[list[Any]], tuple[list[Any]]]:
        return list, (list(self),)

    def __repr__(self) -> str:
        shown = repr(list(itertools.islice(self, _SHOWN)))
        if self._count <= _SHOWN:
            return shown
        return f"{shown.removesuffix(']')}, ... and {self._count - _SHOWN:,} more]"
