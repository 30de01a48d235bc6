"""The screens for a class: opening a pack, handing in, and collecting what was handed in."""
