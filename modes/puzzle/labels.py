"""The words on the pictures: the slices, the rings, the kinds of block, and where the goal lies in w."""

import math
from collections.abc import Sequence

import numpy as np

from game.puzzle.motion import AnimationFrame
from game.puzzle.stage import Stage, StageBlock
from game.render.palette import GOAL, Colour
from game.render.stage import pieces
from game.render.stage.dial import Dial
from game.render.stage.draw_options import DrawOptions
from game.render.stage.drawing import Drawing, Y
from game.render.stage.framing import Framing
from game.render.stage.marks import places
from game.render.stage.rings import Ring
from game.render.stage.row import MapSpace, fit_row
from game.render.stage.scene import StageScene
from game.space.axes import Axis, Matrix, Vector
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect

GEM = StageBlock.AIR  # in the legend
LEGEND = {
    StageBlock.DIAL: ("Dial", "turn on it"),
    StageBlock.GYRO: ("Gyro", "turn or tip on it"),
    StageBlock.CRATE: ("Crate", "push it"),
    StageBlock.LOOSE_DIAL: ("Loose dial", "push it, turn on it"),
    GEM: ("Gem", "take them all"),
}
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
                draw_side(ui, at, w - own, side_name(w - own) + more, colour, theme.MUTED)

    ui.canvas.draw_cached(("slices", row.framing, row.slices, *row.low, *row.high, own, colour), draw)


def draw_dial_labels(ui: Ui, dial: Dial, room: Rect, colours: list[Colour]) -> None:
    (x, y) = dial.framing.centre
    reach = dial.radius * dial.framing.scale
    if dial.flat:
        ui.canvas.text("The whole stage", (x, room.y), theme.SMALL, theme.MUTED, align=0.5, bold=True)
        into = dial.framing.axes[:2, 2] * (1, -1)
        at = np.array([room.right - 76, room.bottom - 14])
        ui.canvas.line(_point(at - 24 * into), _point(at + 24 * into), colours[Axis.W], 2.5)
        for away in (-1, 1):
            end = at + away * (26 * into + (np.sign(into[0]) * 26, 0))
            draw_side(ui, _point(end), away, side_name(away)[2:], colours[Axis.W], theme.MUTED)
        return
    for away in (-1, 1):
        draw_side(
            ui,
            (round(x - 0.72 * reach - 12), round(y - away * (reach + 8))),
            away,
            side_name(away)[2:],
            colours[Axis.W],
            theme.MUTED,
        )


def _clearest(rects: Sequence[Rect], pieces: Matrix, clear: float) -> Rect:
    """The first of the rectangles that covers fewest pieces, which reach about `clear` from these points."""
    return min(
        rects, key=lambda rect: sum(rect.inset(-clear, -1.5 * clear).contains(_point(at)) for at in pieces)
    )


def _inside(card: Rect, room: Rect) -> Rect:
    x, y = (
        min(max(card.x, room.x), room.right - card.width),
        min(max(card.y, room.y), room.bottom - card.height),
    )
    return card._replace(x=x, y=y)


def draw_ring_labels(ui: Ui, rings: list[Ring], moment: AnimationFrame, stage_scene: StageScene) -> None:
    for ring in rings:
        knob, centre = ring.scene.project([ring.points(ring.knob), ring.centre])
        outward = (knob - centre) / max(math.dist(knob, centre), 1e-6)
        directions = [outward]
        on_stage = ring.scene is stage_scene
        if on_stage:
            directions += [outward[::-1] * (1, -1), outward[::-1] * (-1, 1)]
        cards = [
            _inside(Rect(*_point(knob + direction * (29, 23) - (14, 9)), 28, 18), ui.area.inset(2))
            for direction in directions
        ]
        if on_stage:
            spots = stage_scene.project(places(moment, [moment.stage.player, moment.stage.goal]))
            cards = [_clearest(cards, spots, 0.3 * stage_scene.framing.scale)]
        ui.canvas.box(cards[0], theme.PANEL.faded(0.8), 7)
        ui.canvas.text(
            str(ring.plane),
            (cards[0].centre[0], cards[0].centre[1] - 1),
            theme.SMALL - 1,
            align=0.5,
            bold=True,
        )


def goal_tag(
    scene: StageScene, moment: AnimationFrame, marked: Sequence[tuple[int, ...]], width: float, room: Rect
) -> Rect:
    """Above the goal, or on the first other side where it covers neither it, the player nor a marked cell."""
    spots = scene.project(places(moment, [moment.stage.goal, moment.stage.player, *marked]))
    clear = 0.4 * scene.framing.scale
    half = np.array([width, TAG_HEIGHT]) / 2
    directions = np.array([(0, -1), (1, 0), (-1, 0), (0, 1)])
    corners = [
        spots[0] + directions * (half + reach * clear * np.array([1, 1.5]) + 1) - half for reach in (1, 3)
    ]
    rects = [
        _inside(Rect(*_point(corner), width, TAG_HEIGHT), room.inset(-10))
        for corner in np.concatenate(corners)
    ]
    return _clearest(rects, spots, clear)


def draw_stage_labels(
    ui: Ui, scene: StageScene, moment: AnimationFrame, room: Rect, options: DrawOptions
) -> None:
    stage = moment.stage
    if stage.flat:
        frame = room.inset(-16, -8)._replace(height=room.height + 100)
        ui.canvas.box(frame, theme.LINE, theme.RADIUS, stroke=1)
        ui.canvas.text(
            "What you see", (room.centre[0], frame.y + 16), theme.SMALL, theme.MUTED, align=0.5, bold=True
        )
    away = stage.goal[Axis.W] - stage.player[Axis.W]
    gems = len(stage.gems)
    if moment.turn or options.preview or not (away or gems):
        return
    words = side_name(away) if away else f"Needs {gems} gem{'s' * (gems > 1)}"
    card = goal_tag(
        scene, moment, options.trail[-1:], ui.canvas.width(words, theme.SMALL - 1, True) + 34, room
    )
    ui.canvas.box(card, theme.PANEL.faded(0.8), TAG_HEIGHT / 2)
    if away:
        draw_side(ui, card.centre, away, words, options.colours[Axis.W], GOAL)
    else:
        ui.canvas.text(words, card.centre, theme.SMALL - 1, GOAL, align=0.5, bold=True)


def draw_legend(ui: Ui, room: Rect, kinds: list[StageBlock], gems: bool) -> list[tuple[StageBlock, Point]]:
    """The words, as many as fit. Returns where each entry's picture goes."""
    kinds = [*kinds, GEM] if gems else kinds
    size = theme.SMALL - 1
    y = room.centre[1]
    texts = [": ".join(LEGEND[kind]) for kind in kinds]
    if sum(ui.canvas.width(text, size) + 40 for text in texts) > room.width:
        texts = [LEGEND[kind][0] for kind in kinds]
    x = room.right
    entries = []
    for kind, text in reversed(list(zip(kinds, texts, strict=True))):
        x -= ui.canvas.width(text, size) + 40
        if x >= room.x:
            ui.canvas.text(text, (x + 28, y), size, theme.MUTED)
            entries.append((kind, (x + 13, y)))
    return entries


def legend_drawing(framing: Framing, entries: list[tuple[StageBlock, Point]]) -> Drawing:
    drawing = Drawing(framing, [kind for kind, _ in entries])
    for kind, (x, y) in entries:
        centre = (x * drawing.right - y * drawing.up) / framing.scale
        if kind is GEM:
            pieces.draw_gems(drawing, centre[None], np.array([3.0]))
        else:
            drawing.blocks(centre, kind)
    return drawing
