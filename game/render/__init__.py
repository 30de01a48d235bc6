"""Drawing: the raycast section, and solid things."""
