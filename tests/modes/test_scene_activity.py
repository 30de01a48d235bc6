"""A scene plays the same however it was opened."""

import numpy as np
import pytest

from game.render.palette import Colour
from game.render.things.drawables import Solid
from game.roam.entities.lock import Lock
from game.space.frames import Pose
from game.storage.chambers import game_chambers, result_of
from game.storage.scenes import read_scene
from game.storage.worlds import WorldDocument
from game.world.entity import Entity, of_type
from modes.roam.activity import Activity
from modes.roam.ending.look_back import EndCard
from modes.roam.hud import prompts
from modes.roam.looks.look import GaugeMark, Look, shaped
from modes.roam.looks.table import LOOKS
from modes.roam.pages.chambers import open_chamber
from modes.screen import Go
from tests.modes.roaming import arrive, enter
from tests.roam.test_second_halves import play
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("small")
(FILE,) = (file for file in game_chambers().files if file.path.stem.endswith("wrong-hand"))


def from_the_list(player):
    player.go(open_chamber(player.shell, FILE, game_chambers()))


def from_the_sandbox(player):
    player.go(Go.SANDBOX)
    player.go(player.screen._opened(FILE.path))
    player.click("Play")


def as_a_saved_world(player):
    path = WorldDocument().save(read_scene(FILE.path))
    player.go(Go.SANDBOX)
    player.click(f"Play {path}")


def visit(player, open_it, sounds):
    """All that is said, heard and done in a short visit."""
    player.shell.progress.delete(prompts.STORAGE_KEY)
    open_it(player)
    run = arrive(player).run
    seen = {"opening": player.words, "sound": sounds[-1]}
    player.press("f4", "m", "j")
    player.hold("e", 0.3)
    seen["moved"] = player.words, run.pose.eye.round(3).tolist()
    player.press("h")
    seen["hint"] = player.words
    (lock, *_) = of_type(Lock, run.entities)
    lock.tick, lock.refusal = lambda _: None, "It is the wrong hand."
    player.tick()
    seen["lock"] = player.words
    return seen


def test_a_chamber_opened_from_the_sandbox_behaves_as_from_the_list(player, monkeypatch):
    sounds, scene = [], read_scene(FILE.path)
    monkeypatch.setattr(player.shell.audio, "ambience", sounds.append)
    listed = visit(player, from_the_list, sounds)
    assert listed["sound"] == scene.sound.value and "It is the wrong hand." in listed["lock"]
    assert "Hint 1 of" in listed["hint"] and scene.walkthrough.clue[0][:25] in listed["hint"]
    assert visit(player, from_the_sandbox, sounds) == listed
    assert visit(player, as_a_saved_world, sounds) == listed


def test_a_win_from_the_sandbox_counts_in_the_list(player):
    from_the_sandbox(player)
    run = arrive(player).run
    play(run, run.scene.walkthrough.solution)
    card = arrive(player, EndCard)
    assert card.title == f"You won: {FILE.name}" and run.scene.walkthrough.moral in card.text
    result = result_of(player.shell.progress, FILE)
    assert (result.won, result.extra, result.seconds) == (True, False, run.seconds)


def test_a_new_kind_of_entity_needs_only_its_rules_and_one_row(player, monkeypatch):
    class Moth(Entity):
        at = np.array([4.5, 4.5, 7, 3.5])

        def tick(self, context):
            self.at = self.at + np.array([0, 0, 0, 1 / 60])

    look = Look(
        lambda moth: [Solid(shaped("ball", 1.5), moth.at, colour=Colour(1, 0, 0), ghost=False)],
        lambda moth: [GaugeMark(moth.at, Colour(1, 0, 0), "Moth")],
    )
    monkeypatch.setitem(LOOKS, Moth, look)
    run = enter(player, Activity("Room", room)).run
    run.player.stand(Pose(np.array([4.5, 4.5, 3, 4.5]), np.eye(4)))
    run.context.spawn(Moth())
    reds = []
    for seconds in (0.1, 0.9):
        player.wait(seconds)
        picture = player.screenshot().convert("RGB")
        red, green, _ = picture.getpixel((picture.width // 2 + 4, picture.height // 2))
        reds.append(red > 2 * green)
    assert reds == [False, True] and "Moth" in player.words
