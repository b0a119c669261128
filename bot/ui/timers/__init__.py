"""Work that is done at a time and not on request."""
