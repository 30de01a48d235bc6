"""The land's clock. A day lasts twenty minutes, and its night passes quickly."""

FIRST_HOUR = 9.0
DAWN, DUSK = 5.0, 19.0  # hours
TWILIGHT_HOURS = 1.0
DAYLIGHT_SECONDS, NIGHT_SECONDS = 15 * 60, 5 * 60


def is_dark(hour: float) -> bool:
    return not DAWN + TWILIGHT_HOURS <= hour < DUSK - TWILIGHT_HOURS


def hour_after(hour: float, seconds: float) -> float:
    """The hour of the day after a short time, such as a tick."""
    light_hours = DUSK - DAWN
    pace = light_hours / DAYLIGHT_SECONDS if DAWN <= hour < DUSK else (24 - light_hours) / NIGHT_SECONDS
    return (hour + pace * seconds) % 24
