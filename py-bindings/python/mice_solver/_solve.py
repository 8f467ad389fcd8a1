"""Solving one puzzle."""

from __future__ import annotations

import warnings

from . import _native
from ._built_in import BuiltIn
from ._heuristics import Heuristic, with_heuristic
from ._options import Budget, Request, Tolerance, request
from ._own import Puzzle
from ._puzzles import PuzzleLike, as_puzzle
from ._result import Result
from ._slips import likely_slip
from ._typing import Unpack


def solve_with(puzzle: BuiltIn | Puzzle, options: Request) -> Result:
    """Solves a puzzle, from the best of its starts if it has several."""
    if isinstance(puzzle, Puzzle) and puzzle.starts is not None:
        puzzle._require_a_goal()
        return Result(puzzle, _native.solve_from_starts(puzzle, options))
    return Result(puzzle, _native.solve(puzzle._handle, options))


def solve(
    puzzle: PuzzleLike = "mice",
    *,
    strategy: str = "auto",
    tolerance: Tolerance = None,
    heuristic: Heuristic | None = None,
    closest: bool = False,
    explain: bool = False,
    **budget: Unpack[Budget],
) -> Result:
    """Finds the shortest solution, or proves that there is none.

    Other threads run meanwhile, and Ctrl-C raises KeyboardInterrupt.

    Args:
        puzzle: A puzzle, a name such as ``"mice:4,5"``, or a row of mice; never a path.
        strategy: auto, bfs, dfs, bidirectional, iddfs, ucs, astar, idastar, greedy, beam or march.
        tolerance: Settle for a solution that is proved within this share of the least cost, such
            as ``0.1``; ``math.inf`` takes the first that is found. It makes astar weighted A*.
        heuristic: A function of a state to go by, in place of the puzzle's own. A built-in
            puzzle's states are text. Tiles also offer ``"misplaced"`` and ``"manhattan"``.
        closest: Without a solution, also find the visited state nearest to the goal.
        explain: List in ``stats.inferences`` what was derived, and what prevents the rest.
        **budget: ``timeout``, ``max_states``, ``max_depth``, ``max_memory``, ``spill``,
            ``max_disk``, ``threads`` and ``progress``; see `Budget`.

    >>> solve("mice:1").moves
    ['3-2', '1-3', '2-1']
    """
    puzzle = as_puzzle(puzzle)
    is_maze = isinstance(puzzle, BuiltIn) and puzzle._handle.is_maze()
    options = request(
        budget,
        strategy=strategy,
        tolerance=tolerance,
        closest=bool(closest),
        explain=bool(explain),
        keep_explored=is_maze,
    )
    result = solve_with(*with_heuristic(puzzle, heuristic, options))
    if isinstance(puzzle, Puzzle) and result.status == "unsolvable":
        slip = likely_slip(puzzle, result.stats)
        if slip:
            warnings.warn(slip, stacklevel=2)
    return result
