"""Sheets, lists of characters and import previews."""
