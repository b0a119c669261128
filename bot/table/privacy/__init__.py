"""Finding and erasing one user's data."""
