"""Runs every benchmark, rewrites the tables and the chart in docs/, and judges the targets.

A figure's name is `group/side`: the job, and who does it.
"""

import datetime
import json
import os
import platform
import re
import shutil
import sys
from pathlib import Path

import bounds
import chart
import derived
import languages
import marking
import races
import specialists
import tables
import targets
import wording
from places import PAGE, RELEASE, ROOT, TARGET
from processes import call, output

# One run of these takes from seconds to a minute, so criterion makes only a few.
SLOW = "^(census-mice|census-coins|census-hanoi|solve-mice|large-maze)/pathfinding"
# The groups whose peak memory is measured.
WEIGHED = ("census-mice", "census-coins", "solve-mice", "maze", "large-maze")


def build() -> None:
    """Builds everything at once, so that each crate is compiled with one set of features."""
    call(
        "cargo", "build", "--release", "--locked", "--workspace", "--lib", "--bins", "--bench=cases"
    )

    # `pip install` would give the same package, but compile the core again.
    package = RELEASE / "python/mice_solver"
    sources = ROOT / "py-bindings/python/mice_solver"
    shutil.copytree(sources, package, ignore=shutil.ignore_patterns("*.so"), dirs_exist_ok=True)
    shutil.copy(RELEASE / "libmice_solver_py.so", package / "_native.abi3.so")
    os.environ["PYTHONPATH"] = str(package.parent)


def time_with_criterion(cases: list[str]) -> dict[str, float]:
    """The median seconds of each case."""
    bench = ["cargo", "bench", "--locked", "--workspace", "--bench=cases", "--"]
    fast_cases = [case for case in cases if not re.match(SLOW, case)]
    call(*bench, "^(" + "|".join(fast_cases) + ")$")
    call(*bench, "--quick", SLOW)

    seconds = {}
    for case in cases:
        estimates = json.loads((TARGET / "criterion" / case / "new/estimates.json").read_text())
        seconds[case] = estimates["median"]["point_estimate"] / 1e9
    return seconds


def peak_memory(cases: list[str]) -> dict[str, int]:
    """The bytes that our side and the peer take, each in a process of its own."""
    memory = {}
    for case in cases:
        group, side = case.split("/")
        if group in WEIGHED and side in ("ours", "pathfinding"):
            _seconds, peak = output(RELEASE / "mice-case", case).split()
            memory[case] = int(peak)
    return memory


def processor() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.split(":")[1].strip()
    return platform.machine()


def hardware() -> str:
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    rust = output("rustc", "--version").split()[1]
    return (
        f"Measured on {datetime.date.today()}: {processor()}, {os.cpu_count()} cores, "
        f"{gigabytes:.0f} GB, {platform.system()}, Rust {rust}, Python {platform.python_version()}."
    )


def main() -> None:
    build()

    # Our stores ask for huge pages themselves. This gives them to the peers too.
    os.environ["GLIBC_TUNABLES"] = "glibc.malloc.hugetlb=1"
    cases = output(RELEASE / "mice-case", "--list").split()
    seconds = time_with_criterion(cases)
    memory = peak_memory(cases)
    seconds |= json.loads(output(sys.executable, ROOT / "benches/report/python_peers.py"))

    # glibc honours that setting in some processes only, which would skew a comparison of processes.
    del os.environ["GLIBC_TUNABLES"]
    seconds |= specialists.measure()
    seconds |= derived.measure()
    seconds |= languages.measure()
    seconds |= marking.measure()
    strategies = output(RELEASE / "mice", "compare", "eight-puzzle")

    sections = tables.sections(seconds, memory, strategies)
    sections["bounds"] = bounds.section(bounds.seeded_jobs())
    sections["hardware"] = hardware()
    wording.rewrite(PAGE, sections)
    (ROOT / "docs/speed.svg").write_text(chart.draw(races.speedups(seconds)))
    for verdict in targets.verdicts(seconds, memory):
        print(verdict)


if __name__ == "__main__":
    main()
