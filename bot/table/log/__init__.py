"""The log: notes, sessions, searches, statistics and undo."""
