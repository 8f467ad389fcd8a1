"""Every name and signature of release 0.1.0 still works. Additions pass, and only a loss or a change fails.

`released.txt` lists them, with `...` for a private default. Never edit a line there to make it pass.
"""

import functools
import inspect
from collections.abc import Hashable, Iterator
from inspect import Parameter
from pathlib import Path

import mice_solver as ms
import pytest

RELEASED = Path(__file__).with_name("released.txt").read_text().splitlines()
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
BUDGET = {"timeout": 60, "max_states": 999, "max_depth": 99, "max_memory": "1G", "threads": 1, "progress": id}


@functools.cache
def examples():
    """An object of each class, since some attributes exist only on objects."""
    result, analysis = ms.solve(), ms.analyze()
    return {
        "Analysis": analysis,
        "BuiltIn": ms.parse("klotski"),
        "Census": ms.census(),
        "Check": ms.check("mice", ["3-4"]),
        "Checker": ms.Checker(),
        "Closest": ms.solve("RRLL_", closest=True).closest,
        "Comparison": next(iter(ms.compare())),
        "FirstMove": analysis.first_moves[0],
        "Game": ms.Game(),
        "Move": result.moves[0],
        "Puzzle": ms.Puzzle(0, successors=lambda n: [n + 1], goal=1),
        "Result": result,
        "SearchStopped": ms.SearchStopped("timeout", "Stopped."),
        "Solution": result.solution,
        "Stats": result.stats,
        "Step": next(ms.trace()),
        "Trace": ms.trace(),
    }


def broken_parameters(released, function):
    """The parameters by which some call that suits the released signature would now fail or mean something else."""
    before = inspect.signature(eval(f"lambda {released}: None")).parameters
    now = inspect.signature(function).parameters
    positional = [name for name, parameter in now.items() if parameter.kind in POSITIONAL]

    def is_kept(index, old):
        if old.kind in VARIADIC:
            return any(new.kind == old.kind for new in now.values())
        new = now.get(old.name)
        if new is None or new.kind not in (old.kind, Parameter.POSITIONAL_OR_KEYWORD):
            return False
        if old.kind in POSITIONAL and positional.index(old.name) != index:
            return False
        if old.default is ...:
            return new.default is not Parameter.empty
        return old.default is Parameter.empty or new.default == old.default

    changed = [name for index, (name, old) in enumerate(before.items()) if not is_kept(index, old)]
    required = [name for name, new in now.items() if new.default is Parameter.empty and new.kind not in VARIADIC]
    return changed + [name for name in required if name not in before]


@pytest.mark.parametrize("line", RELEASED)
def test_a_released_name_keeps_its_signature(line):
    path, bracket, parameters = line.removesuffix(")").partition("(")
    name, _, attribute = path.partition(".")
    assert name in ms.__all__
    item = getattr(ms, name)
    if attribute:
        assert isinstance(examples()[name], item)
        item = getattr(examples()[name], attribute)
        assert inspect.ismethod(item) == bool(bracket)
    if bracket:
        assert broken_parameters(parameters, item) == []


def test_the_budgets_keep_their_keywords():
    assert BUDGET.keys() <= ms.Budget.__optional_keys__
    assert ms.solve(**BUDGET).length == 15


def test_classes_keep_their_bases():
    assert all(issubclass(family, ms.BuiltIn) for family in (ms.Coins, ms.Hanoi, ms.Maze, ms.Mice, ms.Rules))
    assert issubclass(ms.Move, str)
    assert issubclass(ms.SearchStopped, RuntimeError)
    assert issubclass(ms.Trace, Iterator)
    assert all(issubclass(kind, Hashable) for kind in (ms.BuiltIn, ms.Move, ms.Puzzle, ms.Stats))


@pytest.mark.parametrize(
    ("function", "broken"),
    [
        (lambda a=0, b=1, new=2, *, c=2, newer=3, **rest: None, []),
        (lambda b, a=1, *, c=2, **rest: None, ["a", "b"]),
        (lambda a, *, b=1, c=2, **rest: None, ["b"]),
        (lambda a, b=1, *, c=3, **rest: None, ["c"]),
        (lambda a, b=1, *, new, **rest: None, ["c", "new"]),
        (lambda a, b=1, *, c=2: None, ["more"]),
    ],
)
def test_only_what_breaks_a_call_counts_as_a_change(function, broken):
    assert broken_parameters("a, b=1, *, c=2, **more", function) == broken
