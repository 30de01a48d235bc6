"""Playing in the endless land: loading it, streaming it, and saving as one goes."""
