"""How entities look, in the picture and in words beside them."""
