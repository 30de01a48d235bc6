"""Playing the sounds. With no sound device Panda3D hands out silent ones."""

import io
import wave
from collections.abc import Callable, Hashable
from functools import cache
from itertools import count
from typing import Any

from panda3d.core import Filename, VirtualFileMountRamdisk, VirtualFileSystem

from game.engine import synth
from game.engine.ambience import ambience
from game.engine.display import Display
from game.engine.synth import Sound, Tune, Wave

_file_numbers = count()


@cache
def _sound_file(make: Callable[..., Wave], *arguments: Hashable) -> Filename:
    """Panda3D plays only files, so write the wave to a disk in memory."""
    samples = make(*arguments)
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, synth.SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    folder = f"/anakata-sounds/{next(_file_numbers)}"
    file_system = VirtualFileSystem.get_global_ptr()
    file_system.mount(VirtualFileMountRamdisk(), folder, 0)
    file_system.write_file(f"{folder}/sound.wav", data.getvalue(), False)
    return Filename(f"{folder}/sound.wav")


class Audio:
    def __init__(self, display: Display) -> None:
        self._manager: Any = display.base.sfxManagerList[0]
        self._effects = {sound: self._manager.get_sound(_sound_file(synth.effect, sound)) for sound in Sound}
        self._drone = self._manager.get_sound(_sound_file(synth.drone))
        self._drone.set_loop(True)
        self._tunes: dict[Tune, Any] = {}
        self._droning = False
        self._place: str | None = None
        self._ambience: Any = None

    def set_volume(self, volume: float) -> None:
        self._manager.set_volume(volume)

    def play(self, sound: Sound) -> None:
        self._effects[sound].play()

    def sing(self, tune: Tune, rate: float, volume: float) -> None:
        """`rate` is a factor on its pitch."""
        if tune not in self._tunes:
            self._tunes[tune] = self._manager.get_sound(_sound_file(synth.call, tune))
        sound = self._tunes[tune]
        sound.set_play_rate(rate)
        sound.set_volume(volume)
        sound.play()

    def ambience(self, place: str | None) -> None:
        """Loop the sound of a kind of place. None stops it."""
        if place == self._place:
            return
        if self._place:
            self._ambience.stop()
        self._place = place
        if place:
            self._ambience = self._manager.get_sound(_sound_file(ambience, place))
            self._ambience.set_loop(True)
            self._ambience.play()

    def drone(self, turned: float | None) -> None:
        """Hum, up to a fifth higher as the section is `turned` (0 to 1) into w. None stops it."""
        if turned is not None:
            self._drone.set_play_rate(1 + 0.5 * turned)
        if self._droning != (turned is not None):
            self._droning = not self._droning
            (self._drone.play if self._droning else self._drone.stop)()
