"""Rollwright: the bot that puts the rules on Discord."""
