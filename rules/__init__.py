"""The games: pure functions on frozen values, with no Discord, database, clock or global dice."""
