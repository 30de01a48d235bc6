"""The rotation puzzle: its stage, rules, solver, generator and level file."""
