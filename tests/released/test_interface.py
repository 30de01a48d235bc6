"""What release 1.0 offered. interface.json was written by that release, and is never rewritten."""

import hashlib
import json
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pytest
import typer

from game.puzzle.generator import LevelRecipe, generate
from game.roam.mazes.ladder import LADDER
from game.storage.puzzles import read_level
from game.storage.settings import SettingsFile
from game.world.landscape import make_landscape
from game.world.maze import carve
from modes.bench import LABELS
from modes.cli import main
from modes.cli.commands import app

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_text("utf-8"))


def digest(array):
    return hashlib.sha256(array.tobytes()).hexdigest()[:16]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["anakata", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        assert not stop.value.code
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(("name", "flags"), RELEASED["commands"].items())
def test_every_command_keeps_its_flags_and_their_defaults(name, flags):
    offered = {flag: each for each in typer.main.get_command(app).commands[name].params for flag in each.opts}
    assert flags.keys() <= offered.keys()
    assert all(default in (None, offered[flag].default) for flag, default in flags.items())


def test_json_fields_stay(run):
    answer = json.loads(run(f"solve {HERE / 'home/levels/my-level.toml'} --json"))
    assert answer.items() >= {"solvable": True, "turns": 1, "steps": 5}.items() and answer["moves"]
    assert set(RELEASED["bench"]) <= LABELS.keys()


def test_every_setting_action_and_button_is_still_understood(tmp_path):
    lines = [f"{name} = {json.dumps(value)}" for name, value in RELEASED["settings"].items()]
    lines += ["[keys]", *(f"{name} = {json.dumps(RELEASED['buttons'])}" for name in RELEASED["actions"])]
    (tmp_path / "settings.toml").write_text("\n".join(lines))
    loaded = SettingsFile(tmp_path / "settings.toml", pytest.fail)
    assert list(loaded.bindings.buttons.values()).count(tuple(RELEASED["buttons"])) == len(
        RELEASED["actions"]
    )


@pytest.mark.parametrize(("options", "blocks"), RELEASED["mazes"].items())
def test_a_seed_gives_the_same_maze(run, options, blocks):
    run(f"maze {options} -o m.npz")
    with np.load("m.npz") as world:
        assert digest(world["blocks"]) == blocks


def test_the_ladder_and_the_landscape_stay():
    assert [digest(carve(rung).doors) for rung in LADDER] == RELEASED["ladder"]
    assert digest(make_landscape(1).blocks) == RELEASED["landscapes"]["1"]


@pytest.mark.parametrize(("options", "key"), RELEASED["generated"].items())
def test_a_seed_gives_the_same_level(run, options, key):
    run(f"generate {options} -o l.toml")
    assert read_level(Path("l.toml")).key == key


@pytest.mark.parametrize(("day", "key"), RELEASED["daily"].items())
def test_a_day_gives_the_same_level(day, key):
    assert generate(LevelRecipe.daily(date.fromisoformat(day))).key == key


def test_every_level_stays_under_the_key_that_holds_its_stars():
    found = (HERE.parents[1] / "assets" / "levels").rglob("*.toml")
    files = (path for path in found if path.parent.name != "chambers")
    levels = [read_level(file) for file in files if "[layers]" in file.read_text("utf-8")]
    assert RELEASED["levels"].items() <= {(level.key, level.name) for level in levels}
