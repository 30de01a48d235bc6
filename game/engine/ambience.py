"""A quiet loop for each kind of place. Whatever runs past its end comes round to its start."""

import numpy as np

from game.engine.synth import SAMPLE_RATE, Wave, noise_burst, note

LOOP_SECONDS = 16


def ambience(place: str) -> Wave:
    rng = np.random.default_rng(1)
    sounds: list[tuple[float, Wave]] = []
    match place:
        case "garden":  # wind and birds
            bed = 0.012 * _wind(500)
            for start in (1.0, 4.6, 7.1, 11.8, 13.9):
                pitch = rng.uniform(2200, 3400)
                count = rng.integers(2, 6)
                sounds += [
                    (start + 0.13 * n, 0.025 * note(pitch, 0.1, 1.3 * pitch, 0.02)) for n in range(count)
                ]
        case "cloister":  # a far bell, and dripping
            bed = 0.008 * _wind(160)
            partials = ((196, 1.0), (392, 0.6), (466, 0.4), (588, 0.25))
            sounds += [(start, 0.03 * gain * note(pitch, 6)) for start in (1, 9) for pitch, gain in partials]
            sounds += [(start, 0.02 * note(900, 0.07, 1500)) for start in rng.uniform(0, LOOP_SECONDS, 7)]
        case "workshop":  # a clock and a stove
            bed = 0.01 * _wind(90)
            sounds += [
                (second, 0.02 * note(620 if second % 2 else 780, 0.04)) for second in range(LOOP_SECONDS)
            ]
            sounds += [(start, 0.02 * noise_burst(0.02)) for start in rng.uniform(0, LOOP_SECONDS, 30)]
        case "meadow":  # a breeze, and a lullaby
            bed = 0.01 * _wind(420)
            sounds += _melody((392, 440, 523, 0, 659, 587, 523, 0, 440, 523, 392, 0, 330, 392, 0, 0), 2.4)
        case "river":  # running water
            bed = 0.014 * _wind(1400)
            sounds += [
                (rng.uniform(0, LOOP_SECONDS), 0.012 * note(pitch, 0.06, 1.6 * pitch))
                for pitch in rng.uniform(500, 1300, 90)
            ]
            sounds += _melody((587, 0, 740, 880, 0, 740, 659, 0), 3)
        case "pasture":  # bells on the flock, and a pipe
            bed = 0.008 * _wind(350)
            for start in rng.uniform(0, LOOP_SECONDS, 9):
                sounds += [(start, 0.012 * note(pitch, 0.5)) for pitch in (810, 1290)]
            sounds += _melody((523, 659, 784, 659, 0, 0, 698, 587, 523, 0, 0, 0, 392, 523, 0, 0), 1.2)
        case "old_forest":  # high leaves, an owl and a woodpecker
            bed = 0.011 * _wind(800)
            sounds += [(start, 0.03 * note(370, 0.5, 340, 0.08)) for start in (2.0, 2.7, 10.5, 11.2)]
            sounds += [(6.5 + 0.06 * n, 0.02 * note(900, 0.03, 700, 0.001)) for n in range(11)]
            sounds += _melody((147, 220, 175, 196), 6)
        case "mesas":  # dry wind, and a hawk
            bed = 0.018 * _wind(220)
            sounds += [(5.0, 0.012 * note(2600, 1.1, 1700, 0.1))]
            sounds += _melody((220, 0, 233, 220, 0, 330, 294, 0), 4)
        case "caves":  # a low hum, and drips with their echoes
            bed = 0.012 * _wind(60)
            for start, pitch in zip(rng.uniform(0, LOOP_SECONDS, 8), rng.uniform(700, 1400, 8), strict=True):
                sounds += [
                    (start + 0.31 * n, 0.03 * 0.45**n * note(pitch, 0.08, 1.5 * pitch)) for n in range(4)
                ]
            sounds += _melody((98, 131), 8)
        case "summit":  # a gale, and a far choir
            bed = 0.022 * _wind(600)
            sounds += [*_melody((262, 294), 8), *_melody((392, 440), 8), *_melody((659, 740), 8)]
        case _:  # slow notes of a pentatonic scale, for the observatory
            bed = 0.005 * _wind(250)
            pitches = (440, 660, 587, 880, 495, 742, 660, 330)
            sounds += [(2 * n, 0.03 * note(pitch, 5, attack=0.8)) for n, pitch in enumerate(pitches)]
    for start, wave in sounds:
        bed[(int(start * SAMPLE_RATE) + np.arange(wave.size)) % bed.size] += wave
    return bed


def _melody(pitches: tuple[float, ...], seconds: float) -> list[tuple[float, Wave]]:
    """Soft notes of that length, spread evenly over the loop. A pitch of 0 is a rest."""
    beat = LOOP_SECONDS / len(pitches)
    return [
        (n * beat, 0.022 * note(pitch, seconds, attack=seconds / 30))
        for n, pitch in enumerate(pitches)
        if pitch
    ]


def _wind(hertz: float) -> Wave:
    """Noise that falls away above a pitch. Filtered as a whole, it has no seam."""
    count = LOOP_SECONDS * SAMPLE_RATE
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=count))
    noise = np.fft.irfft(spectrum / (1 + (np.fft.rfftfreq(count, 1 / SAMPLE_RATE) / hertz) ** 2), count)
    gusts: Wave = noise / noise.std() * (0.7 + 0.3 * np.sin(np.linspace(0, 4 * np.pi, count)))
    return gusts
