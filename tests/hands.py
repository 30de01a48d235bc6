"""Three players of the offscreen game, each of whom keeps to one device and minds what the prompts name."""

import copy
import re

from game.controls.actions import Action, Context
from game.controls.buttons import CHARACTERS, on_pad
from game.ui.focus import ARROWS

KEY_MARK = "¤"  # put before each character key's name, to tell it from other letters and digits
PAD_WORDS = r"\b(Pad [ABXY]|[LR][BT]|[LR]-stick|D-pad)\b"
KEY_WORDS = rf"{KEY_MARK}|\b(Esc|Enter|Tab|Space|Backspace|Shift|Ctrl|Pg\w\w|F\d+)\b"
MOUSE_WORDS = r"(?i:\b(mouse|click|drag|point at)\b)"
ABOUT_ALL_DEVICES = ("KeysPage", "ButtonPrompt", "SettingsPage")


class ByKeyboard:
    foreign = PAD_WORDS

    def __init__(self, player):
        self.player = player
        player.ui.layout = {key: KEY_MARK + key for key in CHARACTERS}

    def owns(self, button):
        return not button.startswith(("pad_", "mouse", "wheel"))

    def button(self, action):
        bindings, contexts = self.player.ui.bindings, self.player.screen.contexts
        own = filter(self.owns, bindings.buttons[action])
        return next((button for button in own if action in bindings.meaning(button, contexts)), None)

    def on(self, kind, words=""):
        """Wait for this kind of screen and these words, and read all that it says."""
        player = self.player
        player.until(lambda: type(player.screen).__name__ == kind)
        player.wait(0.6)  # the time of a double click
        player.until(lambda: words in player.words)
        assert type(player.screen).__name__ == kind
        assert kind in ABOUT_ALL_DEVICES or not re.search(self.foreign, player.words), player.words
        return player.screen

    def press(self, *actions):
        for action in actions:
            assert self.button(action), f"{action} has no button here"
            self.player.press(self.button(action))

    def hold(self, action, until):
        for _ in range(600):
            if until():
                return
            self.player.tick(held={self.button(action): 1.0})
        raise AssertionError(f"holding {action} led nowhere: {self.player.words}")

    def tool(self, action, label):
        """Something that has both a key and a button on the screen."""
        self.press(action)

    def choose(self, *names):
        for name in names:
            self.player.until(lambda name=name: name in self.player.ui.widgets)
            self.press(*self._way_to(name), Action.CONFIRM)

    def slide(self, name, until):
        self.press(*self._way_to(name))
        for _ in range(200):
            if until():
                return
            self.press(Action.MENU_RIGHT)
        raise AssertionError(f"{name} led nowhere: {self.player.words}")

    def back(self, label="Back"):
        self.press(Action.PAUSE)

    def pause(self):
        self.press(Action.PAUSE)

    def _way_to(self, name):
        """The fewest arrows that bring the focus there."""
        focus = copy.copy(self.player.ui._focus)
        ways = [(focus.name, [])]
        for start, way in ways:
            if start == name:
                return way
            for arrow in ARROWS:
                focus.name = start
                focus.move([arrow])
                if focus.name not in dict(ways):
                    ways.append((focus.name, [*way, arrow]))
        raise AssertionError(f"the arrows do not reach {name}")


class ByGamepad(ByKeyboard):
    foreign = f"{KEY_WORDS}|{MOUSE_WORDS}"

    def owns(self, button):
        return on_pad(button)

    def press(self, *actions):
        for action in actions:
            if self.button(action) or Context.ROAM not in self.player.screen.contexts:
                super().press(action)
            else:
                self.pause()
                self.choose("More actions", action.label)

    def back(self, label="Back"):
        self.press(Action.BACK if self.button(Action.BACK) else Action.PAUSE)


class ByMouse(ByKeyboard):
    """It has keys only in free roam."""

    def owns(self, button):
        roaming = Context.ROAM in self.player.screen.contexts
        return button.startswith("mouse") or (roaming and super().owns(button))

    def tool(self, action, label):
        self.choose(label)

    def choose(self, *names):
        for name in names:
            self.player.until(lambda name=name: name in self.player.ui.widgets)
            self.player.point(0, 0)
            self.player.click(name)

    def slide(self, name, until):
        player, rect = self.player, self.player.ui.widgets[name]
        scale, down = player.ui.canvas.scale, {"held": {"mouse1": 1.0}}
        player.point(rect.x * scale + 1, rect.centre[1] * scale, presses=("mouse1",), **down)
        for x in range(int(rect.x), int(rect.right), 2):
            if until():
                return player.tick()
            player.point(x * scale, rect.centre[1] * scale, **down)
        raise AssertionError(f"{name} led nowhere: {player.words}")

    def back(self, label="Back"):
        self.choose(label)

    def pause(self):
        return super().pause() if self.player.screen.grabs_pointer else self.choose("Menu")
