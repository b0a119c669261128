"""What the person who runs the bot uses: logs, health, checks and changes made while it is stopped."""
