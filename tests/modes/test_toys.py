import io
import json
import math
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from game import kernel_cache
from game.controls.actions import Action
from game.controls.bindings import Bindings
from game.errors import BadInputError
from game.formats.world_file import decode_world, encode_world, read_world
from game.physics.simulation import load_kernels
from game.roam.entities.plate import Plate
from game.roam.shelf import SHELF
from game.space.axes import Plane
from game.space.polytopes import hull
from game.space.rotations import rotation
from game.storage.scenes import toy_box
from game.storage.worlds import saved_worlds
from game.ui import theme
from game.ui.pictures import shipped_picture
from game.world.grid import DenseGrid
from game.world.rigid import BodyPart, RigidBody
from game.world.scene import Scene
from modes.menu import entries
from modes.roam.activity import Activity
from modes.roam.scene_activity import SceneActivity
from modes.roam.toys.hud import draw_last_throw
from modes.roam.toys.shelf_page import toy_picture
from modes.screen import Go
from tests.driving import ROOT
from tests.modes.roaming import arrive, enter
from tests.roam.test_second_halves import begun, play

RELEASED_CHAMBERS = ROOT / "tests/released/1.1/home/chambers"

SCENE = """format = 1
size = [8, 6, 10, 8]
start = [4, 2.56, 2, 4]
walk = true
[[fill]]
from = [0, 0, 0, 0]
to = [7, 0, 9, 7]
block = "stone"
[[body]]
shape = "box"
size = [0.8, 2, 0.8, 0.8]
at = [4, 2.2, 5, 4]
colour = "red"
"""


@pytest.fixture(autouse=True)
def kernels():
    """A first compile takes longer than the driver waits."""
    load_kernels()


@pytest.fixture
def path(tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE)
    return tmp_path / "scene.toml"


def anakata(*words, before="pass"):
    code = f"import sys; {before}; from modes.cli.commands import run; sys.exit(run())"
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)


def reds(picture):
    red, green, _ = np.array(picture.convert("RGB"), int).T
    return int((red > 2 * green + 20).sum())


def test_the_menu_leads_to_every_scene_of_the_toy_box(player):
    player.go(Go.HOME)
    player.click("Free roam")
    player.click("Toy box")
    offered = set()
    for _ in range(2):
        offered |= set(player.ui.widgets)
        assert "{" not in player.words
        player.click("Next page")
    assert offered >= {path.stem for path in toy_box()} and len(toy_box()) >= 13
    player.click("01-dice")
    assert len(arrive(player).run.bodies.live) == 6 and "Fling the dice" in player.words


@pytest.mark.parametrize(
    "buttons",
    ["mouse1 1 b r mouse3", "pad_face_x pad_face_y pad_dpad_right pad_lstick pad_rtrigger"],
    ids=["keys", "pad"],
)
def test_a_body_is_taken_turned_and_thrown(player, path, buttons):
    take, turn, quarter, square, throw = buttons.split()
    run = enter(player, SceneActivity(player.shell, path)).run
    assert "take" in player.words
    player.press(take)
    assert "to turn it" in player.words
    player.press(turn, quarter)
    player.tick(motion=(60, 0))
    assert "Turning it" in player.words and run.pose.frame == pytest.approx(np.eye(4))
    assert run.hand.grip.attitude != pytest.approx(rotation(Plane.XW, math.pi / 2), abs=0.05)
    player.press(square)
    assert run.hand.grip.attitude == pytest.approx(rotation(Plane.XW, math.pi / 2))
    player.press(turn, "4")
    assert "Throw 15° ana" in player.words
    player.press(throw)
    assert run.bodies.simulation.body(0).velocity[3] > 1 and len([*run.entities]) == 1
    player.press("backspace")
    assert run.bodies.live[0].at == pytest.approx([4, 2.2, 5, 4], abs=0.05)


CHALLENGE = (
    SCENE.replace("walk = true", "walk = true\ncursor = true") + "[[tower]]\nat = [4, 1, 5, 4]\ngoal = 2\n"
)


@pytest.mark.parametrize(
    "buttons",
    ["enter arrow_right x c", "pad_face_x pad_right_x+ pad_dpad_up pad_rtrigger"],
    ids=["keys", "pad"],
)
def test_the_cursor_drags_and_throws_without_a_mouse(player, path, buttons):
    grab, right, ana, push = buttons.split()
    path.write_text(CHALLENGE)
    run = enter(player, SceneActivity(player.shell, path)).run
    player.wait(0.6)
    player.press(grab, ana, ana)
    player.hold(right, 0.5)
    player.wait(0.4)
    box = run.bodies.live[0]
    assert box.at[0] > 4.5 and box.at[3] == pytest.approx(4.5, abs=0.02) and "0.50 ana" in player.words
    assert run.pose.frame == pytest.approx(np.eye(4))
    player.press(push)
    assert run.bodies.simulation.body(0).velocity[2] > 5


def test_the_mouse_flings_a_body_turns_the_view_and_sets_a_record_that_is_kept(player, path):
    def drag(*xs, rest=0):
        player.point(xs[0], 200)
        player.point(xs[1], 200, presses=("mouse1",), held={"mouse1": 1.0})  # as in a slow frame
        for x in (*xs[1:], *[xs[-1]] * rest):
            player.point(x, 200, held={"mouse1": 1.0})
        player.tick()

    path.write_text(CHALLENGE)
    roam = enter(player, SceneActivity(player.shell, path))
    player.wait(0.6)
    assert not roam.grabs_pointer and "No record yet" in player.words
    drag(320, 330, 340, rest=6)
    player.wait(2.5)
    assert "Challenge met: 2.0 cells" in player.words
    drag(340, 400, 430, 460)
    assert roam.run.bodies.simulation.body(0).velocity[0] > 4
    drag(100, 120, 140, 160)
    assert roam.run.pose.frame[0, 2] < -0.1
    player.click("Reset")
    assert roam.run.bodies.live[0].at == pytest.approx([4, 2.2, 5, 4], abs=0.05)
    enter(player, SceneActivity(player.shell, path))
    assert "Record: 2.0 cells" in player.words


def test_every_scene_toy_and_menu_entry_has_its_picture():
    rows = (*entries.MAIN, *entries.FREE_ROAM.entries, *entries.PUZZLES.entries)
    pictures = [path.with_suffix(".jpg") for path in toy_box()] + [*map(toy_picture, SHELF)]
    pictures += [shipped_picture("menu", row.picture) for row in rows]
    assert [path.name for path in pictures if not path.is_file()] == []


def test_a_default_of_the_toys_yields_to_a_key_that_the_player_chose():
    bindings = Bindings({Action.MAP: ("c", "pad_face_y")})
    assert "c" not in bindings.buttons[Action.THROW] and "pad_face_y" in bindings.buttons[Action.TURN_BODY]
    assert Bindings({Action.TAKE: ("w",)}).buttons[Action.FORWARD] == ("pad_left_y+",)


def test_a_saved_scene_is_read_again_and_a_mistake_leaves_play_going(player, path):
    first = enter(player, SceneActivity(player.shell, path))
    player.hold("d", 0.3)
    player.wait(0.5)
    path.write_text(SCENE.replace("colour", "colur"))
    player.tick(2)
    assert player.screen is first and "colur" in player.words
    path.write_text(SCENE + '[[body]]\nshape = "ball"\nat = [2, 3, 5, 4]\n')
    player.until(lambda: player.app.screens[0] is not first)
    assert len(arrive(player).run.bodies.live) == 2 and "colur" not in player.words
    assert player.screen.run.pose.eye == pytest.approx(first.run.pose.eye, abs=0.02)


def test_a_toy_from_the_shelf_is_unsaved_work_that_survives_a_kill(player):
    blocks = np.zeros((8, 6, 10, 8), np.uint8)
    blocks[:, 0] = 1
    run = enter(player, Activity("Sandbox", lambda: Scene(DenseGrid(blocks)), building=True)).run
    player.press("j")
    player.click("Ring")
    arrive(player)
    player.press("enter")
    player.dt = 0.25
    player.until(lambda: run.bodies.live[0].asleep)
    player.wait(6)
    player.until(saved_worlds)
    (kept,) = saved_worlds()  # written with nothing closed
    assert read_world(kept.path).bodies[0].at == pytest.approx(run.bodies.live[0].at, abs=0.02)
    reopened = enter(player, SceneActivity(player.shell, kept.path, kept.name))
    player.wait(2)
    player.press("escape")
    assert len(reopened.run.bodies.live[0].body.parts) == 10 and "Save" not in player.ui.widgets


def world_of_toys():
    points = np.random.default_rng(0).normal(size=(9, 4))
    pebble = hull(points / np.linalg.norm(points, axis=1, keepdims=True)).centred(1)
    own = RigidBody((BodyPart(pebble, np.ones(4), colour=(0, 1, 0)),), np.ones(4), density=1e9, fixed=True)
    toys = [replace(make(), at=np.full(4, 3.0 * n), spin=np.ones(6)) for n, make in enumerate(SHELF.values())]
    return Scene(DenseGrid(np.zeros((2, 2, 2, 2), np.uint8)), bodies=(own, *toys), gravity=2, drag=0)


def test_bodies_come_back_whole_from_a_world_file():
    world = world_of_toys()
    again = decode_world(io.BytesIO(encode_world(world)), "w.npz")
    assert (again.gravity, again.drag, again.warnings, again.bodies[0].parts[0].colour) == (
        2,
        0,
        (),
        (0, 1, 0),
    )
    for one, other in zip(world.bodies, again.bodies, strict=True):
        for key in ("at", "frame", "spin", "mass", "moments", "bounce", "fixed"):
            assert getattr(other, key) == pytest.approx(getattr(one, key))


@pytest.mark.parametrize(
    ("key", "column", "value", "cause"),
    [
        ("parts", 0, 99, "no body 99"),
        ("parts", 0, 0, "0 rows in 'parts'"),
        ("parts", 1, 8, "no shape 8"),
        ("parts", 2, 0, "size"),
        ("bodies", 4, 3, "not a rotation"),
        ("bodies", 20, 1e5, "velocity"),
    ],
)
def test_a_mistake_in_stored_bodies_is_named(key, column, value, cause):
    arrays, data = dict(np.load(io.BytesIO(encode_world(world_of_toys())))), io.BytesIO()
    arrays[key][1, column] = value
    np.savez(data, **arrays)
    with pytest.raises(BadInputError, match=f"w.npz: '.*' row 1: .*{cause}"):
        decode_world(data, "w.npz")


def test_simulate_needs_no_engine_and_refuses_bad_input(path):
    done = anakata("simulate", path, "--seconds", 2, "--json", before="sys.modules['panda3d'] = None")
    (body,) = json.loads(done.stdout)["bodies"]
    assert body["asleep"] and body["at"] == pytest.approx([4, 2, 5, 4], abs=0.01)
    for more in (("--seconds", "nan"), ("--seconds", 1, "-o", path.with_suffix(".jpg"))):
        assert anakata("simulate", path, *more, before="sys.modules['numba'] = None").returncode == 2


def test_a_picture_and_a_film_of_a_scene_show_its_body(path):
    picture, film, small = path.with_suffix(".png"), path.with_suffix(".gif"), ("--resolution", "160x90")
    anakata("render", path, "-o", picture, *small, before="sys.modules['numba'] = None")
    done = anakata("simulate", path, "--seconds", 0.2, "--json", "-o", film, *small)
    assert len(json.loads(done.stdout)["bodies"]) == 1
    with Image.open(picture) as still, Image.open(film) as moving:
        assert reds(still) > 500 and reds(moving) > 500 and moving.n_frames > 3


def test_only_old_and_spare_kernel_caches_are_pruned(tmp_path):
    for number in range(8):
        (tmp_path / "physics" / str(number)).mkdir(parents=True)
        if number < 6:
            os.utime(tmp_path / "physics" / str(number), (number, number))
    kernel_cache.prune(tmp_path / "physics")
    assert sorted(folder.name for folder in (tmp_path / "physics").iterdir()) == list("4567")


def test_a_throw_in_a_chamber_is_charted_until_the_player_walks_off(player):
    run = begun("skittles")
    for lines, charted in (("take ball", False), ("look x=11.5 y=4 z=16; throw", True), ("walk x=20", False)):
        play(run, lines)
        player.ui.canvas.begin(1)
        assert bool(draw_last_throw(player.ui, run)) == ("Your last throw" in player.words) == charted


@pytest.mark.parametrize(
    ("throw", "counts"),
    [
        ("walk x=7.5 z=6.3; look x=7.5 y=3 z=17; slide w=2.3; throw", True),
        ("walk x=15.5 z=6.3; look x=15.5 y=4.5 z=17; throw ana=30", True),
        ("walk x=17 z=6.3; look x=17 y=4.5 z=17; throw ana=60", True),
        ("walk x=15.5 z=6.3; look x=15.5 y=4.5 z=17; throw", False),
    ],
)
def test_the_chart_shows_a_hit_just_when_the_throw_counted(player, monkeypatch, throw, counts):
    run, canvas, boxes, paths = begun("the-green", folder=RELEASED_CHAMBERS), player.ui.canvas, {}, []
    play(run, f"take ball; walk z=5.4; {throw}; wait seconds=6")
    monkeypatch.setattr(canvas, "box", lambda rect, colour, *_: boxes.update({colour: rect}))
    monkeypatch.setattr(canvas, "path", lambda points, *_: paths.append(points))
    canvas.begin(1)
    draw_last_throw(player.ui, run)
    assert any(part.on for part in run.entities if isinstance(part, Plate)) == counts
    assert ("throw hit" in player.words) == (theme.GOOD in boxes) == counts
    if counts:
        assert any(map(boxes[theme.GOOD].inset(-0.5).contains, paths[0]))
