"""The only code that knows Ursina, with every workaround that it needs."""
