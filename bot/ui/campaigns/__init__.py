"""The cards of a campaign as a whole."""
