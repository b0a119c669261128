"""Founding, setting up and deleting campaigns."""
