"""Judging solutions that people wrote."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._game import Game
from ._options import Budget, request
from ._own import Puzzle
from ._puzzles import PuzzleLike, as_puzzle, position_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

Answer = str | bytes | os.PathLike[str] | Iterable[Any]


def _step_text(step: Any) -> str:
    return position_text(step) or ""


@dataclass(frozen=True, kw_only=True, repr=False)
class Check:
    """An answer, judged. It is true if it is solved, and prints as sentences. Moves count from 1.

    Attributes:
        status: ``"solved"``, ``"illegal"`` or ``"unfinished"``.
        length: The legal moves made.
        first_illegal: The first illegal move.
        why: Why it is illegal.
        analysed: Whether the puzzle was small enough to analyse. If not, the rest are None.
        shortest: The length of a shortest solution.
        first_fatal: The first move after which no goal could be reached.
    """

    status: str
    length: int
    first_illegal: int | None
    why: str | None
    analysed: bool
    shortest: int | None
    first_fatal: int | None
    _text: str

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Check: {self._text}>"


class Checker:
    """Judges any number of answers to one puzzle, which it analyses once."""

    def __init__(self, puzzle: PuzzleLike = "mice", **budget: Unpack[Budget]) -> None:
        self.puzzle = as_puzzle(puzzle)
        self._handle = _native.Checker(self.puzzle._handle, request(budget))

    def check(self, answer: Answer) -> Check:
        """Judges moves or boards: a list, text as in a file, or a `pathlib.Path`.

        An answer that cannot be read is a ValueError.
        """
        if isinstance(answer, os.PathLike):
            found, text = self._handle.check(_native.read_file(answer))
        elif isinstance(answer, str | bytes):
            found, text = self._handle.check(answer.encode() if isinstance(answer, str) else answer)
        elif isinstance(self.puzzle, Puzzle):
            found, text = self._check_objects(list(answer))
        else:
            found, text = self._handle.check_steps(list(map(_step_text, answer)))
        return Check(**json.loads(found), _text=text)

    def _check_objects(self, steps: list[Any]) -> tuple[str, str]:
        """Steps that begin with the start may be states or moves. The reading that gets further wins."""
        readings = [self._follow(steps, are_states=False)]
        if steps[:1] == [self.puzzle.start]:
            readings.insert(0, self._follow(steps[1:], are_states=True))
        game, refusal = max(readings, key=lambda reading: (reading[1] is None, reading[0].won, len(reading[0].history)))
        return self._handle.judge(game._handle, refusal)

    def _follow(self, steps: list[Any], *, are_states: bool) -> tuple[Game, str | None]:
        game = Game(self.puzzle)
        for step in steps:
            successors = game._handle.successors()
            fitting = [index for index, successor in enumerate(successors) if successor[are_states] == step]
            if not fitting:
                return game, f"{step!r} is not one move from {game.state!r}"
            if any(successors[index][1] != successors[fitting[0]][1] for index in fitting):
                raise ValueError(f"several moves from {game.state!r} are named {step!r}; give the states instead")
            game._handle.play_nth(fitting[0])
        return game, None


def check(puzzle: PuzzleLike, moves: Answer, **budget: Unpack[Budget]) -> Check:
    """Judges one answer, given as for `Checker.check`.

    >>> print(check("mice", ["3-4", "2-3"]))
    Unfinished after 2 moves. Move 2 already lost: no goal can be reached after it.
    """
    return Checker(puzzle, **budget).check(moves)
