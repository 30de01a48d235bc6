"""The menu pages from which each way to play is started."""
