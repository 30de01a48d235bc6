"""Drawing the endless land. It shares the view, the state and the backends of `game.render.section`."""
