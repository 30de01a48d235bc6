"""Remakes every picture in the README and the manual by playing the game: python -m docs.make_pictures"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import morphological_gradient

from game.engine.display import Display
from game.land.scene import land_scene
from game.puzzle.level import write_level
from game.puzzle.moves import write_moves
from game.puzzle.solver import solve
from game.render.land.volume import LandVolume
from game.render.section.packed import PackedWorld
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.roam.camera import Camera
from game.roam.command import Command
from game.space.frames import Pose, parse_turns
from game.storage.chambers import game_chambers
from game.storage.films import write_film
from game.storage.packs import campaign, lesson
from game.storage.replays import PuzzleReplay
from game.storage.scenes import example_scenes
from game.ui.messages import Slot
from game.world.collider import SKIN, WALKER
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from modes.lab.export_files import ExportOptions, figure_picture
from modes.puzzle import watch_attempt
from modes.roam.activity import Activity
from modes.roam.expedition.activity import ExpeditionActivity
from modes.roam.land.activity import LandActivity
from modes.roam.pages.chambers import open_chamber
from modes.roam.screen import Roam, load_activity
from modes.screen import Go, InPack
from tests.driving import Player
from tests.worlds import sight

FOLDER = Path(__file__).parent / "pictures"
SCREEN, TILE, FILM = (1280, 720), (480, 270), (512, 288)
RATE = 20
SHOT_FRAMES, HELD_FRAMES = 38, 16
LAND_SEED, LAND_TILE = 1, (1440, 810)
LAND_FILM_SEED, LAND_FILM_RATE = 14, 100 / 6
SMOOTH_TOLERANCE, DETAIL_TOLERANCE = 4, 20  # in levels of 255
EYE_SEED = 7
EXPEDITION_SEED, EXPEDITION_TILE = 11, (720, 405)
LAND_VIEWS = (
    ((0, 0, 0, 0), "", 10),
    ((0, 14, 0, 0), "xz=200,yz=8", 11),
    ((0, 10, 0, 0), "xz=-90,yz=4", 17.7),
    ((0, 8, 0, 0), "xw=30,zw=-20,yz=6", 10),
)


def save(name, pictures, columns=1):
    width, height = pictures[0].size
    sheet = Image.new("RGB", (columns * width, len(pictures) // columns * height))
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number % columns * width, number // columns * height))
    sheet.save(FOLDER / f"{name}.jpg", quality=86, optimize=True)


def view(display, world, turn="", ana=0.0):
    display.resize(TILE)
    section = SectionView(display, Volume(display, PackedWorld(world)))
    pose = Pose(world.start + np.array([0, 0, 0, ana]), world.facing @ parse_turns(turn))
    section.draw(ViewState(pose, quality=Quality.HIGH))
    display.draw()
    section.close()
    return display.screenshot()


def hidden_corridor():
    world = make_maze(MazeRecipe((1, 1, 1, 3), seed=2))
    world.start, world.facing = np.array([4.5, 4.5, 4.5, 3.5]), parse_turns("xz=-32")
    return world


def stills(display):
    spheres, corridor = sight("hyperspheres"), hidden_corridor()
    save("moving", [view(display, spheres, ana=ana) for ana in (0, -1.1, 2.4)], 3)
    corridor.facing = np.eye(4)
    save("turning", [view(display, corridor, f"zw={angle}") for angle in (0, 74, 90)], 3)


def land(display):
    """Each view is a step from the start, a turn and an hour."""
    land = land_scene(LAND_SEED)
    display.resize(LAND_TILE)
    volume = LandVolume(display, land.grid.streamer)
    section, pictures = SectionView(display, volume), []
    for step, turn, hour in LAND_VIEWS:
        pose = Pose(land.scene.start + np.array(step), land.scene.facing @ parse_turns(turn))
        land.grid.streamer.load(pose.eye)
        section.draw(ViewState(pose, hour=hour))
        display.draw()
        pictures.append(display.screenshot().reduce(2))
    save("land", pictures, 2)
    section.close()
    volume.close()
    land.grid.streamer.close()


def command(*words):
    subprocess.run([sys.executable, "-m", "modes.cli", *map(str, words)], check=True)


def tumble():
    """Three frames of the film in films.md."""
    with tempfile.TemporaryDirectory() as folder:
        film = ("--seconds", 6, "--fps", 1.5, "--quality", "high", "--resolution", "480x270")
        command("simulate", example_scenes()["tumbling-tesseract"], *film, "-o", Path(folder, "%d.png"))
        save("tumble", [Image.open(Path(folder, f"{number}.png")) for number in (2, 5, 9)], 3)


def steadied(frames):
    """Leave each pixel as it was until it has changed visibly, which halves the size of a GIF.

    A small change is harder to see among details than in a smooth sky.
    """
    shown = None
    for frame in frames:
        pixels = np.asarray(frame, np.int16)
        contrast = morphological_gradient(np.asarray(frame.convert("L")), 3)
        tolerance = np.minimum(SMOOTH_TOLERANCE + contrast / 2, DETAIL_TOLERANCE)
        if shown is None:
            shown = pixels.copy()
        changed = np.abs(pixels - shown).max(axis=2) > tolerance
        shown[changed] = pixels[changed]
        yield Image.fromarray(shown.astype(np.uint8))


def land_film():
    """The film that opens the README."""
    with tempfile.TemporaryDirectory() as folder:
        camera = ("--camera", FOLDER / "land-camera.toml", "--fps", LAND_FILM_RATE)
        picture = ("--quality", "high", "--resolution", "640x360")
        command("render", "--land", LAND_FILM_SEED, *camera, *picture, "-o", Path(folder, "land.png"))
        frames = map(Image.open, sorted(Path(folder).iterdir()))
        write_film(FOLDER / "land.gif", steadied(frames), LAND_FILM_RATE)


def shot(player, size):
    return player.screenshot().resize(size, Image.Resampling.LANCZOS)


def enter(player, activity):
    player.go(load_activity(player.shell, activity))
    player.until(lambda: isinstance(player.screen, Roam))


def chamber(player, name):
    player.go(open_chamber(player.shell, next(file for file in game_chambers().files if file.name == name)))
    player.until(lambda: any(isinstance(screen, Roam) for screen in player.app.screens), 300)
    player.tick(2)
    while not isinstance(player.screen, Roam):
        player.press("escape")
    return player.screen.run


def without_hud(player, size):
    player.ui.canvas.begin(1)
    player.ui.canvas.end()
    return shot(player, size)


def expedition(player):
    """The first view, and then three regions as the player comes to them."""
    enter(player, ExpeditionActivity(player.shell, EXPEDITION_SEED))
    run, pictures = player.screen.run, []
    for region, along in (("meadow", 0), ("pasture", 0), ("old_forest", 0), ("caves", 0.981)):
        task = run.tasks[region]
        if region != "meadow":
            eye = np.add(task.course.at(along * task.course.length), (0, WALKER.below + SKIN, 0, 0))
            eye[3] = task.at[3] if along else eye[3]
            offset = np.subtract(task.at if along else task.sight, eye) * (1, 0, 1, 0)
            run.player.stand(Pose(eye, Camera(np.eye(4)).facing(offset).frame))
        run.scene.blocks.streamer.load(run.pose.eye)
        for _ in range(195):
            run.step(Command())
        player.tick()
        pictures.append(without_hud(player, EXPEDITION_TILE))
    save("expedition", pictures, 2)


def chamber_film(player):
    """The player stands still in x, y and z, and slides ana or turns toward it."""
    for name, ana, degrees in (("The wall", 3, 0), ("The bridge", 5, 0), ("The diagonal", 0, 35)):
        run = chamber(player, name)
        eye, frame = run.pose
        for number, share in enumerate((1 - np.cos(np.linspace(0, np.pi, SHOT_FRAMES))) / 2):
            turned = frame @ parse_turns(f"zw={share * degrees:.3f}")
            run.player.stand(Pose(eye + np.array([0, 0, 0, share * ana]), turned))
            player.tick()
            held = number in (0, SHOT_FRAMES - 1)
            yield from [without_hud(player, FILM)] * (HELD_FRAMES if held else 1)


def places(player):
    pictures = []
    for name in ("The wall", "The lotus pond", "The moat", "The vault", "The drawbridge", "The gyro"):
        chamber(player, name)
        pictures.append(without_hud(player, TILE))
    save("places", pictures, 3)


def puzzle_film(player, level):
    replay = PuzzleReplay(write_level(level), write_moves(solve(level.stage)))
    player.go(watch_attempt(player.shell, replay, film=True))
    while not player.screen.finished:
        player.tick()
        yield shot(player, FILM)


def lab(player):
    player.go(Go.LAB)
    for name, tab in (("tesseract", "Shapes"), ("cube", "Cube")):
        player.click(tab)
        player.click("Vertex first")
        player.wait(2)
        save(f"lab-{name}", [shot(player, (960, 540))])
    player.click("Shapes")
    strip = next(export for export in player.screen.page.exports() if export.file_stem == "tesseract-strip")
    save("lab-strip", [figure_picture(player.shell, strip.figure(), 1600, ExportOptions().style)])


def lesson_pack(player):
    player.go(InPack(lesson().folder))
    player.wait(0.5)
    save("lesson", [shot(player, (960, 540))])


def halls(player):
    """How four mazes open."""
    pictures = []
    for seed in (1, 2, 3, 6):
        world = make_maze(MazeRecipe((2, 1, 2, 2), seed, MazeStyle.HALLS))
        enter(player, Activity("", lambda world=world: world))
        player.tick()
        pictures.append(without_hud(player, TILE))
    save("halls", pictures, 2)


def ground_view(player):
    enter(player, Activity("", lambda: make_maze(MazeRecipe((2, 1, 2, 2), 1, MazeStyle.HALLS))))
    player.tick()
    player.shell.messages.clear(Slot.HEADLINE)
    player.press("g")
    save("ground-view", [shot(player, (960, 540))])


def four_d_eye(player):
    enter(player, LandActivity(player.shell, EYE_SEED))
    player.screen.run.scene.blocks.streamer.load(player.screen.run.pose.eye)
    player.tick()
    player.shell.messages.clear(Slot.HEADLINE)
    player.shell.settings.change("reduced_motion", True)
    player.press("f3")
    save("four-d-eye", [shot(player, SCREEN)])
    player.shell.settings.change("reduced_motion", False)


def screens(display):
    player = Player(display, SCREEN, dt=1 / RATE)
    enter(player, Activity("A door toward ana", hidden_corridor))
    player.wait(0.5)
    save("aids", [shot(player, (960, 540))])
    ground_view(player)
    four_d_eye(player)
    expedition(player)
    write_film(FOLDER / "chamber.gif", chamber_film(player), RATE)
    places(player)
    display.resize((1024, 576))
    player.shell.settings.change("ui_scale", 1.2)
    write_film(FOLDER / "puzzle.gif", puzzle_film(player, campaign()[3].levels[0]), RATE)
    display.resize(SCREEN)
    player.shell.settings.change("ui_scale", 1)
    lesson_pack(player)
    halls(player)
    lab(player)
    player.app.close()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        tumble()
        land_film()
        offscreen = Display(SCREEN, window=False)
        stills(offscreen)
        land(offscreen)
        screens(offscreen)
