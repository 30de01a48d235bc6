"""What releases 1.0 and 1.1 offered. Each wrote its own interface.json, which is never rewritten."""

import hashlib
import json
import re
from datetime import date
from pathlib import Path

import numpy as np
import pytest
import typer

from game.controls.actions import ACTIONS, Context
from game.puzzle.generator import LevelRecipe, LevelStyle, generate
from game.roam.mazes.ladder import FIRST_SEEDS, ladder
from game.storage.puzzles import read_level
from game.storage.settings import SettingsFile
from game.world.maze import MazeStyle, carve
from modes.bench import LABELS
from modes.cli.commands import app
from tests.landscape import make_landscape

HERE = Path(__file__).parent
RELEASES = [json.loads((folder / "interface.json").read_text("utf-8")) for folder in (HERE, HERE / "1.1")]
V1_0, V1_1 = RELEASES
each_release = pytest.mark.parametrize("release", RELEASES, ids=["1.0", "1.1"])


def digest(array):
    return hashlib.sha256(array.tobytes()).hexdigest()[:16]


def pinned(section):
    """The section's items from every release that has it."""
    return [item for release in RELEASES for item in release.get(section, {}).items()]


@pytest.mark.parametrize(("name", "flags"), pinned("commands"))
def test_every_command_keeps_its_flags_and_their_defaults(name, flags):
    offered = {flag: each for each in typer.main.get_command(app).commands[name].params for flag in each.opts}
    assert flags.keys() <= offered.keys()
    assert all(default in (None, offered[flag].default) for flag, default in flags.items())


def test_json_fields_stay(run):
    answer = json.loads(run(f"solve {HERE / 'home/levels/my-level.toml'} --json"))
    assert answer.items() >= {"solvable": True, "turns": 1, "steps": 5}.items() and answer["moves"]
    assert answer.keys() >= set(V1_1["solve"])
    assert {*V1_0["bench"], *V1_1["bench"]} <= LABELS.keys()


def test_simulate_keeps_its_json_fields(run):
    Path("ball.toml").write_text(
        'format = 1\nsize = [8, 8, 8, 8]\n[[body]]\nshape = "ball"\nat = [4, 2, 4, 4]'
    )
    answer = json.loads(run("simulate ball.toml --seconds 0.1 --json"))
    assert answer.keys() >= set(V1_1["simulate"]["top"])
    assert answer["bodies"][0].keys() >= set(V1_1["simulate"]["body"])


@pytest.mark.parametrize(("options", "measures"), pinned("slices"))
def test_slice_keeps_its_json_fields_and_figures(run, options, measures):
    answer = json.loads(run(f"slice {options} --json"))
    for released, now in ((measures, answer), (measures["section"], answer["section"])):
        figures = {key: value for key, value in released.items() if key not in ("section", "name")}
        assert released.keys() <= now.keys()
        assert {key: now[key] for key in figures} == pytest.approx(figures)


def test_the_results_sheet_keeps_its_columns(run):
    run("results -o results.csv")
    assert Path("results.csv").read_text("utf-8-sig").startswith(",".join(V1_1["results"]))


@each_release
def test_every_setting_action_and_button_is_still_understood(tmp_path, release):
    lines = [f"{name} = {json.dumps(value)}" for name, value in release["settings"].items()]
    first, *others = release["actions"]
    lines += ["[keys]", f"{first} = {json.dumps(release['buttons'])}", *(f'{name} = "f9"' for name in others)]
    (tmp_path / "settings.toml").write_text("\n".join(lines))
    loaded = SettingsFile(tmp_path / "settings.toml", pytest.fail)
    buttons = {action.setting: list(keys) for action, keys in loaded.bindings.buttons.items()}
    assert buttons[first] == release["buttons"]
    assert all(buttons[name] == ["f9"] for name in others)


def test_the_changelogs_block_brings_back_every_default_key(tmp_path):
    changelog = (HERE.parent.parent / "CHANGELOG.md").read_text("utf-8")
    (tmp_path / "settings.toml").write_text(re.search(r"```toml\s*(\[keys\].*?)```", changelog, re.DOTALL)[1])
    bindings = SettingsFile(tmp_path / "settings.toml", pytest.fail).bindings
    assert {name: set(bindings.buttons[ACTIONS[name]]) for name in V1_1["actions"]} == {
        name: set(keys) for name, keys in V1_1["actions"].items()
    }
    assert not any(map(bindings.conflicts, bindings.buttons))
    for name, keys in V1_1["actions"].items():
        for other in (Context.BUILD, Context.BODIES):
            if ACTIONS[name].context in (Context.ROAM, other):
                meant = [action for key in keys for action in bindings.meaning(key, (Context.ROAM, other))]
                assert all(action.setting in V1_1["actions"] for action in meant), name


@pytest.mark.parametrize(("options", "blocks"), pinned("mazes"))
def test_a_seed_gives_the_same_maze(run, options, blocks):
    run(f"maze {options} -o m.npz")
    with np.load("m.npz") as world:
        assert digest(world["blocks"]) == blocks


@pytest.mark.parametrize(("options", "arrays"), pinned("halls"))
def test_a_seed_gives_the_same_keys_gates_and_gems(run, options, arrays):
    run(f"maze {options} -o m.npz")
    with np.load("m.npz") as world:
        # Adding zero turns -0.0 into 0.0.
        assert {name: digest(world[name].astype("<f8").round(6) + 0.0) for name in arrays} == arrays


def test_the_ladder_and_the_landscape_stay():
    rungs = ladder(MazeStyle.HALLS, FIRST_SEEDS)
    assert [digest(carve(rung).doors) for rung in rungs] == V1_0["ladder"] == V1_1["ladder"]
    assert digest(make_landscape(1).blocks.array) == V1_0["landscapes"]["1"]


@pytest.mark.parametrize(("options", "key"), pinned("generated"))
def test_a_seed_gives_the_same_level(run, options, key):
    run(f"generate {options} -o l.toml")
    assert read_level(Path("l.toml")).key == key


@pytest.mark.parametrize(("day", "key"), pinned("daily"))
def test_a_days_seed_gives_the_same_level(day, key):
    weekday = date.fromisoformat(day).weekday()
    style = LevelStyle.GYROS if weekday in (2, 5) else LevelStyle.DIALS
    assert generate(LevelRecipe(2 + weekday, int(day.replace("-", "")), style)).key == key


def test_every_level_stays_under_the_key_that_holds_its_stars():
    found = (HERE.parents[1] / "assets" / "levels").rglob("*.toml")
    files = (path for path in found if path.parent.name != "chambers")
    levels = [read_level(file) for file in files if "[layers]" in file.read_text("utf-8")]
    assert set(pinned("levels")) <= {(level.key, level.name) for level in levels}
