"""Remakes the pictures of the menus, the toy box and the shelf: python -m docs.shoot_menus [NAME ...]

With names, such as `lab`, `dice` or `shelf`, only those are made.
"""

import os
import sys
import tempfile
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image

from game.engine.display import Display
from game.lab.catalogue import specimen
from game.roam.command import Command
from game.roam.lifting import underside
from game.roam.shelf import SHELF
from game.space.frames import Pose, parse_turns
from game.space.regular import UNIT_BOX
from game.storage.chambers import game_chambers
from game.storage.packs import campaign
from game.storage.scenes import toy_box
from game.ui.pictures import shipped_picture
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.scene import Scene
from modes.lab import lab
from modes.puzzle import level_from_file
from modes.puzzle.entry import files_of
from modes.roam.activity import Activity
from modes.roam.expedition.activity import ExpeditionActivity
from modes.roam.land.activity import LandActivity
from modes.roam.scene_activity import SceneActivity
from modes.roam.screen import Roam, load_activity
from modes.roam.toys.shelf_page import toy_picture
from modes.screen import Go
from tests.driving import Player

SCREEN = (1280, 720)
MENU_SIZE, SCENE_SIZE, TOY_SIZE = (680, 680), (560, 420), (280, 280)
WHOLE_HEIGHT = (280, 0, 1000, 720)
STAGE = (395, 210, 885, 700)
EDITOR_STAGE = (422, 310, 722, 610)
TOY_SPACING_CELLS = 8


def save(player, path, box, size):
    """The screen without its words and panels."""
    player.ui.canvas.begin(1)
    player.ui.canvas.end()
    picture = player.screenshot().crop(box).resize(size, Image.Resampling.LANCZOS)
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, quality=84, optimize=True)


def enter(player, activity, seconds=0.0):
    activity.hidden_aids = ("side_views",)
    player.go(load_activity(player.shell, activity))
    player.until(lambda: any(isinstance(screen, Roam) for screen in player.app.screens))
    run = player.app.screens[0].run
    for _ in range(round(60 * seconds)):
        run.step(Command())
    player.tick()
    while not isinstance(player.screen, Roam):
        player.press("escape")
    return run


def toy_scene(player, path):
    enter(player, SceneActivity(player.shell, path), 0.8)
    return 160, 0, 1120, 720


def world(make_scene, player):
    enter(player, Activity("", make_scene))
    return WHOLE_HEIGHT


def land(seed, turn, player):
    run = enter(player, LandActivity(player.shell, seed))
    run.player.set_mode(False, True)
    run.player.stand(Pose(run.pose.eye + np.array([0, 9, 0, 0]), run.pose.frame @ parse_turns(turn)))
    run.scene.blocks.streamer.load(run.pose.eye)
    player.tick(2)
    return WHOLE_HEIGHT


def expedition(seed, player):
    run = enter(player, ExpeditionActivity(player.shell, seed))
    run.scene.blocks.streamer.load(run.pose.eye)
    run.player.stand(Pose(run.pose.eye, run.pose.frame @ parse_turns("xz=11,yz=2")))
    for _ in range(195):
        run.step(Command())
    player.tick(2)
    return WHOLE_HEIGHT


def chamber(name, player):
    enter(player, SceneActivity(player.shell, next(f.path for f in game_chambers().files if f.name == name)))
    return WHOLE_HEIGHT


def dice(player):
    run = enter(player, SceneActivity(player.shell, toy_box()[0]), 4)
    run.player.stand(Pose(np.array([15.3, 3.1, 6.6, 6.5]), parse_turns("xz=42,yz=16")))
    player.tick()
    return WHOLE_HEIGHT


def level(name, player):
    player.go(level_from_file(player.shell, next(f.path for f in files_of(campaign()) if f.name == name)))
    player.tick(3)
    return STAGE


def editor(player):
    level("Special delivery", player)
    player.go(Go.EDIT_PLAYED)
    player.tick(3)
    return EDITOR_STAGE


def shape(player):
    player.go(lab(player.shell, specimen("tesseract")))
    player.tick(3)
    return 258, 112, 662, 516


MENU = {
    "roam": partial(land, 2, "yz=8"),
    "chambers": partial(chamber, "The bridge"),
    "puzzles": partial(level, "Gatehouse"),
    "lab": shape,
    "expedition": partial(expedition, 11),
    "mazes": partial(world, partial(make_maze, MazeRecipe((2, 1, 2, 2), 1, MazeStyle.HALLS))),
    "sandbox": partial(land, 1, "xz=70,yz=12"),
    "toys": dice,
    "course": partial(level, "Hidden stairs"),
    "daily": partial(level, "Sluice"),
    "endless": partial(level, "Lock keeper"),
    "editor": editor,
}


def shelf(player):
    """The toys stand in one long row on a table, and the camera goes from each to the next."""
    blocks = np.zeros((TOY_SPACING_CELLS * len(SHELF), 8, 10, 5), np.uint8)
    blocks[:, 0] = Block.PLANKS
    blocks[:, :, -1] = Block.PLASTER
    frame = parse_turns("xz=30,xw=14,zw=10")
    toys = []
    for number, make in enumerate(SHELF.values()):
        toy = make()
        turned = frame if toy.parts[0].polytope is not UNIT_BOX else parse_turns("xz=25")
        at = np.array([TOY_SPACING_CELLS * (number + 0.5), 1 + underside(toy, turned), 6, 2.5])
        toys.append(replace(toy, at=at, frame=turned, fixed=True))
    scene = Scene(DenseGrid(blocks), np.array([4, 3, 1, 2.5]), bodies=tuple(toys))
    run = enter(player, Activity("", lambda: scene))
    run.player.set_mode(False, True)
    facing = parse_turns("yz=22")
    for name, toy in zip(SHELF, toys, strict=True):
        run.player.stand(Pose(toy.at - (0.9 + 2.7 * toy.radius) * facing[:, 2], facing))
        player.tick()
        save(player, toy_picture(name), (440, 160, 840, 560), TOY_SIZE)


def main(names):
    def wanted(name):
        return not names or any(each in name for each in names)

    player = Player(Display(SCREEN, window=False), SCREEN)
    for path in filter(lambda path: wanted(path.stem), toy_box()):
        save(player, path.with_suffix(".jpg"), toy_scene(player, path), SCENE_SIZE)
    for name in filter(wanted, MENU):
        save(player, shipped_picture("menu", name), MENU[name](player), MENU_SIZE)
    if wanted("shelf"):
        shelf(player)
    player.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        main(sys.argv[1:])
