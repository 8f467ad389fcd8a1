"""Making levels."""

from __future__ import annotations

import json
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import overload

from . import _native, _pictures
from ._built_in import BuiltIn
from ._options import Budget, File, Request, Stats, request
from ._puzzles import as_puzzle
from ._typing import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Levels(Sequence[BuiltIn]):
    """The levels that were made, as a sequence of puzzles. A notebook shows them as a page to play.

    Attributes:
        puzzle: What they were made from.
        starts: Their starts, as text, the easiest first.
        costs: What the best solution of each counts.
        cost: The count that was asked for, or the highest of a range.
        status: ``"complete"`` if there are as many as were asked for, ``"unsolvable"`` if it is
            proved that there are no more, or ``"stopped"`` with a ``reason``.
    """

    puzzle: BuiltIn
    starts: list[str]
    costs: list[int]
    cost: int
    status: str
    reason: str | None
    stats: Stats = field(compare=False)
    _text: str

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, index: int) -> BuiltIn: ...
    @overload
    def __getitem__(self, index: slice) -> list[BuiltIn]: ...
    def __getitem__(self, index: int | slice) -> BuiltIn | list[BuiltIn]:
        if isinstance(index, slice):
            return [self.puzzle.with_ends(start=start) for start in self.starts[index]]
        return self.puzzle.with_ends(start=self.starts[index])

    def _draw(self, name: File, options: Request) -> _native.Picture:
        return _native.draw_levels(
            self.starts, _pictures.Drawing(self.puzzle._handle, name, options)
        )

    def draw(self, path: File, **budget: Unpack[Budget]) -> None:
        """Writes an .html page on which they can be played, each with its solution.

        ``timeout`` and ``max_memory`` are for the whole page, and the other budgets for each
        solution. If they do not allow a page, it raises `SearchStopped`.
        """
        _pictures.save(self._draw, self.puzzle, path, budget)

    def _repr_html_(self) -> str | None:
        if not self.starts:
            return None
        image = _pictures.notebook_image(_pictures.start_of(self[0]), "svg", "The first level")
        return _pictures.notebook_page(self._draw, self._text, image)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Levels: {self._text}>"


def _whole(name: str, value: int) -> int:
    if not 0 <= operator.index(value) < 2**64:
        raise ValueError(f"{name} cannot be negative or pass 64 bits, and is {value}")
    return operator.index(value)


def _ends(moves: int | range) -> tuple[int, int]:
    if not isinstance(moves, range):
        return _whole("moves", moves), _whole("moves", moves)
    if not moves or moves.step != 1:
        raise ValueError(f"a range of moves must rise in steps of 1, and is {moves}")
    return _whole("moves", moves[0]), _whole("moves", moves[-1])


def generate(
    puzzle: str | BuiltIn = "mice",
    *,
    moves: int | range,
    levels: int | None = None,
    seed: int = 0,
    unique: bool = False,
    **budget: Unpack[Budget],
) -> Levels:
    """Makes distinct starts with the puzzle's board, pieces and goal, each proved to be exactly so
    hard.

    Args:
        puzzle: A built-in puzzle, a maze, rules, or a name.
        moves: What the best solution counts: its moves or, where moves have costs, its cost.
            A range, such as ``range(5, 31)``, gives a set that rises evenly through it.
        levels: How many to make, by default one for each length. If fewer are found, the answer's
            ``status`` says why.
        seed: Another gives other levels.
        unique: Only levels with just one best solution.

    >>> [solve(level).length for level in generate("eight-puzzle", moves=12, levels=3)]
    [12, 12, 12]
    >>> generate("eight-puzzle", moves=range(10, 21), levels=3).costs
    [10, 15, 20]
    """
    source = as_puzzle(puzzle)
    least, most = _ends(moves)
    wanted = {
        "least": least,
        "most": most,
        "levels": None if levels is None else _whole("levels", levels),
        "seed": _whole("seed", seed),
        "unique": bool(unique),
    }
    made = _native.generate(source._handle, wanted, request(budget))
    assert isinstance(source, BuiltIn), "the core refuses any other"
    return Levels(
        puzzle=source,
        starts=made["starts"],
        costs=made["costs"],
        cost=most,
        status=made["status"],
        reason=made["reason"],
        stats=Stats(**json.loads(made["stats"])),
        _text=made["text"],
    )
