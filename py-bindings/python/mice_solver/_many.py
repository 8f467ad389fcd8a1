"""Many puzzles, in this process or on an executor."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Executor, Future
from queue import SimpleQueue
from typing import Any, NamedTuple

from . import _dask, _native
from ._built_in import BuiltIn
from ._options import Budget, Request, Tolerance, memory_share, request
from ._own import Puzzle
from ._puzzles import PuzzleLike, as_puzzle
from ._result import Result
from ._solve import solve_with
from ._stop_file import StopFile
from ._typing import Unpack

_CHUNKS_PER_WORKER = 4


def _solve_here(
    puzzles: list[BuiltIn | Puzzle], options: Request, poll: Callable[[], None] | None = None
) -> list[Result]:
    """Built-in puzzles are solved together, on threads, and the user's own one by one."""
    handles = [puzzle._handle for puzzle in puzzles if isinstance(puzzle, BuiltIn)]
    reports = iter(_native.solve_many(handles, options))
    results = []
    for puzzle in puzzles:
        if isinstance(puzzle, BuiltIn):
            results.append(Result(puzzle, next(reports)))
            continue
        if poll:
            poll()
        results.append(solve_with(puzzle, options))
    return results


class _Job(NamedTuple):
    """What all the tasks of one call share. It is pickled for each."""

    # The strategy and the tolerance.
    choices: dict[str, object]
    budget: Budget
    workers_per_machine: int | None
    stop: StopFile


def _solve_chunk(puzzles: list[BuiltIn | Puzzle], job: _Job) -> list[Result]:
    """Runs on a worker, with its share of that machine's memory and cores."""

    def poll(_stats: object = None) -> None:
        if job.stop.is_set() or _dask.is_cancelled():
            raise CancelledError

    poll()
    workers_per_machine = job.workers_per_machine or _native.cores()
    share = job.budget.copy()
    share["max_memory"] = memory_share(job.budget.get("max_memory"), workers_per_machine)
    if job.budget.get("threads") is None:
        share["threads"] = max(1, _native.cores() // workers_per_machine)
    share["progress"] = poll
    return _solve_here(puzzles, request(share, **job.choices), poll)


def _solve_in_chunks(
    puzzles: list[BuiltIn | Puzzle], size: int, job: _Job, executor: Executor
) -> list[Result]:
    """Gives each chunk to a task. Any exception, Ctrl-C too, stops them all."""
    tasks = []
    # `as_completed` would never give a task that the executor's own shutdown has cancelled.
    finished: SimpleQueue[Future[list[Result]]] = SimpleQueue()
    try:
        for first in range(0, len(puzzles), size):
            chunk = puzzles[first : first + size]
            task = executor.submit(_solve_chunk, chunk, job)
            tasks.append(task)
            task.add_done_callback(finished.put)
        # An error in a later task must not wait for the earlier ones.
        for _ in tasks:
            finished.get().result()
        return [result for task in tasks for result in task.result()]
    except BaseException:
        for task in tasks:
            task.cancel()
        job.stop.set_until_done(tasks)
        raise


class _Workers(NamedTuple):
    """How many tasks run at once."""

    total: int
    # The most on one machine, if that is known.
    per_machine: int | None


def _host(address: str) -> str:
    """The machine in a Dask worker's address, such as ``tcp://host:port``."""
    location = address.split("://")[-1].split("/")[0]
    return location.rsplit(":", 1)[0]


def _workers(executor: Any) -> _Workers:
    """Executors have no public way to say, so this knows the standard pools and Dask's."""
    if count := getattr(executor, "_max_workers", None):
        return _Workers(count, count)
    client = getattr(executor, "_client", None)
    threads_by_host: Counter[str] = Counter()
    if client is not None and hasattr(client, "nthreads"):
        for address, count in client.nthreads().items():
            threads_by_host[_host(address)] += count
    if threads_by_host:
        return _Workers(threads_by_host.total(), max(threads_by_host.values()))
    return _Workers(_native.cores(), None)


def _as_puzzles(puzzles: Iterable[PuzzleLike]) -> list[BuiltIn | Puzzle]:
    if isinstance(puzzles, str):
        raise TypeError("solve_many takes a list of puzzles; solve takes one")
    chosen = []
    for index, puzzle in enumerate(puzzles):
        try:
            chosen.append(as_puzzle(puzzle))
        except ValueError as error:
            raise ValueError(f"puzzles[{index}]: {error}") from None
    return chosen


def _require_positive(name: str, value: int | None) -> None:
    if value is not None and value < 1:
        raise ValueError(f"{name} must be at least 1, not {value}")


def solve_many(
    puzzles: Iterable[PuzzleLike],
    executor: Executor | None = None,
    *,
    strategy: str = "auto",
    tolerance: Tolerance = None,
    chunk_size: int | None = None,
    workers_per_machine: int | None = None,
    **budget: Unpack[Budget],
) -> list[Result]:
    """Solves many puzzles, and returns their results in order.

    Puzzles that share a goal are answered from one backward table while it fits. The budgets apply
    to each puzzle, except for ``max_memory``, which all threads and workers on a machine share.
    Ctrl-C, or an error in one task, cancels the tasks that wait and stops those that run.

    Args:
        puzzles: As for `solve`.
        executor: Any `concurrent.futures.Executor`, such as a process pool or Dask's
            ``client.get_executor()``. Without one, all cores of this process are used.
        strategy: As for `solve`.
        tolerance: As for `solve`.
        chunk_size: The puzzles in one task. The default gives each worker about four tasks.
        workers_per_machine: How many tasks share a machine's memory. It is known for the standard
            pools and Dask; otherwise the default is one for each core.

    >>> [result.length for result in solve_many(["mice:1", ">>_<<", ">><<_"])]
    [3, 8, None]
    """
    chosen = _as_puzzles(puzzles)
    choices: dict[str, object] = {"strategy": strategy, "tolerance": tolerance}
    # A bad budget is refused here, before any task is sent.
    options = request(budget, **choices)
    _require_positive("chunk_size", chunk_size)
    _require_positive("workers_per_machine", workers_per_machine)
    if executor is None:
        return _solve_here(chosen, options)
    if budget.get("progress") is not None:
        raise TypeError("progress cannot be called from an executor's workers")

    workers = _workers(executor)
    size = chunk_size or max(1, math.ceil(len(chosen) / (workers.total * _CHUNKS_PER_WORKER)))
    job = _Job(choices, budget, workers_per_machine or workers.per_machine, StopFile())
    return _solve_in_chunks(chosen, size, job, executor)
