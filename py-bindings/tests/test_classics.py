import pickle

import mice_solver as ms
import pytest

CORRIDOR = ["#######", "#@ $ .#", "#######"]


@pytest.mark.parametrize(
    ("puzzle", "moves", "cost"),
    [
        (ms.Tiles(2, 2, start=[[0, 1], [3, 2]]), ["1", "2"], 2),
        (ms.Tiles(start=[0, 1, 3, 2]), ["1", "2"], 2),
        (ms.Rush(["oooo", "AABo", "ooBo", "oooo"]), ["B+1", "A+2"], 2),
        (ms.Blocks("A__", goal="??A", count="steps"), ["A right", "A right"], 2),
        (ms.Sokoban(CORRIDOR, count="pushes"), ["r", "R", "R"], 2),
    ],
)
def test_each_is_solved_in_its_own_notation(puzzle, moves, cost):
    result = ms.solve(pickle.loads(pickle.dumps(puzzle)))
    assert (result.moves, result.cost) == (moves, cost)


def test_a_level_is_chosen_from_a_file(tmp_path):
    path = tmp_path / "levels.xsb"
    path.write_text("\n".join(["#####", "# $.#", "#####", "", *CORRIDOR]))
    assert ms.load(path, level=2, count="pushes") == ms.Sokoban(CORRIDOR, count="pushes")
    with pytest.raises(ValueError, match=r"level 1.*no player"):
        ms.load(path, level=1)
