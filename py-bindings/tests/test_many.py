import multiprocessing
import pickle
import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import mice_solver as ms
import pytest
from distributed import Client, LocalCluster


def levels():
    shuffled = random.Random(15)
    rows = ["".join(shuffled.sample(">>>__<<<", 8)) for _ in range(40)]
    maze = ms.Maze("S..\n#..\n..E")
    # A worker can import `range` without this file.
    own = ms.Puzzle(9, successors=range, goal=7)
    return [
        *rows,
        "klotski",
        ms.Hanoi(5),
        own,
        *(maze.with_ends(start=(0, column)) for column in range(3)),
    ]


def answers(results):
    return [(result.status, result.optimal, result.moves, result.states) for result in results]


@pytest.fixture
def dask():
    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with (
        LocalCluster(**settings, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()


@pytest.fixture
def processes():
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


@pytest.mark.parametrize("kind", ["threads", "processes", "dask"])
def test_an_executor_gives_the_same_answers_within_one_memory_budget(kind, request):
    executor = request.getfixturevalue(kind)
    assert answers(ms.solve_many(levels(), executor)) == answers(map(ms.solve, levels()))
    (result,) = ms.solve_many(["coins:14"], executor, max_memory="8M")
    assert result.reason == "max-memory"
    assert 2 << 20 < result.stats.memory <= 4 << 20


def test_an_error_in_a_later_task_stops_an_earlier_one(threads):
    expanded = []

    def slowly(state):
        expanded.append(state)
        time.sleep(0.005)
        return [state + 1]

    slow = ms.Puzzle(0, successors=slowly, goal=2000)
    faulty = ms.Puzzle(0, successors=lambda state: [1 / state], goal=1)
    with pytest.raises(ZeroDivisionError):
        ms.solve_many([slow, faulty], threads, chunk_size=1)
    threads.shutdown()
    assert len(expanded) < 2000


def test_results_come_in_order_and_pickle():
    results = ms.solve_many(iter(levels()))
    assert answers(results) == answers(map(ms.solve, levels()))
    assert answers(results) == answers(pickle.loads(pickle.dumps(results)))
    assert pickle.loads(pickle.dumps(results[0])) == results[0]


def test_a_bad_puzzle_is_named_by_its_index():
    with pytest.raises(ValueError, match=r"puzzles\[1\]"):
        ms.solve_many([">_<", ">x<"])
