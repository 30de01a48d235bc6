"""Which actions a chamber's moves allow."""

from collections.abc import Collection

from game.controls.actions import Action
from game.roam.command import OneShot
from game.roam.limits import permits
from game.roam.run import Run
from game.world.scene import Abilities, Ability

# Any one of the abilities will do.
NEEDED = {
    **dict.fromkeys((Action.KATA, Action.ANA), frozenset({Ability.SLIDE})),
    **dict.fromkeys(
        (Action.ZW_MINUS, Action.ZW_PLUS, Action.XW_MINUS, Action.XW_PLUS), frozenset({Ability.TILT})
    ),
    Action.UP: frozenset({Ability.JUMP, Ability.FLY}),
    Action.TURN_BODY: frozenset({Ability.TWIST}),
    Action.LOOK_INTO_W: frozenset({Ability.TURN, Ability.TILT, Ability.TWIST, Ability.THROW}),
}
REFUSALS = {
    Action.UP: "There is no jumping in this chamber, and no need of it.",
    Action.THROW: "There is no throwing in this chamber. {TAKE} puts a thing down.",
    Action.TURN_BODY: "Things cannot be turned by hand in this chamber.",
    Action.LOOK_INTO_W: "There is no turning into the fourth direction in this chamber.",
    **dict.fromkeys((Action.KATA, Action.ANA), "There is no sliding in this chamber."),
}
NEVER = (Action.BUILD_MODE, Action.SAVE, Action.FREE_CURSOR, Action.FOUR_D_EYE)


def allows(abilities: Abilities, action: Action) -> bool:
    if action.name in OneShot.__members__ and action is not Action.HINT:
        return permits(abilities, OneShot[action.name])
    if action in NEEDED:
        return bool(NEEDED[action] & abilities)
    return action not in NEVER


def refusal(run: Run, pressed: Collection[Action]) -> str:
    """What to tell a player who has just tried a move that their chamber withholds."""
    if run.hand.grip and Action.LOOK_INTO_W in pressed and run.gesture.subject_for(run.hand) is None:
        return REFUSALS[Action.TURN_BODY]
    idle = {Action.UP: run.player.mover.climbing, Action.THROW: not run.hand.grip}
    tried = (action for action in pressed if action in REFUSALS and not idle.get(action))
    withheld = (action for action in tried if run.chamber and not allows(run.chamber.abilities, action))
    return next((REFUSALS[action] for action in withheld), "")
