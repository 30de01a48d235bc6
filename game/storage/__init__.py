"""The player's files: settings, progress, saved worlds and replays."""
