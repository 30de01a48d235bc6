"""The rules of building: tools, selections, fittings, undo and redo."""
