"""Block worlds: what is in them, how they are lit, and how a body moves through them."""
