"""The commands for campaigns, and what happens when a server adds or removes the bot."""
