"""The raycast view of a section. Read raycaster.py first, and then assets/shaders/section/section.frag."""
