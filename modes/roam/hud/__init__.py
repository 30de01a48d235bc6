"""What is drawn and said over the view."""
