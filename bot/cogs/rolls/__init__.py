"""The commands and taps that roll."""
