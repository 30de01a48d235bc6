"""Screenshots of a chamber, and the picture that the list shows.

python -m docs.shoot_chamber CHAMBER.toml -o SHEET.png [VIEW ...]
python -m docs.shoot_chamber CHAMBER.toml            writes CHAMBER.jpg

A view is `start`, `won`, a number of seconds into the solution, or an eye and turns: `8,3.6,4,2.5:xz=30`.
"""

import argparse
import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from game.engine.display import Display
from game.roam.command import TICK, Command
from game.roam.performer import Performer
from game.space.frames import Pose, parse_turns
from game.storage.chambers import ChamberFile
from modes.roam.pages.chambers import open_chamber
from modes.roam.screen import Roam
from tests.driving import Player

SCREEN, LISTED = (1280, 720), (640, 320)
LISTED_PART = (60, 20, 1220, 600)  # of the screen


def shoot(player, roam, view):
    run = roam.run
    roam._activity.chamber.restart()
    if "," in view:
        eye, _, turns = view.partition(":")
        run.player.stand(Pose(np.array(eye.split(","), float), parse_turns(turns)))
    elif view != "start":
        run.script = Performer(run).play(run.scene.walkthrough.solution)
        for _ in range(round((300 if view == "won" else float(view)) / TICK)):
            if not run.chamber.won:
                run.step(Command())
    player.tick(2)
    if run.chamber.won:
        player.app.tick(player.ui.controls.raw, 3.0)
    picture = player.screenshot()
    while player.screen is not roam:
        player.press("escape")
    return picture


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("chamber", type=Path)
    parser.add_argument("views", nargs="*")
    parser.add_argument("-o", type=Path)
    asked = parser.parse_intermixed_args()
    player = Player(Display(SCREEN, window=False), SCREEN)
    player.go(open_chamber(player.shell, ChamberFile(asked.chamber.absolute())))
    player.until(lambda: any(isinstance(screen, Roam) for screen in player.app.screens), 200)
    player.tick(2)
    while not isinstance(player.screen, Roam):
        player.press("escape")
    roam, views = player.screen, asked.views or ["start"]
    if asked.o:
        columns = min(len(views), 2)
        width, height = SCREEN if columns == 1 else (960, 540)
        sheet = Image.new("RGB", (columns * width, -(-len(views) // columns) * height))
        for number, view in enumerate(views):
            picture = shoot(player, roam, view).resize((width, height), Image.Resampling.LANCZOS)
            sheet.paste(picture, (number % columns * width, number // columns * height))
        sheet.save(asked.o)
    else:
        shoot(player, roam, views[0])
        player.ui.canvas.begin(1)
        player.ui.canvas.end()
        picture = player.screenshot().crop(LISTED_PART).resize(LISTED, Image.Resampling.LANCZOS)
        picture.save(asked.chamber.with_suffix(".jpg"), quality=85, optimize=True)
    player.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        main()
