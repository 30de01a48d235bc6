import json
import subprocess
import sys

import pytest

from game.puzzle import states
from game.puzzle.analysis import Analysis
from game.puzzle.generator import LevelRecipe, LevelStyle, generate
from game.storage.puzzles import read_level
from modes.cli import main
from tests.puzzle.stages import CASES, EXPECTED

FIRST = CASES / "01_first_turn.toml"


@pytest.fixture
def anakata(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["anakata", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", EXPECTED)
def test_solve_prints_one_json_object_whose_moves_pass_check(anakata, name):
    status, out, err = anakata("solve", CASES / name, "--json")
    answer, expected = json.loads(out), EXPECTED[name]
    assert (status, err) == (0 if expected["solvable"] else 1, "")
    assert answer == {key: expected[key] for key in ("solvable", "turns", "steps")} | {
        "moves": answer["moves"],
        "luck": Analysis(read_level(CASES / name).stage).work().luck,
    }
    assert anakata("check", CASES / name, answer["moves"] or "")[0] == status


@pytest.mark.parametrize(
    ("moves", "status", "message"),
    [
        ("x+ xw+", 1, "short of the goal"),
        ("x+ z+", 1, "move 2, z+, is refused"),
        ("x+ xw+ x- z+ z+ x+ x-", 1, "already reached"),
        ("x+ up", 2, "'up', is not a move"),
    ],
)
def test_check_says_why_not(anakata, moves, status, message):
    found, _, err = anakata("check", FIRST, moves)
    assert found == status
    assert message in err


def test_solve_points_out_a_wrong_par_and_a_missing_file(anakata, tmp_path):
    (tmp_path / "a.toml").write_text(FIRST.read_text().replace("par = 1", "par = 4"))
    assert "says par = 4, but its par is 1" in anakata("solve", tmp_path / "a.toml")[2]
    status, out, err = anakata("solve", tmp_path / "b.toml", "--json")
    assert (status, out) == (2, "")
    assert "b.toml: cannot be read" in err


def test_generate_writes_the_level_that_endless_plays(anakata, tmp_path):
    order = ("generate", "--par", 3, "--seed", 7, "-o", tmp_path / "a.toml", "--gyros")
    assert anakata(*order)[0] == 0
    assert read_level(tmp_path / "a.toml") == generate(LevelRecipe(3, 7, LevelStyle.GYROS))
    assert anakata(*order, "--free")[0] == 2


def test_solving_imports_neither_the_engine_nor_scipy():
    command = [sys.executable, "-X", "importtime", "-c", "from modes.cli import main; main()", "solve", FIRST]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "game.puzzle.solver" in imports
    assert not [name for name in ("panda3d", "ursina", "scipy") if name in imports]


def test_the_manuals_example_gives_the_answer_that_it_prints(anakata, tmp_path):
    manual = (CASES.parents[2] / "docs" / "levels.md").read_text("utf-8")
    (tmp_path / "a.toml").write_text(manual.split("```toml")[1].split("```")[0])
    status, out, _ = anakata("solve", tmp_path / "a.toml", "--json")
    assert status == 0
    assert out in manual


def test_a_search_past_its_bound_is_bad_input_and_never_unsolvable(anakata, monkeypatch):
    monkeypatch.setattr(states, "MAX_STATES", 10)
    status, out, err = anakata("solve", CASES / "19_fetch_a_step.toml", "--json")
    assert (status, out) == (2, "")
    assert "19_fetch_a_step.toml: the search stopped at its bound" in err


def test_generate_loose_writes_format_2(anakata, tmp_path):
    assert anakata("generate", "--par", 2, "--seed", 7, "--loose", "-o", tmp_path / "a.toml")[0] == 0
    assert read_level(tmp_path / "a.toml") == generate(LevelRecipe(2, 7, loose=True))
    assert (tmp_path / "a.toml").read_text().startswith("format = 2\n")
