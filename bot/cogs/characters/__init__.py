"""The commands and taps for characters and NPCs."""
