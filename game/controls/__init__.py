"""Named actions, and the keys and buttons that trigger them."""
