"""What happens in play, with no engine: runs, guidance, lessons and edits."""
