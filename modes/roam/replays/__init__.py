"""Watching the replays of mazes and chambers."""
