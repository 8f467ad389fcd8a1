"""An exact solver for one-player puzzles: the shortest solution, or proof that there is none.

>>> import mice_solver as ms
>>> result = ms.solve()
>>> result.length, result.states[-1]
(15, '<<<_>>>')
>>> ms.solve(ms.Puzzle(1, successors=lambda n: [n + 1, n * 2], goal=10)).states
[1, 2, 4, 5, 10]
"""

from ._analysis import Analysis, FirstMove, analyze
from ._batch import Mark, Marks, Tally, batch
from ._built_in import BuiltIn
from ._check import Check, Checker, check
from ._classics import Blocks, Rush, Sokoban, Tiles
from ._distances import MazeDistances, best_states, distances
from ._game import Game
from ._heuristics import FactCheck, check_facts
from ._levels import Levels, generate
from ._listing import Step, Trace, solutions, trace
from ._many import solve_many
from ._maze import Maze
from ._move import Move
from ._native import __version__
from ._options import Budget, Inference, SearchStopped, Stats
from ._own import Puzzle
from ._puzzles import Coins, Hanoi, Mice, load, names, parse
from ._result import Closest, Reading, Result
from ._rules import Rules
from ._solution import Solution
from ._solve import solve
from ._surveys import Census, Comparison, census, compare

__all__ = [
    "Analysis",
    "Blocks",
    "Budget",
    "BuiltIn",
    "Census",
    "Check",
    "Checker",
    "Closest",
    "Coins",
    "Comparison",
    "FactCheck",
    "FirstMove",
    "Game",
    "Hanoi",
    "Inference",
    "Levels",
    "Mark",
    "Marks",
    "Maze",
    "MazeDistances",
    "Mice",
    "Move",
    "Puzzle",
    "Reading",
    "Result",
    "Rules",
    "Rush",
    "SearchStopped",
    "Sokoban",
    "Solution",
    "Stats",
    "Step",
    "Tally",
    "Tiles",
    "Trace",
    "__version__",
    "analyze",
    "batch",
    "best_states",
    "census",
    "check",
    "check_facts",
    "compare",
    "distances",
    "generate",
    "load",
    "names",
    "parse",
    "solutions",
    "solve",
    "solve_many",
    "trace",
]
