"""The sandbox: build mode, its panels, and saving."""
