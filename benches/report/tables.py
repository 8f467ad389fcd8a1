"""The tables of docs/benchmarks.md, and the targets that they are held to."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

Figures = dict[str, float]


class Race(NamedTuple):
    title: str
    ours: str
    peer: str
    target: float | None = None
    aim: float | None = None


RUST = [
    Race("`census mice:20`", "census-mice/ours", "census-mice/pathfinding", 20, 50),
    Race("`census coins:8`", "census-coins/ours", "census-coins/pathfinding", 50, 150),
    Race("`census hanoi:12,pegs=4`", "census-hanoi/ours", "census-hanoi/pathfinding", 75, 200),
    Race("`solve mice:20 --strategy bfs`", "solve-mice/ours", "solve-mice/pathfinding", 4),
    Race("`census` of 20 against 20 mice as a rule file", "census-rules/ours", "census-mice/pathfinding", 1.5),
    Race("A Rust puzzle without facts, 10 million states", "own/ours", "own/pathfinding", 2),
    Race("The same with a rank, counted", "own-ranked/ours", "own/pathfinding"),
    Race("Maze, 2,001 a side", "maze/ours", "maze/pathfinding", 5),
    Race("Maze, 6,401 a side", "large-maze/ours", "large-maze/pathfinding"),
    Race("Maze of one winding corridor, 2,001 a side", "winding-maze/ours", "winding-maze/pathfinding"),
    Race("The classic 72 states", "classic/ours", "classic/pathfinding"),
]
CLASSICS = [
    Race("`batch rush`, 2,000 boards, as processes", "rush/ours", "rush/bitboards", 1, 3),
    Race("Klotski's 81 moves, from the rule file", "klotski/ours", "klotski/bitboards"),
]
PYTHON = [
    Race("Eight puzzle by callbacks, against a deque and a dict", "eight/callbacks", "eight/by_hand", 1.1),
    Race("Eight puzzle as `Rules`, against the same", "eight/rules", "eight/by_hand", 20),
    Race("`analyze hanoi:9,pegs=4`, against networkx", "analysis/ours", "analysis/networkx", 30),
    Race("10,000 levels of mice, against a networkx table", "screen/ours", "screen/networkx", 10),
    Race("Maze from array to path, against SciPy", "array/ours", "array/scipy", 5),
    Race("Callbacks with costs, against `heapq`", "costs/ours", "costs/heapq", 1.3),
    Race("A million cells with costs, against `heapq`", "grid/ours", "grid/heapq", 30),
    Race("The same, against SciPy's `dijkstra`", "grid/ours", "grid/scipy", 3),
    Race("The same, against scikit-image", "grid/ours", "grid/scikit-image", 3),
    Race("Each of 100 eight puzzles of 28 moves, against a loop", "levels-eight/ours", "levels-eight/loop", 20),
    Race("Each of 20 Rush Hour levels of 20 moves, likewise", "levels-rush/ours", "levels-rush/loop", 20),
    Race("Each of 20 Sokoban levels, 7 by 7, of 12 pushes, likewise", "levels-sokoban/ours", "levels-sokoban/loop", 20),
]
# How many times less memory than the peer is wanted.
WEIGHED = {"census-mice": 20, "census-coins": 40, "solve-mice": 2, "maze": None, "large-maze": None}
REPRESENTATIONS = {
    "patterns": "A list, scanned for patterns",
    "gap-index": "A list with the gap's index",
    "stacks": "Two stacks facing the gap",
    "mirrored": "Right moves only, and a mirror",
    "packed": "One word",
}


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"


def judged(ratio: float, wanted: float | None) -> str:
    return f"{wanted}×: {'met' if ratio >= wanted else '**missed**'}" if wanted else ""


def table(header: str, rows: Iterable[Sequence[str]]) -> str:
    names = header.split("|")
    return "\n".join(f"| {' | '.join(row)} |" for row in [names, ["---"] * len(names), *rows])


def speedups(seconds: Figures) -> list[tuple[str, float]]:
    return [(race.title.replace("`", ""), seconds[race.peer] / seconds[race.ours]) for race in RUST + PYTHON]


def sections(seconds: Figures, memory: dict[str, int], strategies: str) -> dict[str, str]:
    def outcome(race: Race) -> list[str]:
        ratio = seconds[race.peer] / seconds[race.ours]
        return [duration(seconds[race.ours]), duration(seconds[race.peer]), times(ratio), judged(ratio, race.target)]

    def rust(race: Race) -> list[str]:
        alone, aim = (
            seconds.get(race.ours.replace("ours", "one-thread")),
            judged(seconds[race.peer] / seconds[race.ours], race.aim),
        )
        return [race.title, duration(alone), *outcome(race), aim]

    def weight(race: Race) -> list[str]:
        ours, peer = memory[race.ours], memory[race.peer]
        return [
            race.title,
            f"{ours / 1e6:,.0f} MB",
            f"{peer / 1e6:,.0f} MB",
            times(peer / ours),
            judged(peer / ours, WEIGHED[race.ours.split("/")[0]]),
        ]

    def floor(race: Race) -> list[str]:
        alone, moves = (seconds[race.ours.replace("ours", side)] for side in ("one-thread", "moves-alone"))
        return [race.title, duration(alone), duration(moves), times(alone / moves)]

    def language(name: str) -> list[str]:
        classic, million = seconds[f"classic/{name}"], seconds[f"million/{name}"]
        excess = million / seconds["million/Rust"] - 1
        target = f"5%: {'met' if excess <= 0.05 else '**missed**'}" if name in ("C", "Python") else ""
        return [name, duration(classic), duration(million), f"{excess:+.1%}", target]

    def marking() -> list[str]:
        solving, judging = seconds["marking/solved"], seconds["marking/judged"]
        target = f"2×: {'met' if judging <= 2 * solving else '**missed**'}"
        return [duration(solving), duration(judging), times(judging / solving), target]

    return {
        "rust": table("Work|One thread|Ours|`pathfinding`|Speed|Target|Aim", map(rust, RUST)),
        "classics": table("Work|One thread|Ours|By hand|Speed|Target|Aim", map(rust, CLASSICS)),
        "memory": table(
            "Work|Ours|`pathfinding`|Less by|Target", (weight(race) for race in RUST if race.ours in memory)
        ),
        "floor": table("Work|Ours, one thread|Moves alone|Ours takes", map(floor, RUST[:3])),
        "python": table("Work|Ours|Peer|Speed|Target", ([race.title, *outcome(race)] for race in PYTHON)),
        "languages": table(
            "From|The classic|1.5 million states|Over Rust|Target", map(language, ["Rust", "C", "Python", "program"])
        ),
        "marking": table("Solving|Solving and judging|Takes|Target", [marking()]),
        "representations": table(
            "State|Time",
            ([title, duration(seconds[f"representations/{side}"])] for side, title in REPRESENTATIONS.items()),
        ),
        "strategies": f"```text\n{strategies}```",
    }


def rewrite(page: Path, made: dict[str, str]) -> None:
    """Replaces what stands between `<!-- NAME -->` and `<!-- end -->`."""
    text = page.read_text()
    for name, section in made.items():
        before, _, rest = text.partition(marker := f"<!-- {name} -->")
        assert rest, f"{page} has no {marker}"
        text = f"{before}{marker}\n{section}\n{rest[rest.index('<!-- end -->') :]}"
        print(section, end="\n\n")
    page.write_text(text)
