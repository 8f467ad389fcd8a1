"""Making levels: `generate`, and the loop that shuffles and solves until it has as many.

The loop gets its best case: for tiles, it draws only boards of the right parity.
"""

import random
import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import boards
import mice_solver as ms

LOOP_SECONDS = 30
# One seed can take several times as long as another.
SEEDS = range(20)

TRAFFIC = "BBCoooDoCEEFDAAGoFHHoGoFoIJJKKoILLoo"
EMPTY = "o"
RED_CAR = "A"
EXIT_ROW = 2
STORE = "#######|#.    #|# $ $ #|# ##  #|#. $  #|#. @  #|#######"
ON_A_GOAL = {"$": "*", "@": "+"}


class Job(NamedTuple):
    """A request for some `levels` of a puzzle, each of which takes this many `moves`."""

    name: str
    puzzle: ms.BuiltIn
    shuffle: Callable[[random.Random], str]
    moves: int
    levels: int
    # Equal for two starts that are one level.
    key: Callable[[str], str] = str


@cache
def spots(vehicle: str) -> list[range]:
    """The cells of each place where a vehicle of `TRAFFIC` can stand, the same way round."""
    size = TRAFFIC.count(vehicle)
    is_across = vehicle * 2 in TRAFFIC
    step = 1 if is_across else 6
    found = []
    for first in range(36):
        row, column = divmod(first, 6)
        along = column if is_across else row
        if along + size <= 6 and (vehicle != RED_CAR or row == EXIT_ROW):
            found.append(range(first, first + size * step, step))
    return found


VEHICLES = sorted(set(TRAFFIC) - {EMPTY})


def try_to_park(rng: random.Random) -> str | None:
    """The vehicles in random places, or `None` if one of them finds no room."""
    board = [EMPTY] * 36
    for vehicle in VEHICLES:
        free = [spot for spot in spots(vehicle) if all(board[cell] == EMPTY for cell in spot)]
        if not free:
            return None
        for cell in rng.choice(free):
            board[cell] = vehicle
    return "".join(board)


def shuffled_traffic(rng: random.Random) -> str:
    while True:
        board = try_to_park(rng)
        if board is not None:
            return board


def shuffled_store(rng: random.Random) -> str:
    """The room of `STORE`, with its boxes and its player in random cells."""
    level = list(STORE.replace("$", " ").replace("@", " "))
    floor = [cell for cell, symbol in enumerate(level) if symbol in " ."]
    for cell, piece in zip(rng.sample(floor, 4), "$$$@", strict=True):
        level[cell] = ON_A_GOAL[piece] if level[cell] == "." else piece
    return "".join(level)


def boxes(level: str) -> str:
    """Walking is free, so a level is known by its boxes."""
    return level.replace("@", " ").replace("+", ".")


def by_generate(job: Job) -> float:
    """The seconds for one level."""
    started = time.perf_counter()
    made = [
        ms.generate(job.puzzle, moves=job.moves, levels=job.levels, seed=seed) for seed in SEEDS
    ]
    seconds = time.perf_counter() - started
    for levels in made:
        assert len(set(levels.starts)) == job.levels
        assert all(ms.solve(level).cost == job.moves for level in levels)
    return seconds / (job.levels * len(made))


def by_loop(job: Job) -> float:
    """The seconds for one level."""
    rng = random.Random(15)
    found: set[str] = set()
    started = time.perf_counter()
    while len(found) < job.levels and time.perf_counter() - started < LOOP_SECONDS:
        start = job.shuffle(rng)
        if ms.solve(job.puzzle.with_ends(start=start)).cost == job.moves:
            found.add(job.key(start))
    # A loop that runs out of time is given one more level, so that its figure errs in its favour.
    credited = min(job.levels, len(found) + 1)
    return (time.perf_counter() - started) / credited


def seconds_a_level() -> dict[str, float]:
    store = ms.Sokoban(STORE, count="pushes")
    jobs = [
        Job("eight", ms.Tiles(3, 3), boards.eight_puzzle, moves=28, levels=100),
        Job("rush", ms.Rush(TRAFFIC), shuffled_traffic, moves=20, levels=20),
        Job("sokoban", store, shuffled_store, moves=12, levels=10, key=boxes),
    ]
    seconds = {}
    for job in jobs:
        seconds[f"levels-{job.name}/ours"] = by_generate(job)
        seconds[f"levels-{job.name}/loop"] = by_loop(job)
    return seconds


if __name__ == "__main__":
    print(seconds_a_level())
