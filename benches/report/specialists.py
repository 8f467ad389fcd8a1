"""`mice batch rush` against a hand-written solver, as whole processes.

To race on a published list in place of the seeded boards: `python classics.py FILE`.
"""

import subprocess
import sys
import time
from pathlib import Path

from places import RELEASE

BOARDS = 2000
ROUNDS = 9


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def measure(boards: Path | None = None) -> dict[str, float]:
    """The least seconds of each side. Both must agree with every length in the list."""
    if boards is None:
        boards = RELEASE / "rush-boards.txt"
        boards.write_text(output(RELEASE / "mice-case", "--rush-list", BOARDS))
    count = len(boards.read_text().splitlines())
    sides = {
        "rush/ours": [RELEASE / "mice", "batch", "rush", boards],
        "rush/one-thread": [RELEASE / "mice", "batch", "rush", boards, "--threads=1"],
        "rush/bitboards": [RELEASE / "mice-case", "--rush-peer", boards],
    }
    seconds = dict.fromkeys(sides, float("inf"))
    for side, command in list(sides.items()) * ROUNDS:
        started = time.perf_counter()
        answers = output(*command)
        seconds[side] = min(seconds[side], time.perf_counter() - started)
        assert answers.count("Agrees") == count, side
    return seconds


if __name__ == "__main__":
    print(measure(*map(Path, sys.argv[1:2])))
