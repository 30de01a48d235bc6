"""The lab's pictures, as Ursina scenes."""
