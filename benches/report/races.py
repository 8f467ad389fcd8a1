"""Which figures the page compares."""

from typing import NamedTuple


class Race(NamedTuple):
    """One row of a table. `ours` and `peer` name figures, as `group/side`."""

    title: str
    ours: str
    peer: str

    def our_side(self, side: str) -> str:
        """The name of another figure in our group, such as `one-thread`."""
        group, _ = self.ours.split("/")
        return f"{group}/{side}"


RUST = [
    Race("`census mice:20`", "census-mice/ours", "census-mice/pathfinding"),
    Race("`census coins:8`", "census-coins/ours", "census-coins/pathfinding"),
    Race("`census hanoi:12,pegs=4`", "census-hanoi/ours", "census-hanoi/pathfinding"),
    Race("`solve mice:20 --strategy bfs`", "solve-mice/ours", "solve-mice/pathfinding"),
    Race(
        "`census` of 20 against 20 mice as a rule file",
        "census-rules/ours",
        "census-mice/pathfinding",
    ),
    Race("A Rust puzzle without facts, 10 million states", "own/ours", "own/pathfinding"),
    Race("The same with a rank, counted", "own-ranked/ours", "own/pathfinding"),
    Race("Maze, 2,001 a side", "maze/ours", "maze/pathfinding"),
    Race("Maze, 6,401 a side", "large-maze/ours", "large-maze/pathfinding"),
    Race(
        "Maze of one winding corridor, 2,001 a side",
        "winding-maze/ours",
        "winding-maze/pathfinding",
    ),
    Race("The classic 72 states", "classic/ours", "classic/pathfinding"),
]
SPECIALISTS = [
    Race("100 fifteen puzzles, from the rule file", "fifteen-rules/ours", "fifteen/peer"),
    Race("The same as `tiles:4x4`", "fifteen/ours", "fifteen/peer"),
    Race("200 Sokoban levels, by pushes", "sokoban/ours", "sokoban/peer"),
    Race("1,000 Rush Hour boards", "rush/ours", "rush/peer"),
    Race("8 Ricochet Robots boards, from the rule file", "robots/ours", "robots/peer"),
    Race("Klotski's 81 moves, in process", "klotski/ours", "klotski/bitboards"),
]
DERIVED = [
    Race("Four atoms that slide into a molecule", "molecule/ours", "molecule/blind"),
    Race("13 pancakes", "pancakes/ours", "pancakes/blind"),
    Race("The fifteen puzzle, sliding several tiles", "several-tiles/ours", "several-tiles/blind"),
]
SPECIAL_CASES = [
    Race("Tables for tiles: a fifteen puzzle", "tile-tables/ours", "tile-tables/general"),
    Race("One walker: 24 Sokoban levels of 6 boxes", "walker/ours", "walker/general"),
]
PYTHON = [
    Race(
        "Eight puzzle by callbacks, against a deque and a dict", "eight/callbacks", "eight/by_hand"
    ),
    Race("Eight puzzle as `Rules`, against the same", "eight/rules", "eight/by_hand"),
    Race(
        "Ball sort in 12 colours, against a search that sorts its tubes",
        "sort/ours",
        "sort/by_hand",
    ),
    Race("`analyze hanoi:9,pegs=4`, against networkx", "analysis/ours", "analysis/networkx"),
    Race("10,000 levels of mice, against a networkx table", "screen/ours", "screen/networkx"),
    Race("Maze from array to path, against SciPy", "array/ours", "array/scipy"),
    Race("Callbacks with costs, against `heapq`", "costs/ours", "costs/heapq"),
    Race("A million cells with costs, against `heapq`", "grid/ours", "grid/heapq"),
    Race("The same, against SciPy's `dijkstra`", "grid/ours", "grid/scipy"),
    Race("The same, against scikit-image", "grid/ours", "grid/scikit-image"),
    Race(
        "Each of 100 eight puzzles of 28 moves, against a loop",
        "levels-eight/ours",
        "levels-eight/loop",
    ),
    Race(
        "Each of 20 Rush Hour levels of 20 moves, likewise", "levels-rush/ours", "levels-rush/loop"
    ),
    Race(
        "Each of 10 Sokoban levels, 7 by 7, of 12 pushes, likewise",
        "levels-sokoban/ours",
        "levels-sokoban/loop",
    ),
]


def speedups(seconds: dict[str, float]) -> list[tuple[str, float]]:
    """The plain title of each race, and how many times as fast as the peer we are."""
    return [
        (race.title.replace("`", ""), seconds[race.peer] / seconds[race.ours])
        for race in SPECIALISTS + RUST + PYTHON
    ]
