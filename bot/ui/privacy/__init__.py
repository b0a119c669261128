"""The cards for exporting and erasing a user's data."""
