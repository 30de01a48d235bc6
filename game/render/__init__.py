"""Drawing: a package for each renderer. docs/rendering.md says where to start."""
