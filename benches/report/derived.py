"""Rule files that are searched with derived estimates, against other ways to solve them."""

import json
import random

import boards
from places import RELEASE
from processes import timed
from specialists import FIFTEEN_RULES, Command, read_costs, scratch_file

SIDE = 16
WALL_CORNERS = 17
ROBOT_STARTS = 8
ROBOTS = "RGBY"
WAREHOUSE = boards.Room(side=12, floor_cells=55, boxes=6, pulling_steps=150)
WAREHOUSES = 24
FIFTEEN_START = "C53A/17E2/896_/DFB4"

SEVERAL_TILES = """
start = "C513/_A78/E29F/6DB4"
goal = "1234/5678/9ABC/DEF_"
classes = { t = "123456789ABCDEF", u = "123456789ABCDEF", v = "123456789ABCDEF" }
moves = [
  { name = "1", from = "t_", to = "_t", directions = "all" },
  { name = "2", from = "tu_", to = "_tu", directions = "all" },
  { name = "3", from = "tuv_", to = "_tuv", directions = "all" },
]
"""
MOLECULE = """
format = 3
start = "1__#_____2/_#____#___/____#___#_/#_#____#__/___#_5____/_#____#__#/__#_#_____/3_____#___"
goal = { anywhere = "?2?/135" }
classes = { z = "1235" }
moves = [{ name = "slide", from = "z_", to = "_z", directions = "all", repeat = "end" }]
"""


def pancakes(start: str) -> str:
    letters = start.lower()
    flips = [
        f'{{ name = "{size}", from = "#{letters[:size]}", to = "#{letters[:size][::-1]}" }}'
        for size in range(2, len(start) + 1)
    ]
    return f"""
        format = 3
        start = "{start}"
        goal = "{"".join(sorted(start))}"
        edge = "#"
        classes = {{ {letters} = "{start}" }}
        moves = [{", ".join(flips)}]
    """


def robot_walls(rng: random.Random) -> str:
    """Corners of two thin walls, strewn over the board."""
    right = set()
    below = set()
    for _ in range(WALL_CORNERS):
        cell = rng.randrange(1, SIDE - 1) * SIDE + rng.randrange(1, SIDE - 1)
        right.add(cell - rng.choice((0, 1)))
        below.add(cell - rng.choice((0, SIDE)))
    return "".join(".|_J"[(cell in right) + 2 * (cell in below)] for cell in range(SIDE * SIDE))


def in_rows(cells: str) -> str:
    return "/".join(cells[first : first + SIDE] for first in range(0, len(cells), SIDE))


def robot_board(target: int, robots: list[int]) -> str:
    symbols = dict(zip(robots, ROBOTS, strict=True)) | {target: "x"}
    return in_rows("".join(symbols.get(cell, "_") for cell in range(SIDE * SIDE)))


def robot_commands() -> dict[str, Command]:
    """The target lies in the open, so that other robots must stop the red one there."""
    rng = random.Random(15)
    walls = robot_walls(rng)
    target = 2 * SIDE + 2
    free = [cell for cell in range(SIDE * SIDE) if cell != target]
    starts = [rng.sample(free, len(ROBOTS)) for _ in range(ROBOT_STARTS)]
    rules = f"""
        format = 3
        start = "{robot_board(target, starts[0])}"
        walls = "{in_rows(walls)}"
        floor = {{ x = "_x" }}
        goal = {{ cover = {{ x = "R" }} }}
        classes = {{ r = "{ROBOTS}" }}
        moves = [{{ name = "slide", from = "r_", to = "_r", directions = "all", repeat = "end" }}]
    """
    boards = "".join(robot_board(target, start) + "\n" for start in starts)
    lines = "".join(f"{walls} {target} {' '.join(map(str, start))}\n" for start in starts)
    files = [scratch_file("robots.toml", rules), scratch_file("robot-boards.txt", boards)]
    ours = [RELEASE / "mice", "batch", *files, "--json"]
    return {
        "robots/peer": [RELEASE / "mice-peer", "robots", scratch_file("robots.txt", lines)],
        "robots/ours": ours,
        "robots/one-thread": [*ours, "--threads=1"],
    }


def blind_commands(group: str, rules: str, blind: str) -> dict[str, Command]:
    ours = [RELEASE / "mice", "solve", scratch_file(f"{group}.toml", rules), "--json"]
    searches_blind = [*ours, f"--strategy={blind}"]
    ours.append("--max-memory=200M")
    return {
        f"{group}/blind": searches_blind,
        f"{group}/ours": ours,
        f"{group}/one-thread": [*ours, "--threads=1"],
    }


def engine_commands(group: str, *arguments: object) -> dict[str, Command]:
    """A special case, and the general method that would stand in for it."""
    ours = [RELEASE / "mice", *arguments, "--json"]
    return {f"{group}/ours": ours, f"{group}/general": [*ours, "--engine=general"]}


def tile_commands() -> dict[str, Command]:
    rules = scratch_file("fifteen.toml", FIFTEEN_RULES)
    return engine_commands("tile-tables", "solve", rules, "--start", FIFTEEN_START)


def walker_commands() -> dict[str, Command]:
    rng = random.Random(15)
    levels = "\n".join(boards.hard_sokoban_level(rng, WAREHOUSE) for _ in range(WAREHOUSES))
    path = scratch_file("warehouses.txt", levels)
    return engine_commands("walker", "batch", path, "--count=pushes")


def measure() -> dict[str, float]:
    """The seconds of one run of each side. All sides of a race must agree on every cost."""
    seconds = {}
    for sides in (
        robot_commands(),
        blind_commands("molecule", MOLECULE, "bfs"),
        blind_commands("pancakes", pancakes("KBIELCFJMADGH"), "bidirectional"),
        blind_commands("several-tiles", SEVERAL_TILES, "bidirectional"),
        tile_commands(),
        walker_commands(),
    ):
        costs = []
        for side, command in sides.items():
            seconds[side], printed = timed(*command)
            costs.append(read_costs(printed))
        assert all(found == costs[0] for found in costs), (list(sides), costs)
    return seconds


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
