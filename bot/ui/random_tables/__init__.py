"""The cards and the form of /table."""
