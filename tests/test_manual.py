"""The manual: its links lead somewhere, its lists are the game's, and its lesson is true."""

import csv
import json
import re
import shlex

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from docs.make_action_table import page_text
from game.controls.buttons import BUTTONS
from game.controls.placeholders import unknown_placeholders
from game.formats.scene_tables import KINDS
from game.formats.world_file import read_world
from game.puzzle.solver import true_par
from game.roam.entities.door import Door
from game.roam.entities.plate import Plate
from game.roam.proof import perform
from game.storage.packs import Kind, lesson
from game.storage.scenes import SceneSource, read_scene
from game.world.collider import WALKER, overlaps
from game.world.entity import Part, of_type
from game.world.rooms import Rooms
from modes.cli.commands import app
from tests.driving import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.S), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def anakata(command):
    done = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_leads_to_every_page_and_some_page_shows_every_picture():
    contents = PAGES[0].read_text("utf-8") + page("architecture")
    assert [path.name for path in PAGES[1:] if f"{path.name})" not in contents] == []
    manual = "".join(path.read_text("utf-8") for path in PAGES)
    assert [path.name for path in (ROOT / "docs" / "pictures").iterdir() if path.name not in manual] == []


def test_the_reference_has_every_command():
    names = [command.name or command.callback.__name__ for command in app.registered_commands]
    assert [name for name in names if f"anakata {name} " not in page("reference")] == []


def test_the_list_of_actions_is_the_games():
    assert page("actions") == page_text(), "Run: python -m docs.make_action_table"
    by_rule = re.compile(r".|f\d+|keypad_\d|(control|shift)\+.*")
    names = {
        re.sub(r"^pad_(?!(left|right)_)|[+-]$", "", button)
        for button in BUTTONS
        if not by_rule.fullmatch(button)
    }
    assert [name for name in names if f"`{name}`" not in page("actions")] == []


def test_the_example_chamber_is_won_by_its_body_its_plate_and_its_door():
    example, flat = blocks(page("chambers"), "toml")
    scene = SceneSource(flat + example).scene("The example")
    run, fault = perform(scene)
    assert not fault
    assert [part.on for kind in (Plate, Door) for part in of_type(kind, run.entities)] == [True, True]
    assert perform(SceneSource(example.replace("take weight\n", "")).scene("The example")).fault


def test_the_chamber_page_has_every_part_and_only_real_actions():
    text = page("chambers")
    assert not unknown_placeholders(" ".join(re.findall(r"`\{\w+\}`", text)))
    for table, kind in KINDS.items():
        if issubclass(kind, Part):
            (section,) = re.findall(rf"^#### `{table}`\n(.*?)^#", text, re.M | re.S)
            section = section.replace(" = true`", "`")
            assert [key for key in kind.KEYS if key not in ("at", "name") and f"`{key}`" not in section] == []


@pytest.mark.graphics
def test_the_lessons_commands_run(tmp_path, monkeypatch, display):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.engine.display.Display", lambda *_, **__: display)
    for line in "".join(blocks(page("lesson"), "sh")).splitlines():
        said = anakata(line.removeprefix("anakata "))
    assert [line.split()[0] for line in said.splitlines()] == ["ok"] * 6
    for name in ("cube.png", "tesseract.png"):
        assert Image.open(name).convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert (tmp_path / "middle.stl").stat().st_size == 84 + 8 * 50  # eight triangles
    volumes = [float(row["volume"]) for row in csv.DictReader((tmp_path / "volumes.csv").open())]
    assert np.trapezoid(volumes, dx=0.05) == pytest.approx(1, abs=1e-3)
    rows = list(csv.DictReader((tmp_path / "class.csv").open(encoding="utf-8-sig")))
    assert [row["level"] for row in rows] == [file.name for file in lesson().files]
    assert all(f"*{row['level']}*" in page("lesson") for row in rows if row["kind"] != "maze")


def test_the_worksheet_has_the_lessons_questions():
    questions = page("lesson").partition("## The questions")[2].partition("##")[0]
    sheet = (lesson().folder / "worksheet.txt").read_text("utf-8").partition("\n")[2]
    assert sheet.replace("_", "").split() == questions.split()


def test_the_lessons_answers_are_true():
    def section(shape, offset):
        return json.loads(anakata(f"slice {shape} --first vertex --offset {offset} --json"))["section"]

    assert [section("cube", offset)["sides"] for offset in (-0.6, 0, 0.6)] == [3, 6, 3]
    assert "tetrahedron" in section("tesseract", -0.7)["name"]
    middle = section("tesseract", 0)
    assert (middle["name"], middle["volume"]) == ("a regular octahedron", pytest.approx(4 / 3))

    files = lesson().files
    assert [file.kind for file in files] == [Kind.PUZZLE] * 2 + [Kind.CHAMBER] * 2 + [Kind.MAZE, Kind.PUZZLE]
    assert [(level.par, true_par(level.stage, None)) for level in lesson().levels] == [(3, 3), (1, 1), (2, 2)]
    assert Rooms.of(read_world(files[4].path)).counts == (2, 1, 2, 2)


@pytest.mark.parametrize(("distance", "passes"), [(3, False), (4, True), (5, False)])
def test_the_boulder_is_passed_only_at_four_from_its_centre(distance, passes):
    scene = read_scene(lesson().files[3].path)
    beside = [[x, 3.57, 15.5, 1.5 + distance] for x in np.arange(7, 16, 0.05)]
    assert any(not overlaps(scene, WALKER, np.array(eye)) for eye in beside) == passes
