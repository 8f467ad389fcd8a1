"""Slips in a user's puzzle that make it unsolvable without an error."""

from __future__ import annotations

import reprlib
from numbers import Real

from ._options import Stats
from ._own import Puzzle


def likely_slip(puzzle: Puzzle, stats: Stats) -> str | None:
    """For a puzzle that has proved unsolvable: what its author most likely meant."""
    start = puzzle._starts[0]
    if isinstance(start, tuple) and puzzle.goals and _is_like(puzzle.goals, start):
        goals = reprlib.repr(puzzle.goals)
        return f"goals={goals} is like one state, and not several; did you mean goal={goals}?"
    # Pairs that are mistaken for states usually have no moves. Only then is the callback asked
    # again.
    ended_after_one_move = 0 < stats.states - 1 <= stats.largest_frontier
    if ended_after_one_move and _yields_costs(puzzle):
        return "successors yields what look like (state, cost) pairs; did you mean weighted=True?"
    return None


def _yields_costs(puzzle: Puzzle) -> bool:
    """Whether the start and the goals are of one form, and each successor adds a number to that."""
    start = puzzle._starts[0]
    if puzzle.weighted or puzzle.successors is None or not puzzle._goals:
        return False
    if not all(_is_like(goal, start) for goal in puzzle._goals):
        return False
    successors = list(puzzle.successors(start))
    return bool(successors) and all(_is_state_with_cost(item, start) for item in successors)


def _is_state_with_cost(item: object, start: object) -> bool:
    if not isinstance(item, tuple) or len(item) != 2:
        return False
    return _is_like(item[0], start) and isinstance(item[1], Real)


def _is_like(value: object, state: object) -> bool:
    """Whether two values have one type, and so have their parts if they are tuples."""
    if isinstance(value, tuple) and isinstance(state, tuple):
        return len(value) == len(state) and all(map(_is_like, value, state))
    return type(value) is type(state)
