"""The two figures, a tolerance, and what teachers use."""

import itertools
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import mice_solver as ms
import pytest

TOWER = "hanoi:20,pegs=4"
TILES = ms.parse("tiles:3x3", start="7 2 4 5 0 6 8 3 1")
ROADS = {"s": {"a": 1, "b": 4}, "a": {"b": 1}, "b": {"g": 5}, "g": {}}
MAP = ms.Puzzle("s", successors=lambda town: ROADS[town].items(), goal="g", weighted=True)


def misplaced(state: str) -> int:
    return sum(int(tile) not in (0, place) for place, tile in enumerate(state.split(), 1))


def test_a_stop_keeps_the_best_solution_apart() -> None:
    result = ms.solve(TOWER, max_states=10_000)
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert (each.status, each.moves, bool(each)) == ("stopped", None, False)
        assert 0 < each.lower_bound < each.best.cost == len(each.best.moves) == 289
        assert f"between {each.lower_bound} and 289" in str(each)


def test_lower_bound_is_in_every_answer_but_unsolvable() -> None:
    assert (ms.solve().lower_bound, ms.solve().best) == (15, None)
    assert ms.solve(">><<_").lower_bound is None


def test_a_tolerance_reaches_every_way_to_solve() -> None:
    assert ms.solve(TOWER, tolerance=math.inf).length == 289
    assert ms.solve_many([TOWER], tolerance="any")[0].length == 289
    with ThreadPoolExecutor(1) as pool:
        assert ms.solve_many([TOWER], pool, tolerance=math.inf)[0].length == 289
    mark = ms.batch("mice", [{"puzzle": TOWER}], tolerance=math.inf)[0]
    assert 0 < mark.lower_bound < mark.cost == 289
    with pytest.raises(ValueError, match="tolerance"):
        ms.solve(tolerance=-1)


@pytest.mark.parametrize("ends", [{"start": (0, 0)}, {"starts": [(-5, 0), (0, 0)]}])
def test_callbacks_keep_a_tolerance(ends: dict[str, object]) -> None:
    def steps(cell: tuple[int, int]) -> list[tuple[int, int]]:
        x, y = cell
        return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]

    def weak(cell: tuple[int, int]) -> float:
        return 0.7 * (abs(200 - cell[0]) + abs(200 - cell[1]))

    field = ms.Puzzle(**ends, successors=steps, goal=(200, 200), heuristic=weak)
    result = ms.solve(field, tolerance=1)
    assert not result.optimal
    assert result.lower_bound <= 400 <= result.cost <= 2 * result.lower_bound
    assert result.stats.states < 5000


def test_compare_takes_strategies_and_heuristics() -> None:
    rows = ms.compare(
        TILES, strategies=["bfs", "astar"], heuristics=[misplaced, "manhattan"], timeout=60
    )
    assert [(row.strategy, row.heuristic, row.length) for row in rows] == [
        ("bfs", None, 20),
        ("astar", "misplaced", 20),
        ("astar", "manhattan", 20),
    ]
    offered = ms.solve(TILES, strategy="astar", heuristic="misplaced")
    assert rows[1].stats.expanded == offered.stats.expanded


def test_an_exception_in_a_heuristic_comes_out_unchanged() -> None:
    with pytest.raises(ZeroDivisionError):
        ms.solve(TILES, heuristic=lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        list(ms.trace(TILES, heuristic=lambda _: 1 / 0))
    with pytest.raises(TypeError, match="not a number"):
        ms.solve(TILES, heuristic=str)


def test_steps_have_g_h_and_f() -> None:
    estimates = {"s": 5, "a": 6, "b": 0, "g": 0}
    steps = ms.trace(MAP, strategy="astar", heuristic=estimates.get)
    assert [(step.state, step.parent, step.g, step.h, step.f) for step in steps] == [
        ("s", None, 0, 5, 5),
        ("b", "s", 4, 0, 4),
        ("a", "s", 1, 6, 7),
        ("b", "a", 2, 0, 2),
        ("g", "b", 7, 0, 7),
    ]
    assert [step.f for step in ms.trace(MAP, strategy="ucs")] == [0, 1, 2, 7]


def test_a_trace_is_drawn_in_order_of_expansion(tmp_path: Path) -> None:
    ms.trace("mice:1", strategy="dfs").draw(tmp_path / "tree.svg")
    texts = [element.text for element in ElementTree.parse(tmp_path / "tree.svg").iter()]
    shown = [text for text in texts if text and (text.isdigit() or "_" in text)]
    assert shown[-8:] == [">_<", "1", "><_", "2", "_<>", "3", "<_>", "4"]
    with pytest.warns(UserWarning, match="first 300"):
        ms.trace(TILES, strategy="bfs").draw(tmp_path / "tree.svg")


def test_check_facts_names_a_state() -> None:
    found = ms.check_facts(MAP, heuristic={"s": 5, "a": 6, "b": 0, "g": 0}.get)
    assert (found.admissible, found.consistent, found.inconsistent_at) == (True, False, "s")
    assert found.exhaustive
    assert not found

    found = ms.check_facts(TILES, heuristic=lambda state: 2 * misplaced(state), max_states=500)
    assert misplaced(found.overestimates_at) == 1
    assert found.overestimates_at in str(found)
    assert ms.check_facts(TILES, heuristic="manhattan", max_states=500)

    one_way = ms.Puzzle(0, successors=lambda n: [min(n + 1, 3)], goal=3, reversible=True)
    assert "reversible" in ms.check_facts(one_way).false_fact


def test_check_facts_keeps_its_budget_for_declared_facts() -> None:
    expanded = set()

    def either_way(n: int) -> list[int]:
        expanded.add(n)
        return [n - 1, n + 1]

    line = ms.Puzzle(0, successors=either_way, goal=3, reversible=True)
    assert ms.check_facts(line, max_states=21)
    # To test that a move can be undone, the state after it is expanded too.
    assert expanded == set(range(-11, 12))

    endless_moves = ms.Puzzle(0, successors=itertools.count, goal=-1)
    endless_predecessors = ms.Puzzle(
        0, successors=lambda n: [], predecessors=itertools.count, goal=1
    )
    for endless in (endless_moves, endless_predecessors):
        with pytest.raises(ms.SearchStopped) as stopped:
            ms.check_facts(endless, timeout=0.05)
        assert stopped.value.reason == "timeout"

    def cancel(_stats: ms.Stats) -> None:
        raise InterruptedError

    with pytest.raises(InterruptedError):
        ms.check_facts(endless_moves, progress=cancel)


def test_edges_give_costs() -> None:
    edges = {
        (before, after): data["weight"] for before, after, data in ms.analyze(MAP).edges(costs=True)
    }
    assert edges == {("s", "a"): 1, ("s", "b"): 4, ("a", "b"): 1, ("b", "g"): 5}
