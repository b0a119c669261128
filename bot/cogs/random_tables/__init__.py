"""The commands and taps of /table."""
