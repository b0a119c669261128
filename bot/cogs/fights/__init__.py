"""The commands and taps of a fight."""
