"""The same two calls from Rust, C, Python and the program, each in its own process."""

import json
import subprocess
import sys
import time

from places import RELEASE, ROOT

# A puzzle, its length, and the calls in one process.
CALLS = {"classic": ("mice", 15, 2000), "million": ("mice:16", 288, 5)}
ROUNDS = 15
PYTHON = """
import sys, timeit, mice_solver as ms
name, length, runs = sys.argv[1], *map(int, sys.argv[2:])
def call(): assert ms.solve(name, strategy="bfs", threads=1).length == length
print(min(timeit.repeat(call, number=1, repeat=runs)))
"""


def reported(*command: object) -> float:
    return float(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout.split()[0])


def program(name: str, length: int) -> float:
    command = [RELEASE / "mice", "solve", name, "--strategy=bfs", "--threads=1", "--show=summary", "--json"]
    started = time.perf_counter()
    answer = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    seconds = time.perf_counter() - started
    assert json.loads(answer)["length"] == length
    return seconds


def measure() -> dict[str, float]:
    """The least seconds for each, taking turns so that a slow spell hits all alike."""
    from_c = RELEASE / "from-c"
    sources = [ROOT / "benches/report/languages.c", RELEASE / "libmice_solver.a"]
    subprocess.run(
        ["cc", "-O2", f"-I{ROOT}/ffi-c/include", *sources, "-lpthread", "-ldl", "-lm", "-o", from_c], check=True
    )
    least: dict[str, float] = {}
    for group, (name, length, runs) in list(CALLS.items()) * ROUNDS:
        timed = {
            "Rust": reported(RELEASE / "mice-case", f"{group}/ours", runs),
            "C": reported(from_c, name, length, runs),
            "Python": reported(sys.executable, "-c", PYTHON, name, length, runs),
            "program": min(program(name, length) for _ in range(5)),
        }
        for language, seconds in timed.items():
            least[f"{group}/{language}"] = min(seconds, least.get(f"{group}/{language}", seconds))
    return least
