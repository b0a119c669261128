"""The commands and taps for the log, sessions and statistics."""
