"""How the parts of a chamber look."""

from collections.abc import Iterable

import numpy as np

from game.render.palette import Colour
from game.render.things.drawables import Beam, Drawable, GhostBoxes, Solid
from game.roam.entities import beam
from game.roam.entities.clamp import Clamp
from game.roam.entities.lock import Lock
from game.roam.entities.outline import Outline
from game.roam.entities.plate import Plate
from game.roam.entities.prize import Prize
from game.roam.entities.tally import Tally
from game.roam.entities.target import Target
from game.space.frames import parse_turns
from game.ui import theme
from modes.roam.looks.colours import BONUS_BLUE, GOLD, INACTIVE_ORANGE
from modes.roam.looks.look import GaugeMark, shaped

RIM = Colour.of("232a44")
CARRIED_GEM_CELLS = 0.2
MAX_GEM_RATIO = 0.3  # of its distance: a gem shrinks as one comes close, and so never fills the view
GEM_TURN = parse_turns("xz=25,xy=20,yz=15")


def _prize_colour(prize: Prize) -> Colour:
    return BONUS_BLUE if prize.extra else GOLD


def _signal_colour(part: Plate | Target) -> Colour:
    if part.on:
        return theme.GOOD
    return Colour(*part.colour) if part.colour else INACTIVE_ORANGE


def prize_look(prize: Prize) -> Iterable[Drawable]:
    colour = _prize_colour(prize)
    if prize.body:
        yield GhostBoxes(
            prize.at[None],
            np.full(4, 1.4 * prize.reach),
            colour=theme.GOOD if prize.on else colour,
            keeps_colour=True,
        )
    elif not (prize.on and prize.extra and prize.home is None):
        size = 0.9 if prize.extra or prize.home is not None else 1.3
        size = (
            CARRIED_GEM_CELLS
            if prize.held and not prize.on
            else min(size, round(MAX_GEM_RATIO * prize.distance + CARRIED_GEM_CELLS, 2))
        )
        glow, opacity = (0.7, 1.0) if prize.ready else (0.45, 0.5)
        yield Solid(shaped("24-cell", size), prize.at, GEM_TURN, colour, glow, opacity, ghost=not prize.held)
    if prize.home is not None and not prize.on:
        yield Solid(shaped("24-cell", 0.9), prize.home, GEM_TURN, colour, 0.8, 0.25, ghost=prize.held)


def plate_look(plate: Plate) -> Iterable[Drawable]:
    across, _, along, deep = plate.size.tolist()
    colour = _signal_colour(plate)
    yield Solid(
        shaped("box", across, 0.05 if plate.on else 0.12, along, deep),
        plate.at,
        plate.turn,
        colour,
        glow=0.45,
    )
    # A dark rim sets it off from any floor, a lawn included.
    yield Solid(shaped("box", across + 0.4, 0.03, along + 0.4, deep), plate.at, plate.turn, RIM, ghost=False)


def tally_look(tally: Tally) -> Iterable[Drawable]:
    """A lamp for each that is wanted, in rows of ten along x."""
    for number in range(min(tally.wanted, 40)):
        row, place = divmod(number, 10)
        at = tally.at + 0.55 * np.array([place - (min(tally.wanted, 10) - 1) / 2, -row, 0, 0])
        lit = number < len(tally.down)
        yield Solid(
            shaped("box", 0.35, 0.35, 0.1, 16),
            at,
            colour=theme.GOOD if lit else theme.FAINT,
            glow=0.8 if lit else 0,
            ghost=False,
        )


def clamp_look(clamp: Clamp) -> Iterable[Drawable]:
    if not clamp.on:
        yield Solid(
            shaped("ball", clamp.size), clamp.at, colour=BONUS_BLUE, glow=0.5, opacity=0.25, ghost=False
        )


def lock_look(lock: Lock) -> Iterable[Drawable]:
    if not lock.on:
        colour = theme.BAD if lock.refusal else Colour(*lock.key.colour or (1, 1, 1))
        highlight = float(bool(lock.refusal))
        yield Solid(lock.key.parts, lock.at, lock.key.frame, colour, 0.5, 0.35, highlight=highlight)


def beam_look(ray: beam.Beam) -> Iterable[Drawable]:
    yield Solid(shaped("ball", 0.35), ray.at, colour=Colour(*ray.colour), glow=float(ray.on), ghost=ray.on)
    if len(ray.points) > 1:
        yield Beam(ray.points, Colour(*ray.colour), 0.08)


def target_look(target: Target) -> Iterable[Drawable]:
    if target.shown:
        colour = _signal_colour(target)
        lit = target.on != target.shade
        glow = 1.0 if lit else 0.3
        yield Solid(shaped("ball", target.size), target.at, colour=colour, glow=glow)


def outline_look(outline: Outline) -> Iterable[Drawable]:
    colour = Colour(*outline.colour)
    yield GhostBoxes(outline.at[None], outline.size, outline.turn, colour, keeps_colour=min(colour) < 1)


def prize_marks(prize: Prize) -> Iterable[GaugeMark]:
    if prize.on:
        return
    if prize.held and prize.home is not None:
        yield GaugeMark(prize.home, _prize_colour(prize), "Stand", prize.extra)
    elif prize.extra:
        yield GaugeMark(prize.at, _prize_colour(prize), "Bonus", optional=True)
    else:
        yield GaugeMark(prize.at, _prize_colour(prize), "Goal" if prize.body else "Gem")


def plate_marks(plate: Plate) -> Iterable[GaugeMark]:
    yield GaugeMark(plate.at, _signal_colour(plate), "Plate")


def lock_marks(lock: Lock) -> Iterable[GaugeMark]:
    yield GaugeMark(lock.at, theme.GOOD if lock.on else INACTIVE_ORANGE, "Lock")


def target_marks(target: Target) -> Iterable[GaugeMark]:
    if target.awake:
        yield GaugeMark(target.at, _signal_colour(target), "Globe")


def outline_marks(outline: Outline) -> Iterable[GaugeMark]:
    if outline.label:
        yield GaugeMark(outline.at, Colour(*outline.colour), outline.label)
