"""The endless land."""
