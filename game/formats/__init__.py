"""The files that hold a scene: each format is a reader of it, and a world file has a writer too."""
