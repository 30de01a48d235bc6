"""The other names by which people know the shapes. The lab and scene files accept them all."""

SHAPE_ALIASES = {
    "tesseract": ("box", "hypercube", "8-cell", "cubic-prism"),
    "hypersphere": ("ball", "glome", "3-sphere"),
    "5-cell": ("simplex",),
}


def names_of(shape: str) -> tuple[str, ...]:
    """Every name of a shape, given any one of them."""
    groups = ((name, *aliases) for name, aliases in SHAPE_ALIASES.items())
    return next((names for names in groups if shape in names), (shape,))
