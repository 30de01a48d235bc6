"""Live things that stand in a section: solids, their ghosts and shadows, ghost boxes, and beams."""
