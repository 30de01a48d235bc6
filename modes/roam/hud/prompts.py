"""Prompts: the keys for one thing at a time, shown when it is first needed and gone once they are used.

To add one, add a row to `PROMPTS`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import msgspec

from game.controls.actions import Action
from game.expedition.run import ExpeditionRun
from game.roam.run import Run
from game.roam.turning import Subject
from game.space.frames import tilt
from game.storage.progress import Progress
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, buttons_for, draw_hint, hint_bar, hint_bar_height, hint_width
from game.ui.rect import Rect
from game.world.scene import Ability

STORAGE_KEY = "prompts"
MAX_IGNORED_SECONDS = 8  # of play in which a prompt is ignored, before it makes way until the next visit
MIN_TILT = 0.1  # radians
HEIGHT = 40
HINT_GAP = 20


class Offering(Protocol):
    """What prompts need to know of an activity."""

    has_shelf: bool
    hint_key: Action | None

    def allows(self, action: Action) -> bool: ...


class Situation(NamedTuple):
    """What decides whether a prompt is needed."""

    run: Run
    activity: Offering
    building: bool
    turning_body: bool
    ground_view: bool

    @property
    def has_bodies(self) -> bool:
        return bool(self.run.bodies.live) and not self.building

    @property
    def carrying(self) -> bool:
        return self.has_bodies and bool(self.run.hand.grip)

    @property
    def aims_at_body(self) -> bool:
        aimed = any(live.aimed_at for live in self.run.bodies.live.values())
        return self.has_bodies and aimed and not self.run.cursor.active

    @property
    def on_stairs(self) -> bool:
        return any(self.run.guide.stairs(self.run.player.mover, rise) is not None for rise in (1, -1))

    @property
    def polytopes(self) -> int:
        """How many an expedition has won. Elsewhere there are none."""
        return self.run.journey.polytopes if isinstance(self.run, ExpeditionRun) else 0

    def can(self, *abilities: Ability) -> bool:
        """Whether any one of them is allowed. Only a chamber withholds any."""
        return self.run.chamber is None or not self.run.chamber.abilities.isdisjoint(abilities)


class Prompt(NamedTuple):
    name: str  # stored in the player's progress
    needed: Callable[[Situation], object]
    hints: tuple[KeyHint, ...]  # each goes when one of its actions is used while the prompt is needed


def prompt(name: str, needed: Callable[[Situation], object], *hints: tuple[Action | str, ...]) -> Prompt:
    """Each hint is its actions and then its label."""
    return Prompt(
        name,
        needed,
        tuple(KeyHint(tuple(a for a in hint if isinstance(a, Action)), str(hint[-1])) for hint in hints),
    )


# The first that is needed is shown, so those for a passing moment come before the general ones.
PROMPTS = (
    prompt(
        "ground_view",
        lambda now: now.ground_view,
        (Action.FORWARD, Action.LEFT, Action.BACKWARD, Action.RIGHT, "walk on the sheet"),
        (Action.KATA, Action.ANA, "slide the sheet"),
    ),
    prompt("stairs", lambda now: now.on_stairs, (Action.UP, Action.DOWN, "hold to take the stairs")),
    prompt("ladder", lambda now: now.run.player.mover.climbing, (Action.UP, Action.DOWN, "climb")),
    prompt(
        "swim",
        lambda now: now.run.player.mover.swimming and not now.run.player.mover.rafting,
        (Action.UP, "rise, or climb out"),
        (Action.DOWN, "dive"),
    ),
    prompt(
        "drag",
        lambda now: now.run.cursor.held,
        (Action.NOTCH_KATA, Action.NOTCH_ANA, "move it along the fourth direction"),
        (Action.PUSH, "throw it"),
        (Action.SWIVEL, "turn it"),
    ),
    prompt(
        "cursor",
        lambda now: now.run.cursor.active and not now.run.cursor.held,
        (Action.GRAB, "grab and fling things, or pull the view round"),
        (Action.PUSH, "push or roll a thing"),
    ),
    prompt(
        "twist",
        lambda now: now.run.gesture.subject_for(now.run.hand) is Subject.BODY,
        (Action.LOOK_INTO_W, "hold, and look sideways or up, to turn it"),
    ),
    prompt(
        "aim",
        lambda now: now.run.gesture.subject_for(now.run.hand) is Subject.AIM,
        (Action.LOOK_INTO_W, "hold, and look sideways, to aim ana or kata"),
    ),
    prompt(
        "carry",
        lambda now: now.carrying,
        (Action.TAKE, "put it down"),
        (Action.THROW, "throw it"),
        (Action.HOLD_NEARER, Action.HOLD_FARTHER, "nearer, farther"),
    ),
    prompt(
        "align",
        lambda now: (
            now.run.chamber is None and not now.run.gesture.turn and tilt(now.run.pose.frame) > MIN_TILT
        ),
        (Action.ALIGN, "line up with the blocks again"),
    ),
    prompt("take", lambda now: now.aims_at_body and not now.carrying, (Action.TAKE, "take it")),
    prompt("build", lambda now: now.building, (Action.REMOVE, "remove"), (Action.PLACE, "place")),
    prompt(
        "move",
        lambda now: True,
        (Action.FORWARD, Action.LEFT, Action.BACKWARD, Action.RIGHT, "move"),
        (Action.KATA, Action.ANA, "slide along the fourth direction"),
    ),
    prompt("journal", lambda now: now.polytopes, (Action.JOURNAL, "journal"), (Action.SPRINT, "run")),
    prompt(
        "satchel",
        lambda now: isinstance(now.run, ExpeditionRun) and now.run.journey.satchel,
        (Action.DIG, "dig"),
        (Action.PUT_BLOCK, "place"),
    ),
    prompt("marker", lambda now: now.polytopes > 1, (Action.MARKER, "leave a marker")),
    prompt(
        "turn",
        lambda now: now.can(Ability.TURN, Ability.TILT) and not now.carrying,
        (Action.LOOK_INTO_W, "hold, and look round, to turn into the fourth direction"),
    ),
    prompt(
        "take_off",
        lambda now: now.building and now.run.player.mover.walking,
        (Action.UP, "jump; twice to fly"),
    ),
    prompt("fly", lambda now: not now.run.player.mover.walking, (Action.UP, Action.DOWN, "up and down")),
    prompt("dark", lambda now: now.run.scene.dark, (Action.FLARE, "throw a flare")),
    prompt("outside", lambda now: True, (Action.FLOOR_PLAN, "see the ground from outside")),
    prompt("map", lambda now: now.run.room is not None, (Action.MAP, "map and keys")),
    prompt("map", lambda now: now.run.room is None, (Action.MAP, "compass and keys")),
    prompt("hint", lambda now: now.activity.hint_key is Action.HINT, (Action.HINT, "hint")),
    prompt("pad_hint", lambda now: now.activity.hint_key is Action.DOWN, (Action.DOWN, "hint")),
    prompt("eye", lambda now: True, (Action.FOUR_D_EYE, "see as a 4D creature does")),
    prompt("tools", lambda now: now.building, (Action.TOOLS, "tools"), (Action.UNDO_EDIT, "undo")),
    prompt(
        "toys",
        lambda now: now.has_bodies and now.activity.has_shelf,
        (Action.SHELF, "more toys"),
        (Action.RESET_BODIES, "reset"),
        (Action.FREE_CURSOR, "free cursor or mouse look"),
    ),
)


class UsedHints(msgspec.Struct, frozen=True):
    names: frozenset[str] = frozenset()


def hint_name(row: Prompt, hint: KeyHint) -> str:
    return f"{row.name}/{hint.actions[0].setting}"


class Prompter:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._used = set((progress.get(STORAGE_KEY, UsedHints) or UsedHints()).names)
        self._ignored_seconds: dict[str, float] = defaultdict(float)

    def draw(self, ui: Ui, now: Situation, room: Rect) -> list[Rect]:
        """Note the keys in use, and draw the prompt that is due at the bottom of `room`. Returns its card."""
        due: list[tuple[Prompt, list[KeyHint]]] = []
        for row in PROMPTS:
            unused = [hint for hint in row.hints if hint_name(row, hint) not in self._used]
            if unused and row.needed(now):
                self._note_use(ui, now, row, unused)
                hints = [*_available(ui, now, unused)]
                if hints and self._ignored_seconds[row.name] < MAX_IGNORED_SECONDS:
                    due.append((row, hints))
        if not due or not ui.settings.key_hints:
            return []
        row, hints = due[0]
        if ui.controls.held:
            self._ignored_seconds[row.name] += ui.dt
        return [_draw_prompt(ui, hints, room)]

    def _note_use(self, ui: Ui, now: Situation, row: Prompt, hints: list[KeyHint]) -> None:
        active = {*ui.controls.pressed, *ui.controls.held}
        if not now.run.gesture.turn:  # a tap of that key teaches nothing
            active.discard(Action.LOOK_INTO_W)
        if names := {hint_name(row, hint) for hint in hints if active.intersection(hint.actions)}:
            self._used |= names
            self._progress.update(
                STORAGE_KEY, UsedHints, lambda stored: UsedHints((stored or UsedHints()).names | names)
            )


def draw_all_keys(ui: Ui, now: Situation, room: Rect) -> Rect:
    """Every prompt that applies now, used or not. Returns what they take of `room`."""
    hints = [hint for row in PROMPTS if row.needed(now) for hint in row.hints]
    shown = (*_available(ui, now, hints), KeyHint((Action.SHOW_KEYS,), "all keys"))
    hint_bar(ui, shown, room)
    return room.split_bottom(hint_bar_height(ui, shown, room.width))[0]


def _available(ui: Ui, now: Situation, hints: list[KeyHint]) -> Iterator[KeyHint]:
    for hint in hints:
        if now.activity.allows(hint.actions[0]) and any(buttons_for(ui, action) for action in hint.actions):
            yield hint


def _draw_prompt(ui: Ui, hints: list[KeyHint], room: Rect) -> Rect:
    widths = [hint_width(ui, hint) + HINT_GAP for hint in hints]
    card = room.place(sum(widths) + 4, HEIGHT, 0.5, 1)
    ui.canvas.box(card, theme.PANEL, theme.RADIUS + 4)
    ui.canvas.box(card, theme.ACCENT.faded(0.7), theme.RADIUS + 4, stroke=1)
    x = card.x + 2 + HINT_GAP / 2
    for hint, width in zip(hints, widths, strict=True):
        draw_hint(ui, hint, (x, card.centre[1]))
        x += width
    return card
