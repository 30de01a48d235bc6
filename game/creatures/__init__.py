"""Creatures: what each kind is, how they find their way, and how they hold themselves."""
