"""Each choice that differs between a GPU and software OpenGL, as the game makes it, on any driver."""

from dataclasses import replace

import numpy as np
import pytest

from game.controls.actions import Action
from game.engine import gpu
from game.render.section.drivers import backend_for
from game.render.section.packed import PackedWorld
from game.render.section.quality import RenderLevel, shared_adaptive_quality
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.roam.run import Run
from game.space.frames import Pose
from game.world.scene import Spotlight
from modes.dialogs import ShaderWarmup
from modes.roam.activity import Activity
from modes.roam.screen import Roam
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("each_backend")


def record_calls(monkeypatch, owner, name):
    real, calls = getattr(owner, name), []

    def recorded(*arguments, **keywords):
        calls.append((arguments, keywords))
        return real(*arguments, **keywords)

    monkeypatch.setattr(owner, name, recorded)
    return calls


@pytest.fixture
def roam(player):
    player.app.display.resize((320, 180))
    world = room()
    return Roam(player.shell, Activity("Room", room), PackedWorld(world), Run(world))


def test_only_software_leaves_frames_to_finish_and_skips_side_views(display, player, roam, monkeypatch):
    player.shell.settings.change("side_views", True)
    player.go(roam)
    frames = record_calls(monkeypatch, display, "draw")
    views = record_calls(monkeypatch, SectionView, "draw")
    player.tick(8, held={Action.FORWARD.defaults[0]: 1.0})
    assert [keywords["wait"] for _, keywords in frames] == [not display.software] * 8
    side_views = [arguments for arguments, _ in views if arguments[0] is not roam.picture.backdrop.view]
    assert len(side_views) == (4 if display.software else 16)


def test_play_compiles_nothing_after_the_warmup(display, player, roam, monkeypatch):
    monkeypatch.setattr(gpu, "_compiled", {})
    early_draws = record_calls(monkeypatch, display, "draw_for_warmup")
    player.go(ShaderWarmup(roam, roam.warmup_steps))
    player.until(lambda: player.screen is roam)
    assert bool(early_draws) == display.software
    compiled = gpu.compiled_shaders()
    player.press(*(action.defaults[0] for action in (Action.FLARE, Action.MARKER, Action.BUILD_MODE)))
    assert roam.building and gpu.compiled_shaders() == compiled
    assert np.asarray(player.screenshot()).mean() > 60


def test_quick_frames_bring_high_quality_only_on_a_gpu(display, player, roam, monkeypatch):
    player.go(roam)
    shared_adaptive_quality.cache_clear()
    monkeypatch.setattr(display, "windowed", True)  # only a window adapts
    views = record_calls(monkeypatch, roam.picture.backdrop.view, "draw")
    player.dt = 1 / 60
    player.hold(Action.FORWARD.defaults[0], 0.8)
    shared_adaptive_quality.cache_clear()
    (state, _, scale), _ = views[-1]
    assert (state.quality, scale) == (Quality.MEDIUM if display.software else Quality.HIGH, 1)


def test_a_screenshot_is_at_full_scale_however_slow_the_machine(display, player, roam, monkeypatch):
    player.go(roam)
    monkeypatch.setattr(display, "windowed", True)
    monkeypatch.setattr(roam.picture.backdrop, "affordable", lambda level, _: level._replace(scale=0.5))
    views = record_calls(monkeypatch, roam.picture.backdrop.view, "draw")
    for presses in ((), ("f12",), ()):
        player.tick(presses=presses)
    assert [scale for (_, _, scale), _ in views] == [0.5, 1, 0.5]


def test_only_software_draws_a_flare_or_a_buried_eye_smaller(display):
    world, backend, best = room(), backend_for(display), RenderLevel(Quality.HIGH, 1)
    packed, state = PackedWorld(world), ViewState(Pose(world.start, np.eye(4)), buried=True)
    flare = replace(state, spotlights=[Spotlight(world.start, (1, 1, 1))])
    buried = replace(state, pose=Pose(np.full(4, 0.5), np.eye(4)))
    levels = [backend.affordable(best, each, packed) for each in (state, flare, buried)]
    assert levels == ([best, (Quality.HIGH, 0.5), (Quality.MEDIUM, 0.5)] if display.software else [best] * 3)


def test_half_scale_is_smoothed_only_on_a_gpu(display):
    display.resize((96, 54))
    world = room()
    view = SectionView(display, Volume(display, PackedWorld(world)))
    view.draw(ViewState(Pose(world.start, np.eye(4))), scale=0.5)
    display.draw()
    view.close()
    picture = np.asarray(display.screenshot())
    assert np.array_equal(picture[::2, ::2], picture[1::2, 1::2]) == display.software
