"""Everything that the modes are made of, in layers: see docs/architecture.md."""
