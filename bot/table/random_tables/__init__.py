"""Keeping, rolling and looking up the random tables that a GM has written."""
