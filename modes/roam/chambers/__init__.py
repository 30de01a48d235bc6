"""Playing chambers: their hints, and the record of wins."""
