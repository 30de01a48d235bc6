"""Whether fifty lands can be won, and the CPU time that `anakata check --land` takes for one."""

import statistics
import time

from game.expedition.autoplay import StuckError, play_expedition

SEEDS = range(50)


def measure(smoke):
    lost, seconds = [], []
    for seed in SEEDS[:1] if smoke else SEEDS:
        began = time.process_time()
        regions = play_expedition(seed)
        try:
            next(regions) if smoke else list(regions)
        except StuckError as error:
            lost.append(f"{seed} ({error})")
        regions.close()
        seconds.append(time.process_time() - began)
    yield (
        "Lands won",
        f"{len(seconds) - len(lost)} of {len(seconds)}" + "".join(f"; not {each}" for each in lost),
    )
    yield "Median check", f"{statistics.median(seconds):.0f} s"
    yield "Slowest check", f"{max(seconds):.0f} s"
