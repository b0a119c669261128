"""Random tables that users write: their rows, how those are read, and what a row may hold."""
