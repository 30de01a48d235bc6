"""`anakata results`."""

import codecs
import csv
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from game.errors import BadInputError
from game.puzzle.history import History
from game.puzzle.level import write_level
from game.puzzle.moves import Score
from game.puzzle.stars import Record
from game.storage.chambers import ChamberFile, game_chambers, save_result
from game.storage.packs import campaign, lesson
from game.storage.progress import Progress
from game.storage.puzzles import Results
from game.storage.wins import Win
from modes.cli.results import results
from tests.driving import ROOT
from tests.puzzle.stages import case
from tests.storage.test_class import CHAMBER


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture
def pack(tmp_path):
    (folder := tmp_path / "pack").mkdir()
    levels = {"1": replace(case(1), name='界, "é"', par=7), "2": replace(case(2), name=""), "10": case(13)}
    for name, level in levels.items():
        (folder / f"{name}.toml").write_text(write_level(level), encoding="utf-8")
    return folder


def test_a_row_for_each_level_with_the_true_par(pack, home, tmp_path, capsys):
    kept = Results(Progress(home / "progress.sqlite", pytest.fail))
    kept.add_win(case(1), Record(2, Score(1, 5), "", 3, date(2026, 3, 4)))
    kept.save_attempt(case(2), History.begin(case(2).stage), 1)
    (pack / "3.toml").write_text("size = ")
    results(sheet := tmp_path / "r.csv", pack)
    assert sheet.read_bytes().startswith(
        codecs.BOM_UTF8 + b"pack,level,solved,turns,par,steps,hints,stars,date,kind,seconds,help\r\n"
    )
    assert rows(sheet)[1:] == [
        ["pack", '界, "é"', "yes", "1", "1", "5", "3", "2", "2026-03-04", "puzzle", "", ""],
        ["pack", "2", "no", "", "2", "", "1", "0", "", "puzzle", "", ""],
        ["pack", case(13).name, "no", "", "", "", "0", "0", "", "puzzle", "", ""],
    ]
    assert "3.toml" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+1",
        "-1+1",
        "@SUM(A1)",
        "\t=1+1",
        "\uff1d1+1",
        "1-2",
        "007",
        "3/4",
        "1e5",
        "1.10",
        "March 3",
        "9 am",
        *("TRUE", "false", "Wahr", "#N/A", "#DIV/0!", "#NAME?", "#ref!", "#¡VALOR!", "Err:502"),
    ],
)
def test_a_formula_number_or_date_stays_text(pack, tmp_path, name):
    (pack / "title.txt").write_text(name, encoding="utf-8")
    (pack / "1.toml").write_text(write_level(replace(case(1), name=name)), encoding="utf-8")
    results(sheet := tmp_path / "r.csv", pack)
    assert rows(sheet)[1][:2] == [f"'{name.strip()}"] * 2


@pytest.mark.parametrize(
    "name", ["7", "Level 1-2", "1-round-the-corner", "May", "Marble run 2", "e1", "True north", "#1 fan"]
)
def test_other_names_are_written_as_they_are(pack, tmp_path, name):
    (pack / "title.txt").write_text(name)
    results(sheet := tmp_path / "r.csv", pack)
    assert rows(sheet)[1][0] == name


def test_with_no_folder_all_packs_are_written_with_released_results(pack, home, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "released" / "home", home)
    shutil.move(pack, home / "levels")
    results(sheet := tmp_path / "r.csv")
    table = [row[:9] for row in rows(sheet)[1:] if row[9] == "puzzle" and row[0] != lesson().title]
    others = Counter((row[0], row[9]) for row in rows(sheet)[1:] if row[9] != "puzzle")
    assert others[("Chambers", "chamber")] == len(game_chambers().files) and others[("Mazes", "maze")] >= 10
    assert [row[0] for row in table[-4:]] == ["Your levels", "pack", "pack", "pack"]
    assert len(table) == sum(len(pack.levels) for pack in campaign()) + 4
    assert [row[3:] for row in table if row[2] == "yes"] == [
        ["1", "1", "6", "0", "3", ""],
        ["2", "2", "8", "1", "2", ""],
    ]


def test_nothing_is_written_in_another_format_or_without_the_progress_file(pack, home, tmp_path):
    with pytest.raises(BadInputError, match=r"\.csv"):
        results(tmp_path / "r.xlsx", pack)
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "progress.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(BadInputError, match="could not be read"):
        results(tmp_path / "r.csv", pack)
    assert not list(tmp_path.glob("r.*"))


def test_a_folder_of_chambers_has_a_row_for_each_with_no_stars(tmp_path, home, capsys):
    (folder := tmp_path / "rooms").mkdir()
    for name in ("a", "b"):
        (folder / f"{name}.toml").write_text(CHAMBER.replace("size = [5", f"size = [{ord(name) - 90}"))
    save_result(
        Progress(home / "progress.sqlite", pytest.fail),
        ChamberFile(folder / "b.toml"),
        True,
        False,
        Win(12.3456, date(2026, 3, 4), 2, ("solution",)),
    )
    results(sheet := tmp_path / "r.csv", folder)
    assert rows(sheet)[1:] == [
        ["rooms", "Lawn", "no", "", "", "", "", "", "", "chamber", "", ""],
        ["rooms", "Lawn", "yes", "", "", "", "2", "", "2026-03-04", "chamber", "12.35", "solution"],
    ]
    assert capsys.readouterr().err == ""


def test_a_pack_with_nothing_to_win_is_refused(tmp_path):
    (tmp_path / "1.toml").write_text("size = ")
    with pytest.raises(BadInputError, match="nothing in the pack"):
        results(tmp_path / "r.csv", tmp_path)
    assert not (tmp_path / "r.csv").exists()


def test_hand_ins_are_collected_into_one_sheet_in_which_names_stay_text(pack, tmp_path, capsys):
    for number, name in enumerate(["=1+1", "  Zoë   李 "]):
        results(tmp_path / "in" / f"{number}.json", pack, name=name)
    (tmp_path / "in" / "broken.json").write_text("{")
    results(sheet := tmp_path / "in" / "class.csv", collect=tmp_path / "in")
    head, *table = rows(sheet)
    assert head[9:] == ["kind", "seconds", "help", "player", "check", "note", "file"]
    assert [row[12] for row in table] == ["'=1+1"] * 3 + ["Zoë 李"] * 3
    assert "broken.json" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("output", "options", "cause"),
    [
        ("a.json", {}, "--name"),
        ("a.csv", {"name": "Ada"}, r"Use \.json"),
        ("a.json", {"name": " "}, "needs your name"),
        ("a.json", {"collect": Path()}, r"Use \.csv"),
        ("a.csv", {"name": "Ada", "collect": Path()}, "one of them"),
        ("a.csv", {"collect": Path("missing")}, "not a folder"),
    ],
)
def test_options_that_do_not_go_together_are_refused(pack, tmp_path, output, options, cause):
    with pytest.raises(BadInputError, match=cause):
        results(tmp_path / output, pack, **options)
    assert not (tmp_path / output).exists()


def test_the_command_loads_no_engine(pack, tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "modes.cli",
        "results",
        pack,
        "-o",
        tmp_path / "r.csv",
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "3 levels, 0 solved" in done.stdout
    assert "panda3d" not in done.stderr
