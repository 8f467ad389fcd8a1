"""Costs, several starts and goals, distances and best states. The core's tests hold these to a
reference.
"""

import math
import pickle
from fractions import Fraction

import mice_solver as ms
import numpy as np
import pytest

ROADS = {"a": {"b": 1, "c": 2}, "b": {"d": 2}, "c": {"d": 1}, "d": {"e": 5}, "e": {}, "f": {"e": 9}}


def roads(state):
    return ROADS[state].items()


def test_successors_yield_costs_and_whole_ones_stay_ints():
    result = ms.solve(ms.Puzzle("a", successors=roads, goal="d", weighted=True))
    assert (repr(result.cost), result.optimal, result.moves) == ("3", True, result.states[1:])
    distances = ms.distances(ms.Puzzle("b", successors=roads, weighted=True))
    assert repr(distances) == "{'b': 0, 'd': 2, 'e': 7}"


@pytest.mark.parametrize(
    ("cost", "total"),
    [(np.int64(2), "4"), (2.0, "4"), (np.float32(0.25), "0.5"), (2**70 + 1, str(2**71 + 2))],
)
def test_a_total_is_an_int_if_it_is_whole(cost, total):
    line = ms.Puzzle(
        0, successors=lambda n: [(n + 1, cost)] if n < 2 else [], goal=2, weighted=True
    )
    assert repr(ms.solve(line).cost) == repr(ms.distances(line)[2]) == total


@pytest.mark.parametrize(
    "puzzle",
    [
        "mice:1",
        ms.Sokoban("#####|#@$.#|#####", count="pushes"),
        ms.Maze("S..E", neighbours=8),
        ms.Maze(costs=[[1, 1.0, 2.0], [0.5, math.inf, 1]]),
    ],
    ids=str,
)
def test_a_whole_cost_is_an_int_for_every_puzzle(puzzle):
    result = ms.solve(puzzle)
    costs = [result.cost, ms.analyze(puzzle).least_cost, ms.compare(puzzle)[0].cost]
    costs += [move.cost for move in result.moves]
    costs += [cost for cost in ms.distances(puzzle).values() if cost % 1 == 0]
    assert {type(cost) for cost in costs} == {int}


def test_costs_that_one_float_cannot_tell_apart():
    ways = {
        0: [("dear", 1, 2**53 + 1), ("via", 2, 2**53)],
        2: [("toll", 1, 1), ("free", 1, 0)],
        1: [],
    }
    result = ms.solve(ms.Puzzle(0, moves=ways.get, goal=1, weighted=True))
    assert (result.moves, result.cost, result.optimal) == (["via", "free"], 2**53, True)
    one_step = ms.Puzzle(0, successors=lambda _: [(1, 2**53 + 1)], goal=1, weighted=True)
    assert ms.solve(one_step).cost == 2**53 + 1


def test_several_starts_and_goals():
    puzzle = ms.Puzzle(starts=iter("fac"), successors=roads, goals={"e", "z"}, weighted=True)
    result = ms.solve(puzzle)
    assert (result.states, result.length, result.cost) == (["c", "d", "e"], 2, 6)
    assert "<svg" in result._repr_svg_()
    assert ms.solve_many([puzzle])[0].states == result.states
    assert pickle.loads(pickle.dumps(result)).states == result.states
    assert ms.distances(puzzle) == {"f": 0, "a": 0, "c": 0, "b": 1, "d": 1, "e": 6}
    assert ms.best_states(puzzle) == {"c", "d", "e"}


def test_goals_with_one_hash_stay_apart():
    assert ms.solve(ms.Puzzle(0, successors=lambda n: [n - 1], goals=[-2, -5])).length == 2


def test_best_states_cover_every_cheapest_solution():
    assert ms.best_states(ms.Puzzle("a", successors=roads, goal="d", weighted=True)) == set("abcd")
    assert ms.best_states(">><<_") == set()
    assert ms.best_states("mice") == {
        state for path in ms.solutions("mice", shortest=True) for state in path.states
    }


def test_a_budget_that_runs_out_raises():
    endless = ms.Puzzle(0, successors=lambda n: [n + 1])
    assert ms.distances(endless, max_depth=2) == {0: 0, 1: 1, 2: 2}
    assert ms.census(endless, max_depth=2).layers == [1, 1, 1]
    with pytest.raises(ms.SearchStopped, match="max-states"):
        ms.distances(endless, max_states=10)


@pytest.mark.parametrize(
    ("call", "arguments", "kind", "words"),
    [
        (ms.solve, {"start": "a"}, TypeError, "give the puzzle a goal"),
        (ms.best_states, {"starts": ["a"]}, TypeError, "give the puzzle a goal"),
        (ms.solve, {"start": "a", "goal": {"d", "e"}}, TypeError, "goals="),
        (ms.solve, {"start": "a", "goal": frozenset("de")}, TypeError, "goals="),
        (ms.solve, {"start": "a", "goals": "de"}, TypeError, "one is goal"),
        (ms.solve, {"start": "a", "goal": "d", "goals": ["e"]}, TypeError, "either goal"),
        (ms.solve, {"goal": "d"}, TypeError, "either start"),
        (ms.solve, {"starts": [], "goal": "d"}, ValueError, "empty"),
        (ms.analyze, {"starts": ["a", "b"], "goal": "d"}, TypeError, "one start"),
        (ms.distances, {"start": "a", "successors": ROADS.get}, TypeError, r"\(state, cost\).*'a'"),
    ],
)
def test_a_mistake_says_what_is_meant(call, arguments, kind, words):
    with pytest.raises(kind, match=words):
        call(ms.Puzzle(**{"successors": roads, "weighted": True} | arguments))


def test_a_maze_gives_cells_as_tuples():
    maze = ms.Maze("S.#\n..#\n#.E")
    found = ms.distances(maze)
    assert len(found) == 6
    assert repr(found[2, 2]) == "4"
    assert found.shape == (3, 3)
    assert (0, 2) not in found
    assert (-1, -1) not in found
    assert np.asarray(found).tolist() == [[0, 1, math.inf], [1, 2, math.inf], [math.inf, 3, 4]]
    assert set(pickle.loads(pickle.dumps(found))) == ms.best_states(maze)
    assert ms.solve(maze).cells == [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]
    assert ms.solve("mice").cells is None


HILLS = [[5, 1, 1], [9, math.inf, 1], [1, 1, 2]]


@pytest.mark.parametrize(
    "form", [list, np.array, np.float32, np.asfortranarray, lambda rows: map(iter, rows)]
)
def test_a_maze_with_costs_charges_for_each_cell_entered(form):
    maze = ms.Maze(costs=form(HILLS))
    result = ms.solve(maze)
    assert (repr(result.cost), result.optimal, result.moves) == ("5", True, ["E", "E", "S", "S"])
    assert np.asarray(ms.distances(maze)).tolist() == [[0, 1, 2], [9, math.inf, 3], [7, 6, 5]]
    assert ms.best_states(maze) == set(result.cells)
    assert pickle.loads(pickle.dumps(result)) == result
    assert ms.solve(maze.with_ends(start=(2, 0), goal=(0, 0))).cost == 11


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ({"costs": [[1, -1]]}, ValueError, "0,1 costs -1"),
        ({"costs": np.array([[1], [math.nan]])}, ValueError, "1,0 costs NaN"),
        ({"costs": [[1, 2], [3]]}, ValueError, "row 1 has 1 cells"),
        ({"costs": ["12", "34"]}, TypeError, "row 0 is '12'"),
        ({"costs": np.ones(3)}, ValueError, "two dimensions"),
        ({"costs": np.ones((0, 3), int)}, ValueError, "empty"),
        ({"costs": np.ma.masked_equal([[1, 0, 1]], 0)}, TypeError, "masked"),
        ({"costs": np.array([[1, 2**53 + 1]])}, ValueError, "limit"),
        ({"costs": HILLS, "goal": (1, 1)}, ValueError, "wall"),
        ({"costs": HILLS, "wall": 9}, TypeError, "math.inf is a wall"),
    ],
)
def test_bad_costs_are_refused(arguments, kind, words):
    with pytest.raises(kind, match=words):
        ms.Maze(**arguments)


def test_a_built_in_puzzle_knows_its_goal_where_that_is_one_state():
    swap = ms.Rules(start="ab", goal="ba", moves=[{"name": "swap", "from": "ab", "to": "ba"}])
    for puzzle in (
        ms.Mice(2),
        ms.Coins(3),
        ms.Hanoi(3),
        ms.Maze("S..E"),
        ms.Maze(costs=HILLS),
        swap,
    ):
        assert puzzle.goal == ms.solve(puzzle).states[-1]
    assert (ms.parse("klotski").goal, ms.Maze("E.S.E").goal) == (None, None)


@pytest.mark.parametrize(("first", "second", "direct"), [(1, 2, 3), (1, 7, 8), (7, 1, 8)])
def test_totals_that_differ_only_by_rounding_are_equally_cheap(
    first: int, second: int, direct: int
) -> None:
    edges = {
        "a": [("b", Fraction(first, 10)), ("c", Fraction(direct, 10))],
        "b": [("c", Fraction(second, 10))],
        "c": [],
    }
    puzzle = ms.Puzzle("a", successors=edges.__getitem__, goal="c", weighted=True)
    assert ms.best_states(puzzle) == {"a", "b", "c"}
    assert len(list(ms.solutions(puzzle, shortest=True))) == 2
    assert ms.check(puzzle, ["b", "c"]).optimal
    assert ms.check(puzzle, ["c"]).optimal


def test_a_slip_that_makes_a_puzzle_unsolvable_is_named() -> None:
    edges = {"a": [("b", 1), ("c", 4)], "b": [("c", 1)]}
    with pytest.warns(UserWarning, match="did you mean weighted=True"):
        ms.solve(ms.Puzzle("a", successors=lambda state: edges.get(state, []), goal="c"))
    with pytest.warns(UserWarning, match=r"did you mean goal=\(2, 2\)"):
        ms.solve(ms.Puzzle((0, 0), successors=lambda _: [(0, 1)], goals=(2, 2)))


@pytest.mark.filterwarnings("error")
def test_a_puzzle_of_pairs_may_be_unsolvable_without_a_warning() -> None:
    puzzle = ms.Puzzle((0, 0), successors=lambda _: [(0, 1)], goals=((2, 2), (3, 3)))
    assert ms.solve(puzzle).status == "unsolvable"
