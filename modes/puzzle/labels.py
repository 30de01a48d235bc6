"""The words on the pictures: the slices, the rings, and where the goal lies in w."""

import math
from collections.abc import Sequence

import numpy as np

from game.puzzle.motion import AnimationFrame
from game.puzzle.stage import Stage
from game.render.palette import GOAL, Colour
from game.render.stage.draw_options import DrawOptions, pose_at
from game.render.stage.drawing import Y
from game.render.stage.globe import Globe
from game.render.stage.marks import piece_places, places
from game.render.stage.rings import Ring
from game.render.stage.row import MapSpace, fit_row
from game.render.stage.scene import StageScene
from game.space.axes import Axis, Vector
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle import hud

TAG_HEIGHT = 22


def _point(place: Vector) -> Point:
    return round(float(place[0]), 1), round(float(place[1]), 1)


def side_name(away: int) -> str:
    return f"{abs(away)} {'ana' if away > 0 else 'kata'}"


def draw_side(ui: Ui, at: Point, away: int, words: str, mark: Colour, ink: Colour) -> None:
    """The mark of ana or kata and some words, centred on `at`."""
    left = at[0] - (ui.canvas.width(words, theme.SMALL - 1, True) + 15) / 2
    icons.ana_kata_mark(ui.canvas, (left + 5, at[1]), away, 4.5, mark)
    ui.canvas.text(words, (left + 15, at[1]), theme.SMALL - 1, ink, bold=True)


def draw_caption(ui: Ui, room: Rect, words: str) -> None:
    ui.canvas.text(words, (room.x, room.y + 10), theme.SMALL + 1, theme.ACCENT, bold=True)


def draw_slice_names(ui: Ui, scene: StageScene, stage: Stage, space: MapSpace, options: DrawOptions) -> None:
    """Under each diorama, how far it is from the player's. The ends count any that are left out."""
    row = fit_row(stage, space)
    colour = options.colours[Axis.W]
    own = stage.player[Axis.W]
    left_out = {
        row.slices[0]: row.slices.start - row.all_slices.start,
        row.slices[-1]: row.all_slices.stop - row.slices.stop,
    }

    def draw() -> None:
        for w in row.slices:
            corners = scene.project(row.place(row.corners(w)) - 0.5 * Y)
            at = _point(np.array([corners[:, 0].mean(), corners[:, 1].max() + 0.45 * row.framing.scale + 11]))
            more = f", and {left_out[w]} more" if left_out.get(w) else ""
            if w == own:
                ui.canvas.text(f"Your slice{more}", at, theme.SMALL - 1, align=0.5, bold=True)
            else:
                draw_side(ui, at, w - own, side_name(w - own) + more, colour, hud.SOFT_TEXT)

    ui.canvas.draw_cached(("slices", row.framing, row.slices, *row.low, *row.high, own, colour), draw)


def draw_globe_labels(ui: Ui, globe: Globe, room: Rect, colours: list[Colour]) -> None:
    x, y = globe.framing.centre
    reach = globe.radius * globe.framing.scale
    if globe.flat:
        ui.canvas.text("The whole stage", (x, room.y + 14), theme.SMALL, align=0.5, bold=True)
        into = globe.framing.axes[:2, 2] * (1, -1)
        at = np.array([room.right - 86, room.y + 34])
        ui.canvas.line(_point(at - 24 * into), _point(at + 24 * into), colours[Axis.W], 2.5)
        for away in (-1, 1):
            end = at + away * (26 * into + (np.sign(into[0]) * 26, 0))
            draw_side(ui, _point(end), away, side_name(away)[2:], colours[Axis.W], hud.SOFT_TEXT)
        return
    ui.canvas.text(
        "All slices, stacked", (x + 0.3 * reach, y + reach + 16), theme.SMALL - 2, hud.SOFT_TEXT, align=0.5
    )
    for away in (-1, 1):
        draw_side(
            ui,
            (round(x - 0.9 * reach - 12), round(y - away * (reach - 4))),
            away,
            side_name(away)[2:],
            colours[Axis.W],
            hud.SOFT_TEXT,
        )


def _inside(card: Rect, room: Rect) -> Rect:
    x, y = (
        min(max(card.x, room.x), room.right - card.width),
        min(max(card.y, room.y), room.bottom - card.height),
    )
    return card._replace(x=x, y=y)


def draw_ring_labels(ui: Ui, rings: list[Ring]) -> None:
    for ring in rings:
        knob, centre = ring.scene.project([ring.points(ring.knob), ring.centre])
        outward = (knob - centre) / max(math.dist(knob, centre), 1e-6)
        card = _inside(Rect(*_point(knob + outward * (27, 22) - (14, 9)), 28, 18), ui.area.inset(2))
        ui.canvas.box(card, theme.PANEL.faded(0.55), 9)
        ui.canvas.text(str(ring.plane), card.centre, theme.SMALL - 1, align=0.5, bold=True)


def goal_tag(
    scene: StageScene, moment: AnimationFrame, width: float, room: Rect, covered: Sequence[Rect] = ()
) -> Rect:
    """A place by the goal where it covers no piece, none of `covered`, and fewest floors."""
    spots = scene.project(piece_places(moment, pose_at(moment)))
    clear = 0.6 * scene.framing.scale
    taken = [*covered, *(Rect(x, y, 0, 0).inset(-clear) for x, y in spots.tolist())]
    half = np.array([width, TAG_HEIGHT]) / 2
    directions = np.array([(1, 0), (-1, 0), (0, -1), (0, 1)])
    corners = [spots[1] + directions * (half + reach * 1.15 * clear) - half for reach in (1, 2, 3)]
    rects = [
        _inside(Rect(*_point(corner), width, TAG_HEIGHT), room.inset(-10, 8))
        for corner in np.concatenate(corners)
    ]
    cells = moment.stage.fixed_cells
    floors = scene.project(places(moment, cells[cells[:, Axis.W] == moment.stage.player[Axis.W]]) + 0.5 * Y)

    def cost(rect: Rect) -> tuple[int, int]:
        floors_covered = (np.abs(floors - rect.centre) < half + 0.6 * clear).all(axis=1)
        return sum(map(rect.overlaps, taken)), int(floors_covered.sum())

    return min(rects, key=cost)


def draw_neighbour_name(ui: Ui, at: Vector, side: int) -> None:
    faint = theme.TEXT.faded(0.6)
    draw_side(ui, (round(at[0]), round(at[1])), side, side_name(side), faint, faint)


def draw_stage_labels(
    ui: Ui, scene: StageScene, moment: AnimationFrame, room: Rect, options: DrawOptions, handles: list[Rect]
) -> None:
    stage = moment.stage
    if stage.flat:
        ui.canvas.text("What you see", (room.centre[0], room.y - 10), theme.SMALL, align=0.5, bold=True)
    away = stage.goal[Axis.W] - stage.player[Axis.W]
    if moment.turn or options.preview or abs(away) <= options.with_neighbours:
        return
    words = f"Goal: {side_name(away)}"
    hinted = [
        Rect(x - 12, y - 12, 24, 24) for x, y in scene.project(places(moment, options.trail[-1:])).tolist()
    ]
    card = goal_tag(scene, moment, ui.canvas.width(words, theme.SMALL - 1, True) + 30, room, handles + hinted)
    ui.canvas.box(card, options.look.sky[0].faded(0.75), TAG_HEIGHT / 2)
    draw_side(ui, card.centre, away, words, options.colours[Axis.W], GOAL)
