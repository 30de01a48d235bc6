"""Pictures of a world or of the endless land, with no window: what `render` and `simulate` draw with."""

from collections.abc import Sequence
from dataclasses import replace

from PIL.Image import Image

from game.engine.display import Display
from game.render.section.packed import PackedWorld, Report
from game.render.section.state import Quality, ViewState
from game.render.section.view import Hits, SectionView, find_hits
from game.render.section.volume import Volume
from game.roam.bodies import LiveBody
from game.space.frames import Pose
from game.world.scene import Scene
from modes.roam.looks.scene_view import SceneView

MAX_SUPERSAMPLED_SIDE = 4096  # pixels


class WorldPhotographer:
    def __init__(self, scene: Scene, size: tuple[int, int], report: Report) -> None:
        packed = PackedWorld(scene, report)
        self._scene, self._torch = scene, scene.needs_torch
        self._display = Display(size, window=False)
        self._volume = Volume(self._display, packed)
        self._view = SceneView(self._display, self._volume)

    def move_bodies(self, bodies: Sequence[LiveBody]) -> None:
        self._view.bodies = bodies

    def picture(self, state: ViewState) -> Image:
        self._view.draw(self._lit(state))
        if self._scene.country is not None and state.quality is not Quality.LOW:
            self._view.draw(self._lit(state))  # the country is a rough draft in the first frame after a turn
        self._display.draw()
        return self._display.screenshot()

    def hits(self, state: ViewState) -> Hits:
        return find_hits(self._display, self._volume, self._lit(state), self._display.size)

    def _lit(self, state: ViewState) -> ViewState:
        return replace(state, torch=self._torch, buried=self._scene.buries(state.pose.eye))


class LandPhotographer:
    def __init__(self, seed: int, pose: Pose, size: tuple[int, int], report: Report) -> None:
        from game.land.generator import generate
        from game.land.streaming import Streamer
        from game.render.land.volume import LandVolume

        self._streamer = Streamer(lambda level, key: generate(seed, key, level))
        self._streamer.load(pose.eye, report)
        self._display = Display(size, window=False)
        self._volume = LandVolume(self._display, self._streamer)
        self._view = SectionView(self._display, self._volume)

    def picture(self, state: ViewState) -> Image:
        """High quality has four rays to a pixel."""
        self._streamer.load(state.pose.eye)
        smooth = state.quality is Quality.HIGH and max(self._display.size) <= MAX_SUPERSAMPLED_SIDE
        self._view.draw(state, scale=2 if smooth else 1)
        self._view.cast_in_bands()
        self._display.draw()
        return self._display.screenshot()

    def hits(self, state: ViewState) -> Hits:
        """From the plain raycaster, whose rays are exactly those of the pixels."""
        return find_hits(self._display, self._volume, replace(state, skipping=False), self._display.size)


def photographer_of(
    source: Scene | int, pose: Pose, size: tuple[int, int], report: Report
) -> WorldPhotographer | LandPhotographer:
    """Of a scene, or of the land of a seed."""
    if isinstance(source, Scene):
        return WorldPhotographer(source, size, report)
    return LandPhotographer(source, pose, size, report)
