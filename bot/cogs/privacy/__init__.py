"""The command and taps for a user's own data."""
