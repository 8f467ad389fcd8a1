"""Choosing a heuristic, and testing one."""

from __future__ import annotations

import dataclasses
import reprlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._built_in import BuiltIn
from ._options import Budget, Request, request
from ._own import Puzzle
from ._puzzles import PuzzleLike, as_puzzle
from ._typing import Unpack

Heuristic = str | Callable[[Any], float]
"""A function of a state, or the name of one that a built-in puzzle offers."""


def with_heuristic(
    puzzle: BuiltIn | Puzzle, heuristic: Heuristic | None, options: Request
) -> tuple[BuiltIn | Puzzle, Request]:
    """The puzzle and the options with which a search goes by this heuristic."""
    if heuristic is None:
        return puzzle, options
    if isinstance(heuristic, str):
        return puzzle, options._replace(settings=[*options.settings, ("heuristic", heuristic)])
    if not callable(heuristic):
        raise TypeError(f"heuristic must be a name or callable, not {reprlib.repr(heuristic)}")
    if isinstance(puzzle, Puzzle):
        return dataclasses.replace(puzzle, heuristic=heuristic), options
    return puzzle, options._replace(heuristic=heuristic)


@dataclass(frozen=True, kw_only=True, repr=False)
class FactCheck:
    """What `check_facts` found. It is true if nothing failed, and prints as sentences.

    Attributes:
        admissible: No estimate exceeded the least cost to a goal.
        consistent: No estimate fell along a move by more than the move costs.
        overestimates_at: A state at which the heuristic is not admissible.
        inconsistent_at: A state at which it is not consistent.
        states: On how many states the heuristic was tested.
        exhaustive: Those are all that can be reached. Only then is a heuristic proved.
        false_fact: In words, something else that a `Puzzle` declares wrongly.
    """

    admissible: bool = True
    consistent: bool = True
    overestimates_at: Any = None
    inconsistent_at: Any = None
    states: int = 0
    exhaustive: bool = False
    false_fact: str | None = None
    _text: str

    def __bool__(self) -> bool:
        return self.admissible and self.consistent and self.false_fact is None

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<FactCheck: {self._text}>"


def check_facts(
    puzzle: PuzzleLike, *, heuristic: Heuristic | None = None, **budget: Unpack[Budget]
) -> FactCheck:
    """Tests a heuristic for admissibility and consistency, and names a state where it fails.

    It looks at the 200,000 states nearest to the start, or at ``max_states`` if that is fewer, and
    at a tenth as many near the goal. For a `Puzzle` it also tests ``reversible`` and
    ``predecessors``, on some twelve thousand states, or again on ``max_states``. If another budget
    runs out, it raises `SearchStopped`.

    Args:
        puzzle: As for `solve`.
        heuristic: As for `solve`. The default is the puzzle's own.
        **budget: As for `solve`.

    >>> line = Puzzle(0, successors=lambda n: [n + 1] if n < 3 else [], goal=3)
    >>> check_facts(line, heuristic=lambda n: 3 - n)
    <FactCheck: The heuristic is admissible and consistent on all 4 states.>
    >>> check_facts(line, heuristic=lambda n: 2 * (3 - n)).overestimates_at
    2
    """
    chosen, options = with_heuristic(as_puzzle(puzzle), heuristic, request(budget))
    handle = chosen._handle
    started = time.monotonic()
    found: dict[str, Any] = {}
    sentences = []
    if isinstance(chosen, BuiltIn) or chosen.heuristic is not None or heuristic is not None:
        found = _native.check_heuristic(handle, options)
        sentences.append(found.pop("text"))
    if isinstance(chosen, Puzzle):
        unguided = dataclasses.replace(chosen, heuristic=None)
        if why := _native.false_fact(unguided, options, time.monotonic() - started):
            found["false_fact"] = why
            sentences.append(f"{why[0].upper()}{why[1:]}.")
    return FactCheck(**found, _text=" ".join(sentences) or "No fact was found to be false.")
