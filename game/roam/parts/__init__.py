"""The parts that chambers are built from. Each file has one part: its keys in a scene file, and its rule."""
