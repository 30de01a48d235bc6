"""The expedition through the game's screens, in a real land of short reach."""

import random

import numpy as np
import pytest

from game.controls.actions import Action
from game.errors import BadInputError
from game.expedition.regions import REGIONS, SIX
from game.expedition.summit import CEREMONY_TICKS
from game.formats import land_file
from game.land import streaming
from game.space.frames import Pose, parse_turns
from game.space.regular import regular
from game.storage.lands import saved_lands
from game.world.collider import overlaps
from modes import launch
from modes.cli import commands
from modes.roam.expedition.emblems import coxeter_plane
from modes.roam.expedition.hearing import pitch_factor
from modes.roam.screen import Roam
from modes.screen import Go
from tests.modes.roaming import arrive
from tests.monkey import SIZES, play_a_frame


@pytest.fixture(autouse=True)
def short_sight(monkeypatch, player):
    monkeypatch.setattr(streaming, "REACH", (14.0, 20.0, 30.0))
    monkeypatch.setattr(launch, "play", lambda first: player.go(first(player.shell)))
    player.dt = 0.2


def roam(player, seed):
    player.go(Go.HOME)
    commands.app(["roam", "--land", str(seed)], standalone_mode=False)
    return arrive(player).run


def choose(player, *names):
    for name in names:
        player.wait(0.6)  # the time of a double click
        player.click(name)


def test_an_expedition_earns_its_first_panel_fills_its_journal_and_is_continued(player, monkeypatch, home):
    (home / "creatures").mkdir(parents=True)
    (home / "creatures" / "bad.toml").write_text("")
    sung = []
    monkeypatch.setattr(player.shell.audio, "sing", lambda *call: sung.append(call))
    run = roam(player, 1)
    player.wait(1)
    assert "bad.toml" in player.words and "I'm Pip" in player.words
    player.wait(3)
    player.press("g", "f4")
    assert "Follow Pip" in player.words and "kata" not in player.words and "sheet" not in player.words
    assert not player.screen.building and sung and "creature/pip" in run.journey.journal

    run.player.stand(Pose(run.tasks["meadow"].at, run.pose.frame))
    player.wait(2)
    assert "The 5-cell" in player.words
    choose(player, "Stay a while")
    player.press("n")
    run.player.stand(Pose(run.scene.start, run.scene.facing @ parse_turns("yz=60")))
    player.press("mouse1")
    assert "kata" in player.words
    player.press("j")
    choose(player, "tab Markers", "Rename 0")
    player.tick(text="Camp")
    choose(player, "Name", "tab Journey", "region/caves", "Lead me there")
    assert "Follow Pip to the caves" in player.words

    player.press("escape")
    before = run.remembered()
    choose(player, "Main menu")
    (saved,) = saved_lands()
    assert land_file.read_land(saved.path).pictures.keys() == before.journal.keys()
    player.go(Go.SANDBOX)
    assert saved.name not in player.words
    player.go(Go.EXPEDITIONS)
    assert "Expedition 1" in player.words and "1 of 6" in player.words
    again = roam(player, 1).journey
    assert again is not before and (again.won, again.destination) == (before.won, "caves")
    assert again.satchel == before.satchel != {} and again.held is before.held
    assert [marker.name for marker in again.markers] == ["Camp"]
    assert not roam(player, 2).journey.won and len(saved_lands()) == 2
    with pytest.raises(BadInputError, match="--land goes alone"):
        commands.app(["roam", "--land", "0", "--seed", "1"], standalone_mode=False)


def test_pips_greeting_does_not_follow_the_player_out(player):
    roam(player, 1)
    player.until(lambda: "I'm Pip" in player.words)
    player.go(Go.HOME)
    player.tick()
    assert "I'm Pip" not in player.words


def test_the_six_together_open_the_eye(player):
    run = roam(player, 1)
    player.press(Action.FOUR_D_EYE.defaults[0])
    assert not player.screen._overlay.eye_open
    run.journey.won = dict.fromkeys((region.key for region in SIX), 0)
    run.player.stand(Pose(run.tasks["summit"].at, run.pose.frame))
    player.wait(CEREMONY_TICKS / 60 + 1)
    assert player.screen._overlay.eye_open
    assert run.journey.won.keys() == REGIONS.keys()


def test_a_random_player_with_every_instrument_breaks_nothing(player):
    run = roam(player, 1)
    run.journey.won = dict.fromkeys((region.key for region in SIX), -1000)
    player.app.display.resize(SIZES[0])
    rng, held, seen = random.Random(3), {}, set()
    for frame in range(500):
        if frame % 20 == 0 and player.app.screens[:1] and isinstance(player.app.screens[0], Roam):
            player.go(Go.RESUME)
            player.press(*["j"] * (frame % 40 == 0))
        held = play_a_frame(player, rng, held)
        seen.add(type(player.screen).__name__)
        assert not overlaps(run.scene, run.player.mover.collider, run.player.mover.eye)
    assert {"Roam", "Journal"} <= seen and run.seconds > 2


def test_a_save_with_a_damaged_journey_is_named_and_left_alone(player):
    roam(player, 1)
    player.go(Go.HOME)
    (saved,) = saved_lands()
    with land_file.connect(saved.path) as database:
        land_file._put(database, "journey", b'{"won": {"moon": 3}}')
    stored = saved.path.read_bytes()
    player.go(Go.EXPEDITIONS)
    assert "Cannot be read" in player.words
    choose(player, str(saved.path))
    player.until(lambda: "there is no region 'moon'" in player.words)
    assert saved.path.read_bytes() == stored


def test_a_sound_is_higher_toward_ana_and_lower_toward_kata():
    assert [pitch_factor(offset) for offset in (-99, 0, 99)] == pytest.approx([2 / 3, 1, 1.5])
    assert pitch_factor(-2) < 1 < pitch_factor(2) < pitch_factor(4)


@pytest.mark.parametrize(("region", "sides"), [*zip(SIX, (5, 8, 8, 12, 30, 30), strict=True)])
def test_an_emblem_has_its_polytopes_whole_symmetry(region, sides):
    polytope = regular(region.polytope)
    radii = np.linalg.norm(polytope.vertices @ coxeter_plane(polytope), axis=1)
    assert np.isclose(radii, radii.max()).sum() == sides
