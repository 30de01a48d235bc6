"""The main menu, and the pages that every mode shares."""
