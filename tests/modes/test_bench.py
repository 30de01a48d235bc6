"""`anakata bench` times a full raycast in every frame. Nothing here is timed."""

import json

import pytest

from game.render.section.view import SectionView
from modes import bench

FRAMES = 4


@pytest.mark.parametrize("view", ["", "--eye 3.5,2.5,3.5,3.5", "--turn xw=30", "--eye 1e6,0,0,0 --fov 1"])
def test_no_timed_frame_shows_a_cached_picture(call, display, monkeypatch, view):
    cached, draw = [], SectionView.draw

    def spy(section, *arguments, **options):
        draw(section, *arguments, **options)
        cached.append(section.still)

    monkeypatch.setattr(SectionView, "draw", spy)
    monkeypatch.setattr(bench, "FRAMES", FRAMES)
    monkeypatch.setattr(bench, "Display", lambda size, window: display.resize(size) or display)
    monkeypatch.setattr(bench, "_python_frame_ms", lambda *_: 0.0)  # which draws nothing
    call("maze --size 1x1x1x1 -o room.npz")
    status, out, _ = call(f"bench room.npz --resolution 64x36 --json {view}")
    assert status == 0 and json.loads(out)["frame_ms"] > 0
    assert len(cached) >= 2 * FRAMES and not any(cached)
