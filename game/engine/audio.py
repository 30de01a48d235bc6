"""Playing the sounds. With no sound device Panda3D hands out silent ones."""

import io
import wave
from functools import cache
from typing import Any

from panda3d.core import Filename, VirtualFileMountRamdisk, VirtualFileSystem

from game.engine import synth
from game.engine.ambience import ambience
from game.engine.display import Display
from game.engine.synth import Sound


@cache
def _sound_file(sound: Sound | str | None) -> Filename:
    """Panda3D plays only files, so write the effect, the ambience or the drone to a disk in memory."""
    samples = ambience(sound) if isinstance(sound, str) else synth.effect(sound) if sound else synth.drone()
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, synth.SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    folder = f"/anakata-sounds/{sound}"
    file_system = VirtualFileSystem.get_global_ptr()
    file_system.mount(VirtualFileMountRamdisk(), folder, 0)
    file_system.write_file(f"{folder}/sound.wav", data.getvalue(), False)
    return Filename(f"{folder}/sound.wav")


class Audio:
    def __init__(self, display: Display) -> None:
        self._manager: Any = display.base.sfxManagerList[0]
        self._effects = {sound: self._manager.get_sound(_sound_file(sound)) for sound in Sound}
        self._drone = self._manager.get_sound(_sound_file(None))
        self._drone.set_loop(True)
        self._droning = False
        self._place: str | None = None
        self._ambience: Any = None

    def set_volume(self, volume: float) -> None:
        self._manager.set_volume(volume)

    def play(self, sound: Sound) -> None:
        self._effects[sound].play()

    def ambience(self, place: str | None) -> None:
        """Loop the sound of a kind of place. None stops it."""
        if place == self._place:
            return
        if self._place:
            self._ambience.stop()
        self._place = place
        if place:
            self._ambience = self._manager.get_sound(_sound_file(place))
            self._ambience.set_loop(True)
            self._ambience.play()

    def drone(self, turned: float | None) -> None:
        """Hum, up to a fifth higher as the section is `turned` (0 to 1) into w. None stops it."""
        if turned is not None:
            self._drone.set_play_rate(1 + 0.5 * turned)
        if self._droning != (turned is not None):
            self._droning = not self._droning
            (self._drone.play if self._droning else self._drone.stop)()
