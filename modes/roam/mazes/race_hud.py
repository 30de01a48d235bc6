"""What a race adds to the screen: the countdown, the card of times, and the ghost's name where it is."""

import math

import numpy as np

from game.render.palette import Colour
from game.roam.entities.rival import Rival
from game.roam.mazes.race import Race
from game.roam.movement import UPWARD
from game.roam.snapshot import Snapshot
from game.space.axes import Axis, Face
from game.space.frames import ANA
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.ui.wording import format_time
from game.world.entity import of_type
from game.world.trace import Mask, is_clear
from modes.roam.hud import layout
from modes.roam.hud.pointers import ARRIVED_CELLS, screen_place, side_name
from modes.roam.looks.rival import HEAD_RADIUS_CELLS, RIVAL_COLOUR

GO_SECONDS = 0.7  # for which the word stays up
CARD_HEIGHT = 78
TAG_HEIGHT = 24
NAME_WIDTH = 140
TAG_RISE_CELLS = 0.55


def draw_countdown(ui: Ui, race: Race) -> None:
    seconds = race.rival.seconds
    if seconds >= GO_SECONDS:
        return
    counting = race.countdown > 0
    age = seconds % 1 if counting else seconds / GO_SECONDS
    opacity = 1.0 if counting else 1 - age**2
    centre = (ui.area.centre[0] - 0.12 * ui.area.width, ui.area.centre[1])
    colour = theme.TEXT if counting else theme.GOOD
    ui.canvas.circle(centre, 62, theme.PANEL.faded(0.85 * opacity))
    if not ui.settings.reduced_motion:
        ui.canvas.circle(centre, 62 + 26 * age, colour.faded(0.8 * (1 - age)), stroke=4)
    word = str(math.ceil(race.countdown)) if counting else "Go"
    ui.canvas.text(word, centre, 64, colour.faded(opacity), align=0.5, bold=True)


def draw_race_card(ui: Ui, race: Race, panels: list[Rect]) -> None:
    """In the top right corner, under whatever is there. It joins `panels`."""
    canvas = ui.canvas
    card = ui.area.inset(layout.EDGE).place(layout.PANEL_WIDTH, CARD_HEIGHT, 1, 0)
    while above := next(filter(card.overlaps, panels), None):
        card = card._replace(y=above.bottom + layout.GAP)
    panels.append(card)
    widgets.panel(ui, card)
    left, right = card.x + 14, card.right - 14
    finishes = math.isfinite(race.time_to_beat)
    canvas.circle((left + 6, card.y + 19), 6, RIVAL_COLOUR)
    canvas.text(race.rival.name, (left + 20, card.y + 19), theme.BODY - 1, bold=True, fit=card.width - 92)
    if finishes:
        canvas.text(format_time(race.time_to_beat), (right, card.y + 19), 13, theme.MUTED, align=1)
    track = Rect(left, card.y + 37, right - left, 5)
    share = min(max(race.rival.seconds / race.time_to_beat, 0), 1)
    canvas.box(track, theme.RAISED, 2.5)
    canvas.box(track._replace(width=max(5, share * track.width)), RIVAL_COLOUR, 2.5)
    words, colour = _standing(race)
    canvas.text(words, (left, card.y + 59), theme.SMALL, colour, fit=right - left)


def _standing(race: Race) -> tuple[str, Colour]:
    if race.margin < 0:
        return "It has reached the goal", theme.BAD
    if race.lead is None:
        return "Get ready" if race.countdown else "Race it to the goal", theme.MUTED
    if race.lead >= 0:
        return f"You lead by {race.lead:.1f} s", theme.GOOD
    return f"You trail by {-race.lead:.1f} s", theme.BAD


def draw_name_tag(ui: Ui, snapshot: Snapshot, lens: float, panels: list[Rect]) -> None:
    """Over its head. Out of sight, a fainter one says where it is, and gives way to every other sign."""
    canvas, pose = ui.canvas, snapshot.pose
    for rival in of_type(Rival, snapshot.entities):
        hidden = float(pose.to_view(rival.at)[ANA])
        in_slice = abs(hidden) < HEAD_RADIUS_CELLS
        seen = pose.to_view(rival.at + TAG_RISE_CELLS * UPWARD)
        if in_slice and np.linalg.norm(seen[:ANA]) < ARRIVED_CELLS:
            continue
        at, outward = screen_place(ui.area, seen, lens)
        in_sight = in_slice and not outward and is_clear(snapshot.scene, pose.eye, rival.at, Mask.OPAQUE)
        opacity = 1.0 if in_sight else 0.7
        place = "" if in_slice else f"{abs(hidden):.1f} {side_name(1 if hidden > 0 else -1)}"
        name_width = min(canvas.width(rival.name, theme.SMALL, True), NAME_WIDTH)
        before = 24 if outward else 12
        after = canvas.width(place, theme.SMALL) + 34 if place else 12
        tag = Rect(at[0], at[1] - TAG_HEIGHT / 2, 0, 0).place(before + name_width + after, TAG_HEIGHT)
        tag = tag._replace(x=min(max(tag.x, 4), ui.area.right - tag.width - 4))
        while covered := next(filter(tag.overlaps, panels), None):
            tag = tag._replace(y=covered.bottom + 2)
        panels.append(tag)
        y, colour = tag.centre[1], RIVAL_COLOUR.faded(opacity)
        canvas.box(tag, theme.NIGHT.faded(0.7 * opacity), TAG_HEIGHT / 2)
        if outward:
            icons.arrow(canvas, (tag.x + 13, y), outward, 6, colour)
        canvas.text(rival.name, (tag.x + before, y), theme.SMALL, colour, bold=True, fit=NAME_WIDTH)
        if place:
            x = tag.x + before + name_width
            face = Face.of(Axis.W, 1 if hidden > 0 else -1)
            icons.ana_kata_mark(canvas, (x + 12, y), hidden, 5, ui.palette.faces[face])
            canvas.text(place, (x + 22, y), theme.SMALL, theme.TEXT.faded(opacity))
