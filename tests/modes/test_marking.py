"""`anakata check FOLDER`."""

from dataclasses import replace

import pytest
import typer

from game.errors import BadInputError
from game.puzzle.level import write_level
from modes.cli.puzzles import check
from tests.puzzle.stages import case
from tests.storage.test_class import CHAMBER, write_mixed_pack


def marked(folder, capsys):
    with pytest.raises(typer.Exit) as done:
        check(folder)
    return done.value.exit_code, capsys.readouterr().out.splitlines()


def test_each_level_and_chamber_gets_one_line_and_any_failure_is_a_no(tmp_path, capsys):
    folder = write_mixed_pack(tmp_path / "work")
    status, lines = marked(folder, capsys)
    assert status == 0
    assert [line.partition(",")[0] for line in lines] == [
        "ok    1.toml: a level of par 1",
        "ok    2.toml: a chamber",
        "ok    3-maze.npz: a maze with a goal. The way to it was not checked.",
    ]

    (folder / "Ben").mkdir()
    work = {
        "Ben/wrong par.toml": (write_level(replace(case(1), par=4)), "look", "says par = 4"),
        "pit.toml": (write_level(case(13)), "FAIL", "no moves lead"),
        "short.toml": (CHAMBER.replace("walk z=4.5", "walk z=2"), "FAIL", "does not win"),
        "toy.toml": (CHAMBER.replace("prize", "# prize"), "FAIL", "needs a [[prize]]"),
        "two\nlines.toml": ("size = ", "FAIL", "not valid TOML"),
    }
    for name, (text, *_) in work.items():
        (folder / name).write_text(text)
    status, lines = marked(folder, capsys)
    assert (status, len(lines)) == (1, 8)
    for name, (_, mark, words) in work.items():
        (line,) = (line for line in lines if line.startswith(f"{mark}  {' '.join(name.split())}: "))
        assert words in line


def test_an_empty_folder_and_moves_for_a_folder_are_refused(tmp_path):
    with pytest.raises(BadInputError, match="no levels or chambers"):
        check(tmp_path)
    with pytest.raises(BadInputError, match="is a folder"):
        check(tmp_path, "x+")
