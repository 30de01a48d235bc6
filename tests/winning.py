"""Wins with their moves, as the game would record them."""

import numpy as np

from game.roam.command import Command, OneShot
from game.roam.moves import ANGLE_STEP
from game.roam.performer import Performer
from game.roam.run import Run
from game.space.axes import Plane
from game.space.frames import FORWARD
from game.storage.wins import Win
from game.world.maze import make_maze


class RoundedPerformer(Performer):
    """It is content with the turns that a player can send."""

    def _facing(self, offset, pitch):
        return {plane: a for plane, a in super()._facing(offset, pitch).items() if abs(a) > ANGLE_STEP}


def recorded_run(scene):
    run = Run(scene)
    run.record_moves()
    return run


def send(run, commands):
    """Until they run out, or the run is won."""
    for command in commands:
        run.step(run.recorder.rounded(command))
        if run.won:
            break
    return run


def chamber_run(scene, copied=False):
    """The stored solution. Unless it is `copied`, the player first looks up, as the solution does not."""
    run = recorded_run(scene)
    if not copied:
        send(run, [Command(turn={Plane.YZ: sign * 0.02}) for sign in (-1, 1) for _ in range(10)])
    return send(run, RoundedPerformer(run).play(scene.walkthrough.solution, rest=3))


def chamber_win(scene, copied=False):
    run = chamber_run(scene, copied)
    assert run.won
    return Win.of(run)


def toward_the_goal(run):
    """A flight by hand through a plain maze, from where the run stands."""
    search = run.guide.route(run.pose.eye, walking=False)
    try:
        while True:
            next(search)
    except StopIteration as end:
        route = end.value
    for point in route:
        while abs(point - run.pose.eye).max() > 0.3:
            assert run.seconds < 120
            axes = run.player.rig.camera.heading.copy()
            axes[:, FORWARD] = run.pose.frame[:, FORWARD]
            offset = np.linalg.solve(axes, point - run.pose.eye)
            yield Command(tuple((offset / abs(offset).max()).tolist()))


def maze_run(recipe, autopilot=False):
    run = recorded_run(make_maze(recipe))
    if autopilot:
        return send(run, [Command(one_shots=(OneShot.AUTOPILOT,)), *[Command()] * 36000])
    return send(run, toward_the_goal(run))


def maze_win(recipe, autopilot=False):
    run = maze_run(recipe, autopilot)
    assert run.won
    return Win.of(run)


def fly_to_the_goal(player, run, words="You found it"):
    """The same flight, by the keys of the real screen."""
    player.dt = 0.05
    for command in toward_the_goal(run):
        keys = zip(command.move, (("a", "d"), ("lshift", "space"), ("s", "w"), ("q", "e")), strict=True)
        player.tick(held={pair[part > 0]: abs(part) for part, pair in keys})
        if words in player.words:
            return
    player.until(lambda: words in player.words, seconds=5)
