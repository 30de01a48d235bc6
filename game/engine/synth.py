"""Every sound in the game, computed from sine waves and noise."""

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 22050
DRONE_SECONDS = 4

Wave = NDArray[np.float64]
Tune = tuple[tuple[float, float, float], ...]  # each note's first and last hertz, and its seconds


class Sound(Enum):
    CLICK = auto()
    STEP = auto()
    STEP_SOFT = auto()
    STEP_GRIT = auto()
    STEP_WOOD = auto()
    STEP_METAL = auto()
    STEP_WET = auto()
    LANDING = auto()
    BUMP = auto()
    TURN = auto()
    REFUSE = auto()
    WIN = auto()
    CHIME = auto()
    PLACE = auto()
    WHOOSH = auto()
    TAP = auto()
    KNOCK = auto()
    CRASH = auto()


def note(start: float, seconds: float, end: float | None = None, attack: float = 0.004) -> Wave:
    """A plucked tone that glides from `start` to `end` hertz and dies away to nothing."""
    time = np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end or start, time.size)) / SAMPLE_RATE
    envelope = np.minimum(time / attack, 1) * (1 - time / seconds) ** 3
    wave: Wave = (np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.08 * np.sin(3 * phase)) * envelope
    return wave


def noise_burst(seconds: float, smoothing_samples: int = 16) -> Wave:
    """More smoothing makes it duller."""
    noise = np.random.default_rng(0).uniform(-1, 1, int(seconds * SAMPLE_RATE))
    fade = np.linspace(1, 0, noise.size) ** 4
    return np.convolve(noise, np.hanning(smoothing_samples) / np.sqrt(smoothing_samples), "same") * fade


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Add waves, each from its own start in seconds."""
    total = np.zeros(max(int(start * SAMPLE_RATE) + wave.size for start, wave in parts))
    for start, wave in parts:
        total[int(start * SAMPLE_RATE) :][: wave.size] += wave
    return total


def effect(sound: Sound) -> Wave:
    match sound:
        case Sound.CLICK:
            return 0.18 * note(880, 0.06)
        case Sound.STEP:
            return 0.22 * mix((0, note(190, 0.1, 130)), (0, noise_burst(0.07)))
        case Sound.STEP_SOFT:
            return 0.13 * mix((0, noise_burst(0.13, 48)), (0.03, 0.35 * noise_burst(0.12, 8)))
        case Sound.STEP_GRIT:
            return 0.11 * mix(*((start, noise_burst(0.06, 6)) for start in (0, 0.025, 0.06, 0.085)))
        case Sound.STEP_WOOD:
            return 0.17 * mix(
                (0, note(250, 0.11, 225, 0.001)), (0, 0.5 * note(590, 0.05)), (0, noise_burst(0.03))
            )
        case Sound.STEP_METAL:
            return 0.08 * mix(
                (0, note(830, 0.16)), (0, 0.6 * note(1310, 0.11)), (0, 1.5 * noise_burst(0.03, 8))
            )
        case Sound.STEP_WET:
            return 0.12 * mix((0, noise_burst(0.2, 10)), (0.04, 0.6 * note(420, 0.09, 860)))
        case Sound.LANDING:
            return 0.28 * mix((0, note(105, 0.16, 55)), (0, 0.6 * noise_burst(0.09, 48)))
        case Sound.BUMP:
            return 0.4 * mix((0, note(120, 0.2, 60)), (0, 0.5 * noise_burst(0.05)))
        case Sound.TURN:
            return 0.3 * mix((0, note(220, 0.6, 440, 0.15)), (0.05, 0.6 * note(330, 0.6, 660, 0.2)))
        case Sound.REFUSE:
            return 0.3 * mix((0, note(196, 0.13)), (0.1, note(165, 0.2)))
        case Sound.WIN:
            arpeggio = (440, 550, 660, 880, 1100)
            return 0.2 * mix(*((0.1 * n, note(pitch, 1.2)) for n, pitch in enumerate(arpeggio)))
        case Sound.CHIME:
            return 0.16 * mix((0, note(660, 0.5)), (0.08, note(990, 0.6)))
        case Sound.PLACE:
            return 0.25 * mix((0, note(392, 0.09, 330)), (0, noise_burst(0.03)))
        case Sound.WHOOSH:
            return (
                0.2
                * noise_burst(0.3)
                * np.minimum(np.arange(int(0.3 * SAMPLE_RATE)) / (0.08 * SAMPLE_RATE), 1)
            )
        case Sound.TAP:
            return 0.09 * mix((0, note(620, 0.04, 560, 0.001)), (0, noise_burst(0.015)))
        case Sound.KNOCK:
            return 0.2 * mix((0, note(340, 0.08, 290, 0.001)), (0, noise_burst(0.03)))
        case Sound.CRASH:
            return 0.26 * mix(
                (0, note(170, 0.18, 110, 0.001)), (0, 0.5 * note(410, 0.07)), (0, noise_burst(0.09))
            )


def call(tune: Tune) -> Wave:
    """A creature's call, in which each note rings on a little into the next."""
    starts = np.cumsum([0, *(seconds for _, _, seconds in tune)]).tolist()
    notes = (note(first, 1.6 * seconds, last, 0.15 * seconds) for first, last, seconds in tune)
    return 0.2 * mix(*zip(starts, notes, strict=False))


def drone() -> Wave:
    """A soft chord. Each pitch fits a whole number of times, so the loop has no seam."""
    time = np.arange(DRONE_SECONDS * SAMPLE_RATE) / SAMPLE_RATE
    voices = ((110, 1.0), (110.5, 0.6), (165, 0.5), (220.25, 0.35), (330, 0.12))
    wave: Wave = 0.025 * np.sum([gain * np.sin(2 * np.pi * pitch * time) for pitch, gain in voices], axis=0)
    return wave
