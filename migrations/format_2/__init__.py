"""Turns the JSON of format 1 into that of format 2, for databases and archives alike.

Nothing here imports the bot, whose types will go on changing while these two formats stay as they are.
The two calls into the rules, which resolve the names on a WFRP sheet and itemise trappings, take and return plain JSON.
"""

from migrations.format_2.upgrade import Upgrade

__all__ = ["Upgrade"]
