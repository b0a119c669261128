"""The cards of the log, sessions, statistics and undo."""
