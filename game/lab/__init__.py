"""The lab's rules and state."""
