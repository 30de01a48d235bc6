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
        case _:  # slow notes of a pentatonic scale, for the observatory
            bed = 0.005 * _wind(250)
            pitches = (440, 660, 587, 880, 495, 742, 660, 330)
            sounds += [(2 * n, 0.03 * note(pitch, 5, attack=0.8)) for n, pitch in enumerate(pitches)]
    for start, wave in sounds:
        bed[(int(start * SAMPLE_RATE) + np.arange(wave.size)) % bed.size] += wave
    return bed


def _wind(hertz: float) -> Wave:
    """Noise that falls away above a pitch. Filtered as a whole, it has no seam."""
    count = LOOP_SECONDS * SAMPLE_RATE
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=count))
    noise = np.fft.irfft(spectrum / (1 + (np.fft.rfftfreq(count, 1 / SAMPLE_RATE) / hertz) ** 2), count)
    gusts: Wave = noise / noise.std() * (0.7 + 0.3 * np.sin(np.linspace(0, 4 * np.pi, count)))
    return gusts
