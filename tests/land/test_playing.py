"""The land through the game's screens, with a cheap stand-in for the generator."""

import weakref

import numpy as np
import pytest

from game.formats.world_file import read_world
from game.render.palette import Colour
from game.render.section.quality import RenderLevel
from game.render.section.state import Quality, ViewState
from game.render.things.drawables import Beam, GhostBoxes, Solid
from game.roam.building.edits import Fill
from game.space.frames import Pose, parse_turns
from game.storage.lands import saved_lands
from game.storage.worlds import saved_worlds
from game.world.blocks import Block
from game.world.rigid import part_of
from modes.backdrop import Backdrop
from modes.screen import Go, Screen
from tests.land.stand_in import FAR, GROUND, box_at, eye_at, make_land, stamp
from tests.modes.roaming import arrive

pytestmark = pytest.mark.usefixtures("cheap_land")


def new_land(player):
    player.go(Go.SANDBOX)
    player.click("New land")
    return arrive(player)


def choose(player, *names):
    for name in names:
        player.wait(0.6)  # the time of a double click
        player.click(name)


def test_a_land_is_built_in_left_continued_renamed_and_removed(player):
    run = new_land(player).run
    player.hold("w", 0.5)
    run.do(Fill(stamp(FAR, (15, 30, 15, 15), (2, 1, 2, 2), Block.BRICK)))
    player.until(saved_lands)
    player.press("escape")
    choose(player, "Time of day", "Sunset", "Done")
    player.press("escape")
    pose, hour = run.player.body_pose, run.scene.hour
    assert 17.5 <= hour < 17.6 and pose.eye[2] > FAR + 9
    choose(player, "Main menu", "Continue")
    again = arrive(player).run
    assert again is not run and len(again.scene.blocks.find(Block.BRICK)) == 8
    assert np.allclose(again.pose.eye, pose.eye, rtol=0, atol=1e-6) and again.scene.hour == pytest.approx(
        hour, abs=0.01
    )

    player.go(Go.SANDBOX)
    (saved,) = saved_lands()
    choose(player, f"Rename {saved.path}")
    player.tick(text="Home")
    choose(player, "Rename")
    assert [each.name for each in saved_lands()] == ["Home"]
    choose(player, f"Remove {saved.path}", "Remove it")
    assert not saved_lands()


def test_a_land_that_is_left_gives_back_its_memory(player):
    store = weakref.ref(new_land(player).run.scene.blocks.streamer.store)
    player.go(Go.HOME)
    player.tick(2)
    assert store() is None


def test_a_selected_box_is_saved_as_a_world(player):
    run = new_land(player).run
    run.builder.select(box_at(FAR, (0, GROUND - 1, 0, 0), (5, 4, 3, 2)))
    player.press("escape")
    choose(player, "Save the box", "Save")
    (saved,) = saved_worlds()
    assert read_world(saved.path).blocks.array.sum(axis=(0, 2, 3)).tolist() == [30 * Block.STONE, 0, 0, 0]


def test_a_damaged_land_is_named_when_it_is_chosen(player, home):
    (home / "lands").mkdir(parents=True)
    (path := home / "lands" / "mine.land").write_bytes(b"broken")
    player.go(Go.SANDBOX)
    player.click(f"Play {path}")
    player.until(lambda: "not a whole land file" in player.words)
    assert path.read_bytes() == b"broken"


class Blank(Screen):
    def frame(self, ui):
        return None


class Studio:
    """A ball, a box, a ghost and a beam before the start."""

    def __init__(self, player, place):
        self.player, self.eye = player, eye_at(place)
        player.go(Blank())
        self.land = make_land(place)
        self.land.grid.streamer.load(self.eye)
        self.backdrop = Backdrop(player.app.display, self.land, depth=True)
        self.things = self.backdrop.things_view()
        white = Colour(1, 1, 1)
        self.drawables = [
            Solid((part_of("ball", 2.0),), self.eye + np.array([0, -0.3, 4, 0]), colour=white),
            Solid((part_of("box", 0.8),), self.eye + np.array([2.3, -1.1, 4.1, 0.1]), parse_turns("xz=30")),
            Solid((part_of("box", 0.8),), self.eye + np.array([-2.3, 0, 4, 2])),
            GhostBoxes(self.eye + np.array([[-2.0, 1, 5, 1]])),
            Beam(self.eye + np.array([[-3, 1.7, 5, 0], [3, 1.7, 5, 0]]), white),
        ]

    def picture(self, hour=12.0, things=True):
        self.land.grid.streamer.load(self.eye)
        state = self.backdrop.draw(self.player.ui, ViewState(Pose(self.eye, np.eye(4)), hour=hour))
        self.ghosts = self.things.draw(state, self.drawables if things else [])
        return np.asarray(self.player.screenshot().convert("RGB"), float)

    def ball(self, hour=12.0):
        return self.picture(hour)[170:200, 305:335].mean()

    def close(self):
        self.things.close()
        self.backdrop.close()


def test_things_far_out_are_drawn_as_at_the_origin(player):
    drawn = []
    for place in (0, FAR):
        studio = Studio(player, place)
        bare, picture = studio.picture(things=False), studio.picture()
        drawn.append((np.abs(picture - bare).max(axis=2) > 12, picture))
        assert [(ghost.at - studio.eye).round(3).tolist() for ghost in studio.ghosts] == [[-2.3, 0, 4, 0]]
        studio.close()
    (near, one), (far, other) = drawn
    assert near.mean() > 0.05 and (near ^ far).mean() < 0.03
    assert np.abs(one - other)[140:240, 280:360].max() <= 2


def test_things_are_lit_by_the_day_by_lamps_and_not_in_the_suns_shadow(player):
    studio = Studio(player, FAR)
    grid = studio.land.grid
    day, night = studio.ball(), studio.ball(0.0)
    grid.write(stamp(FAR, (11, GROUND + 4, 3, 5), (8, 4, 6, 7), Block.STONE))
    shaded = studio.ball()
    grid.write(stamp(FAR, (9, GROUND, 10, 8), (1, 1, 1, 1), Block.LAMP))
    assert night + 30 < studio.ball(0.0) and night + 30 < shaded < day - 15
    studio.close()


def test_software_draws_a_tilted_or_buried_view_at_a_quarter_scale(player):
    from game.render.section.software.backend import SoftwareBackend

    world, full = make_land().scene, RenderLevel(Quality.MEDIUM, 1.0)
    poses = [Pose(eye_at(0), parse_turns(turn)) for turn in ("xw=40,yz=20", "xy=10")]
    poses.append(Pose(eye_at(0) - (0, 5, 0, 0), np.eye(4)))
    scales = [SoftwareBackend().affordable_in_land(full, ViewState(pose), world).scale for pose in poses]
    assert scales == [1, 0.25, 0.25]
