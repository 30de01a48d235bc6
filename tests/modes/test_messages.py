"""The one message queue."""

import pytest

from game.ui.messages import Message, Slot
from modes.roam.activity import Activity
from modes.screen import Go
from tests.modes.roaming import enter
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("small")


def test_headlines_take_turns_and_end_with_their_screen(player):
    enter(player, Activity("A room", room))
    player.shell.messages.post(Message("Second", "Hold {ANA} here"))
    player.dt = 0.25
    player.wait(1)
    assert "A room" in player.words and "Second" not in player.words
    for key in "adadadad":
        player.hold(key, 0.75)
    assert "A room" not in player.words and "Hold E here" in player.words
    player.go(Go.HOME)
    assert not player.shell.messages.waiting(Slot.HEADLINE)


def test_news_is_shown_as_written_two_at_a_time(player):
    player.go(Go.HOME)
    for text in ("Saved {ANA}.npz", "Second news", "Third news"):
        player.shell.tell(text)
    player.tick()
    assert "Saved {ANA}.npz" in player.words and "Second news" in player.words and "Third" not in player.words
    player.dt = 0.25
    player.wait(2.5)
    assert "Third news" in player.words and "Second news" not in player.words
