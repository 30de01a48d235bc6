"""What is shown after a win: the look back along the route, and the card."""
