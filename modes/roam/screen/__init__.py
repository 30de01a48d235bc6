"""The free-roam screen, which joins a run, its activity, the picture, the HUD and the builder."""

from modes.roam.screen.roam import Roam, load_activity

__all__ = ["Roam", "load_activity"]
