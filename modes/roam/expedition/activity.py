"""The expedition as an activity: from its keys to orders, and from its events to what is seen and heard."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from game.controls.actions import Action, Context
from game.engine.synth import Sound
from game.errors import BadInputError
from game.expedition import orders
from game.expedition.context import Subject, Topic, Voice
from game.expedition.journey import Journey
from game.expedition.regions import MEADOW, REGIONS, RIVER, SUMMIT, Instrument, Region
from game.expedition.run import ExpeditionRun
from game.expedition.structures import find_kinds
from game.expedition.summit import CEREMONY_TICKS
from game.expedition.task import Task
from game.formats.land_file import LandSave, read_heading
from game.render.things.drawables import Drawable
from game.roam.command import OneShot
from game.roam.events import Event, EventKind
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.storage.creatures import added_creatures
from game.storage.files import read_or_error
from game.storage.finds import added_finds
from game.ui.frame import Ui
from game.ui.messages import Message, Slot
from game.ui.rect import Rect
from game.world.scene import Scene
from modes.roam.activity import Saver
from modes.roam.expedition import hud
from modes.roam.expedition.gear import gear
from modes.roam.expedition.hands import Hands
from modes.roam.expedition.hearing import Hearing
from modes.roam.expedition.journal import Journal
from modes.roam.expedition.photos import Photos
from modes.roam.expedition.reward import RewardCard
from modes.roam.expedition.saver import ExpeditionSaver
from modes.roam.land.activity import LandActivity
from modes.roam.looks.expedition import TAKING_TICKS
from modes.screen import Choice, Go, Next, Over, Shell

if TYPE_CHECKING:
    from game.land.scene import Land

NEW_ENTRY_SECONDS = 4.5
SPEAKER = "Pip"
GREETING = Message(SPEAKER, MEADOW.welcome, Slot.NEWS)  # at the top it would hide the mountain that it names
SHORT_CUTS = (
    "Home again, where all the trails begin! {CALL} turns you to me. Then just walk.",
    "Two! I know a short cut home. Off we go again: {CALL}, and after me.",
    "Half way to waking the eye. You hardly bump into anything now. After me!",
    "Four. You're starting to think sideways, you know. After me!",
    "One left! I'm so excited that I could turn inside out. After me!",
    "All six! Now for the mountain. After me!",
)
NEVER = (
    Action.BUILD_MODE,
    Action.SHELF,
    Action.MAP,
    Action.XY_MINUS,
    Action.XY_PLUS,
    Action.YW_MINUS,
    Action.YW_PLUS,
)
EARNED_ACTIONS = {Action.FLOOR_PLAN: Instrument.GROUND_VIEW, Action.FOUR_D_EYE: Instrument.EYE}
EARNED_AIDS = {"gauge": Instrument.GAUGE, "compass": Instrument.GAUGE, "side_views": Instrument.SIDE_VIEWS}


def saved_land_activity(shell: Shell, path: Path, building: bool) -> LandActivity:
    """The sandbox or the expedition, whichever the file holds."""
    heading = read_or_error(read_heading, path)[0]
    if heading and heading.expedition:
        return ExpeditionActivity(shell, path, heading.name)
    return LandActivity(shell, path, heading.name if heading else "", building)


class ExpeditionActivity(LandActivity):
    is_expedition = True
    has_shelf = False
    explains_turns = False  # the companion does
    hint_key = Action.HINT
    contexts = (Context.EXPEDITION,)

    def __init__(self, shell: Shell, land: int | Path, title: str = "") -> None:
        super().__init__(shell, land, title or ("" if isinstance(land, Path) else f"Expedition {land}"))
        self._shell = shell
        self._hearing = Hearing(shell.audio)
        self._wanted_photos: list[Subject] = []
        self._new_entry = ("", "")  # its key, and a word on why it shows
        self._new_entry_seconds = 0.0
        self._celebrated: Region | None = None  # whose polytope is being taken

    def begin(self, scene: Scene) -> Run:
        visit = self._document.saved.visit
        self._run = ExpeditionRun(self._world, self._journey, visit.player if visit else None)
        self._hands = Hands(self._shell, self._run)
        self._follow_instruments()
        return self._run

    def saver(self, shell: Shell, run: Run) -> Saver:
        return ExpeditionSaver(shell, self._run, self._document, self._photos)

    def allows(self, action: Action) -> bool:
        if action in EARNED_ACTIONS:
            return self._journey.has_earned(EARNED_ACTIONS[action])
        if action is Action.ALIGN and self._run.expedition.companion.goal:  # it would turn away from her
            return False
        if action.name in OneShot.__members__:
            return self._run.permits(OneShot[action.name])
        if action is Action.LOOK_INTO_W:  # it always works, but is not taught until it is of use
            return RIVER.key in self._journey.arrived and not self._journey.following
        return action not in NEVER

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        return None  # the companion greets

    def choices(self, run: Run) -> list[Choice]:
        return [Choice("Journal", self._open_journal), *super().choices(run)]

    def drawables(self) -> Iterable[Drawable]:
        return gear(self._run.player)

    def advance(self, ui: Ui, run: Run) -> Over | None:
        self._hands.act(ui)
        self._follow_instruments()
        here = self._run.leader.here
        self.ambience = here.region.key if here else "garden"
        self.aimed_cell = self._hands.aimed_cell
        if ui.pressed(Action.CALL):
            run.do(orders.CallCompanion())
        if ui.pressed(Action.JOURNAL):
            return self._open_journal()
        return self._celebrate(ui)

    def hear(self, ui: Ui, events: list[Event]) -> list[Event]:
        return [event for event in events if not self._answer(event)]

    def draw(self, ui: Ui, run: Run) -> list[Rect]:
        if self._celebrated:
            return []
        panels = hud.draw_purpose(ui, self._run)
        if self._hands.busy:
            panels += hud.draw_satchel(ui, self._run)
        self._new_entry_seconds -= ui.dt
        if self._new_entry_seconds > 0:
            key, note = self._new_entry
            panels.append(hud.draw_new_entry(ui, self._photos, key, self._journey.journal[key].title, note))
        return panels

    def draw_pointers(self, ui: Ui, snapshot: Snapshot, lens: float, panels: list[Rect]) -> None:
        while self._wanted_photos:
            subject = self._wanted_photos.pop(0)
            self._photos.take(ui, subject, snapshot.pose, lens, self._run.wildlife.shown_tick)
            self._show_entry(subject.key, "In your journal")
        if self._celebrated:
            return
        hud.draw_companion(ui, self._run, snapshot.pose, lens, panels)
        self._hearing.draw(ui, snapshot, lens, panels, unshown=SPEAKER)

    def _make_land(self, save: LandSave) -> "Land":
        from game.expedition.land import expedition_land  # numba is slow to import

        try:
            self._journey = msgspec.json.decode(save.journey or b"{}", type=Journey)
        except msgspec.DecodeError as error:
            self._document.close()
            raise BadInputError(
                f"{self._land}: not a whole expedition ({error}). It has been left as it is."
            ) from error
        (finds, find_errors), (creatures, creature_errors) = added_finds(), added_creatures()
        self._find_keys = [kind.key for kind in (*find_kinds(), *finds)]
        self._photos = Photos(save.pictures)
        self._world = expedition_land(save.heading.seed, save.edits, finds, creatures)
        self._world.land.scene.warnings = (*find_errors, *creature_errors)
        return self._world.land

    def _follow_instruments(self) -> None:
        def uses(instrument: Instrument) -> bool:
            return self._journey.uses(instrument) and not self._celebrated

        self.hidden_aids = tuple(aid for aid, instrument in EARNED_AIDS.items() if not uses(instrument))
        self.shown_aids = (
            ("gauge",) if self._run.sparks.line and not self._run.leader.task else ("gauge", "side_views")
        )

    def _open_journal(self) -> Over:
        self._shell.messages.withdraw(GREETING)  # it would lie over the journal
        return Over(Journal(self._run, self._photos, self._find_keys))

    def close(self) -> None:
        self._shell.messages.withdraw(GREETING)
        super().close()

    def _show_entry(self, key: str, note: str) -> None:
        self._new_entry, self._new_entry_seconds = (key, note), NEW_ENTRY_SECONDS

    def _answer(self, event: Event) -> bool:
        messages, audio = self._shell.messages, self._shell.audio
        match event:
            case Event(EventKind.HEARD, Voice() as voice):
                self._hearing.hear(voice, self._run.pose, self._run.seconds)
            case Event(EventKind.NOTED, Subject() as subject):
                self._wanted_photos.append(subject)
            case Event(EventKind.FOUND, Subject(key=key)):
                audio.play(Sound.WIN)
                self._hands.wake()
                self._show_entry(key, "A gem for Pip")
            case Event(EventKind.TOLD, text=GREETING.text):
                messages.post(GREETING)
            case Event(EventKind.TOLD, Topic(title=title), text):
                messages.withdraw(GREETING)
                messages.interrupt(Message(title or SPEAKER, text))
            case Event(EventKind.REMARKED, Topic(title=title), text):
                if len(messages.waiting(Slot.HEADLINE)) < 2:
                    messages.post(Message(title or SPEAKER, text))
            case Event(EventKind.ARRIVED):
                audio.play(Sound.CHIME)
            case Event(EventKind.WON, Task(region=region)):
                audio.play(Sound.WIN)
                messages.clear(Slot.HEADLINE)
                self._celebrated = region
            case _:
                return False
        return True

    def _celebrate(self, ui: Ui) -> Over | None:
        """Once the polytope has come to the player, say what was learnt and what is given."""
        region, journey = self._celebrated, self._journey
        if not region or journey.ticks < journey.won[region.key] + (
            CEREMONY_TICKS if region is SUMMIT else TAKING_TICKS
        ):
            return None
        self._celebrated = None
        if region is SUMMIT:
            self.opens_the_eye = True
            self._shell.messages.post(Message(SPEAKER, region.gift))
            return None
        onward = REGIONS[self._run.leader.suggestion or SUMMIT.key]
        choices = [
            Choice(f"On to {onward.place}", lambda: self._go_on(onward)),
            Choice(
                "Stay, and try it" if region.instrument is Instrument.GLIDER else "Stay a while",
                lambda: Go.BACK,
            ),
        ]
        return Over(RewardCard(self._run.tasks[region.key], choices))

    def _go_on(self, region: Region) -> Next:
        self._run.do(OneShot.GO_HOME)
        self._run.do(orders.LeadTo(region.key))
        self._run.take_events()  # she says it in her own words
        self._shell.messages.interrupt(
            Message(SPEAKER, SHORT_CUTS[(self._journey.polytopes - 1) % len(SHORT_CUTS)])
        )
        return Go.BACK
